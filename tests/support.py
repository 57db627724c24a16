"""Helpers that several test modules share."""

import subprocess
import sys

from hypothesis import strategies as st

import demine


def run_demine(*arguments, stdin="", **options):
    """Run the command in a process of its own, as a user would."""
    command = [sys.executable, "-m", "demine", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120, **options)


def grids(largest=6):
    sides = st.integers(1, largest)
    return st.builds(demine.Grid, st.sampled_from(demine.shapes()), sides, sides)


@st.composite
def layouts(draw, largest=6):
    grid = draw(grids(largest))
    return demine.Layout(grid, draw(st.sets(st.integers(0, len(grid) - 1), max_size=len(grid) - 1)))


def number_at(layout, cell):
    return len(layout.mines.intersection(layout.grid.neighbors[cell]))
