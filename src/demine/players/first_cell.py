"""Where to start when the first click is protected."""

from demine.board.board import Board
from demine.board.first_click import FirstClick


def first_cell(board: Board, first_click: FirstClick) -> int:
    """A cell with the fewest neighbours is likeliest to be a zero. A sure zero opens more a little way in."""
    grid, neighbors = board.grid, board.grid.neighbors
    if first_click is FirstClick.OPENING:
        inset = 3 if len(grid) > 256 else 2
        inside = grid.cell(min(inset, (grid.width - 1) // 2), min(inset, (grid.height - 1) // 2))
        if (board.mines or 0) < len(grid) - len(neighbors[inside]):
            return inside
    degrees = [len(pattern) for pattern in neighbors.patterns]
    # A mine from under the click is relocated to the first cells, so then the far end is better.
    cells = range(len(grid))[:: -1 if first_click is FirstClick.RELOCATE else 1]
    return min(cells, key=lambda cell: degrees[neighbors.pattern_of[cell]])
