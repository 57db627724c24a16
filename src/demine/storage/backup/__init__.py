"""Backups: the file, what it holds, and taking that from the store and merging it in."""
