"""A position as the array that an agent sees."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from demine.board.checks import short_repr
from demine.board.codes import BLANK, COVERED, FLAG, MINE, QUESTION
from demine.board.grid import Grid, has_gaps, label
from demine.board.position import Position
from demine.errors import InvalidPositionError

Observation = NDArray[np.int8]

SEEN_COVERED, SEEN_GAP, SEEN_MINE = -1, -2, -3

_INT8 = np.dtype(np.int8)
_AS_SEEN = bytes.maketrans(
    bytes([COVERED, FLAG, QUESTION, MINE]), bytes([SEEN_COVERED % 256] * 3 + [SEEN_MINE % 256])
)


def observation(position: Position) -> Observation:
    """The array that the environments show for a position. A flagged cell is a covered one."""
    if not isinstance(position, Position):
        raise InvalidPositionError(f"expected a Position, not {short_repr(position)}")
    if BLANK in position.codes:
        cell = label(position.board.grid, position.codes.index(BLANK))
        raise InvalidPositionError(f"{cell} is safe but shows no number, which an observation cannot say")
    return Arrangement(position.board.grid).observation(bytearray(position.codes))


class Arrangement:
    """Where a grid's cells lie in an array."""

    def __init__(self, grid: Grid) -> None:
        self.shape = (grid.depth, grid.height, grid.width)[grid.depth == 1 :]
        self._size = grid.depth * grid.height * grid.width
        self._places = np.array(grid.places) if has_gaps(grid) else None

    def observation(self, codes: bytearray) -> Observation:
        # Translating bytes is several times faster than indexing in NumPy, and gives a new array each time.
        return self.spread(np.frombuffer(codes.translate(_AS_SEEN), _INT8), SEEN_GAP)

    def spread(self, by_cell: NDArray[Any], in_gaps: int) -> NDArray[Any]:
        """Puts the last axis, which has one entry a cell, into the grid's shape."""
        games = by_cell.shape[:-1]
        if self._places is not None:
            by_place = np.full((*games, self._size), in_gaps, by_cell.dtype)
            by_place[..., self._places] = by_cell
            by_cell = by_place
        return by_cell.reshape(games + self.shape)
