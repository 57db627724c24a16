"""The neighbour graph."""

from collections.abc import Iterable, Iterator
from typing import Final, SupportsIndex

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from demine.board.checks import whole_number
from demine.board.codes import MINE
from demine.errors import InvalidCellError


class Neighbors:
    """`neighbors[cell]` is the tuple of cells that touch `cell`, in rising order.

    Cells share a few patterns of steps (neighbour minus cell), so a million cells take 28 MB.
    """

    def __init__(self, patterns: list[tuple[int, ...]], pattern_of: list[int]) -> None:
        self.patterns: Final = patterns
        self.pattern_of: Final = vec[i32](pattern_of)
        shared = vec[vec[i64]]([vec[i64](pattern) for pattern in patterns])
        self.steps: Final = vec[vec[i64]]([shared[pattern] for pattern in pattern_of])
        self.counts: Final = vec[i64]([len(steps) for steps in self.steps])

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, cell: SupportsIndex) -> tuple[int, ...]:
        size: int = len(self.steps)
        if isinstance(cell, int) and not isinstance(cell, bool) and 0 <= cell < size:
            return tuple([cell + int(step) for step in self.steps[cell]])
        origin = whole_number(cell, "a cell", InvalidCellError)
        if not 0 <= origin < size:
            raise InvalidCellError(f"cell {origin} is off the board: the cells are 0 to {size - 1}")
        return self[origin]

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        for cell in range(len(self.steps)):
            yield self[cell]

    def contents(self, mines: Iterable[int]) -> bytes:
        """The code that each cell shows when opened: MINE or its number."""
        codes = vec[u8]([0] * len(self.steps))
        for mine in mines:
            cell: i64 = mine
            codes[cell] = MINE
            for step in self.steps[cell]:
                if codes[cell + step] != MINE:
                    codes[cell + step] += 1
        return bytes(codes)
