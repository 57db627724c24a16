"""Where to start when the first click is protected."""

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.grid import cell_at


def first_cell(board: Board, first_click: FirstClick) -> int:
    """A cell with the fewest neighbours is likeliest to be a zero. A sure zero opens more a little way in."""
    grid, neighbors = board.grid, board.grid.neighbors
    if first_click is FirstClick.OPENING:
        inset = 3 if len(grid) > 256 else 2
        inside = cell_at(
            grid, *(min(inset, (side - 1) // 2) for side in (grid.width, grid.height, grid.depth))
        )
        if inside is not None and (board.mines or 0) < len(grid) - len(neighbors[inside]):
            return inside
    degrees = [len(pattern) for pattern in neighbors.patterns]
    # A mine from under the click is relocated to the first cells, so then the far end is better.
    cells = range(len(grid))[:: -1 if first_click is FirstClick.RELOCATE else 1]
    return min(cells, key=lambda cell: degrees[neighbors.pattern_of[cell]])
