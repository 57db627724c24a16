"""Races: many players on one board at one time, by the host's clock."""
