"""Rated puzzles: finding them in play, rating them, their codes, and which one a player gets next."""
