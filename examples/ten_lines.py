"""Try it with: demine bench expert --player examples/ten_lines.py:choose --games 1000"""

import demine


def choose(position):
    chances = demine.analyze(position).probabilities
    covered = [cell for cell, chance in enumerate(chances) if chance is not None]
    # Among equal risks, a cell with few neighbours is the likeliest to open an area.
    return min(covered, key=lambda cell: (chances[cell], len(position.board.grid.neighbors[cell])))
