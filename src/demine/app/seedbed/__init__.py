"""Seedbed, the one game whose players share a field."""
