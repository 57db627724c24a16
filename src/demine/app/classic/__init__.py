"""Minesweeper itself, in any shape, rules and mode."""
