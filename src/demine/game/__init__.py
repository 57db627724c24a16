"""The rules, the moves and the statistics of a game."""
