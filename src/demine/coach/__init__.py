"""Helping a player to get better."""
