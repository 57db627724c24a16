"""A layout: where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import SupportsIndex

from demine.board.board import Board
from demine.board.drawable import Drawable
from demine.board.grid import Grid, checked_cell, checked_cells, label
from demine.errors import InvalidBoardError


@dataclass(frozen=True, init=False)
class Layout(Drawable):
    """The mines of one game. Players never see one.

    `start` is the safe cell of the first click, where a file or code gives one. `==` leaves it out.
    """

    grid: Grid
    mines: frozenset[int]
    start: int | None = field(compare=False)

    def __init__(
        self, grid: Grid, mines: Iterable[SupportsIndex], *, start: SupportsIndex | None = None
    ) -> None:
        cells = checked_cells(Board(grid, None).grid, mines)
        distinct = frozenset(cells)
        if len(distinct) < len(cells):
            cells.sort()
            twice = next(cell for place, cell in enumerate(cells) if cell == cells[place + 1])
            raise InvalidBoardError(f"the mine at {label(grid, twice)} is listed twice")
        Board(grid, len(distinct))  # Refuses a layout with no safe cell.
        first = None if start is None else checked_cell(grid, start)
        if first is not None and first in distinct:
            raise InvalidBoardError(f"the first click, at {label(grid, first)}, is on a mine")
        object.__setattr__(self, "start", first)
        object.__setattr__(self, "grid", grid)
        object.__setattr__(self, "mines", distinct)

    @property
    def board(self) -> Board:
        return Board(self.grid, len(self.mines))

    @cached_property
    def codes(self) -> bytes:
        """What each cell shows when it is opened, as one of `board.codes`."""
        return self.grid.neighbors.contents(self.mines)
