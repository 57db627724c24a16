"""The game in progress with its clock, and the history and best times in SQLite."""
