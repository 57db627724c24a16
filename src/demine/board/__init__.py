"""Grids, boards, layouts and positions, with their text forms."""
