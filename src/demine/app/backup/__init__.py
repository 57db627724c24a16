"""Making a backup and restoring one, in steps that are short enough to go between clicks."""
