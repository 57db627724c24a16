"""What was read in a screenshot, and the position that is safe to solve. It needs no NumPy."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from demine.board.board import Board
from demine.board.codes import COVERED, FLAG, QUESTION, SHOWN_MINE
from demine.board.grid import Grid, checked_cells
from demine.board.position import Position
from demine.errors import InvalidFileError, InvalidPositionError

MOST_PIXELS = 64_000_000
LARGEST_PICTURE = 48_000_000
"""In bytes, with room for a 4K BMP."""
LONGEST_SIDE = 150
"""In cells."""
MARKS = COVERED, FLAG, QUESTION, SHOWN_MINE
"""What a cell that is not open can show."""

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise InvalidFileError("the picture is empty")
    if width * height > MOST_PIXELS:
        raise InvalidFileError(
            f"the picture is too large, at {width:,} by {height:,}: the limit is {MOST_PIXELS:,} pixels"
        )


class Side(StrEnum):
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"

    @property
    def is_upright(self) -> bool:
        return self in (Side.LEFT, Side.RIGHT)

    @property
    def opposite(self) -> "Side":
        sides = list(Side)
        return sides[sides.index(self) - 2]


@dataclass(frozen=True)
class Reading:
    """Cells are numbered row by row, among those in the picture."""

    box: Box
    width: int
    height: int
    cells: bytes
    """The best guess at each: a number from 0 to 8, or one of MARKS."""
    doubtful: frozenset[int] = frozenset()
    groups: tuple[tuple[int, ...], ...] = ()
    """The cells that look alike. Every cell is in one."""
    cut: frozenset[Side] = frozenset()
    """Where the board goes on, or may go on, out of sight."""
    counter: int | None = None
    """What the mine counter shows."""
    total: int | None = None
    is_total_assumed: bool = False
    """Whether it comes from the counter or the board's size, and not from the player."""

    @property
    def is_total_counted(self) -> bool:
        """Whether the counter agrees with the total, with the flags or without."""
        return self.counter is not None and self.total in (
            self.counter,
            self.counter + self.cells.count(FLAG),
        )

    def alike(self, cell: int) -> tuple[int, ...]:
        return next((group for group in self.groups if cell in group), (cell,))

    def corrected(self, cells: Iterable[int], code: int) -> "Reading":
        """With these cells confirmed to show a number or one of MARKS."""
        if code not in (*range(9), *MARKS):
            raise InvalidPositionError("a cell of a screenshot shows a number from 0 to 8, or is covered")
        chosen = set(checked_cells(Grid("square", self.width, self.height), cells))
        codes = bytes(code if cell in chosen else old for cell, old in enumerate(self.cells))
        return replace(self, cells=codes, doubtful=self.doubtful - chosen)

    def with_total(self, total: int | None) -> "Reading":
        """With the total that the player gives, or with none."""
        return replace(self, total=total, is_total_assumed=False)


@dataclass(frozen=True)
class Problem:
    """A reading made ready for the solver. Its cells are numbered on its own grid.

    Where a number lies on a cut side, that grid has one more line, which stands for what is out of sight.
    """

    position: Position
    """With every doubtful cell covered, so that whatever it proves holds however they turn out."""
    as_read: Position
    doubtful: frozenset[int]
    outside: frozenset[int]
    offset: tuple[int, int]
    """The column and row of the picture's first cell."""
    is_partial: bool
    is_total_assumed: bool

    @property
    def unplayable(self) -> frozenset[int]:
        """Covered only for the solver's sake, and never to be offered as safe, as a mine or as a move."""
        return self.doubtful | self.outside

    def in_picture(self, cells: Iterable[int], reading: Reading) -> list[int]:
        """The reading's numbers for cells that are not outside."""
        (left, top), width = self.offset, self.position.board.grid.width
        return [(cell // width - top) * reading.width + cell % width - left for cell in cells]


def problem_of(reading: Reading) -> Problem:
    """A cut board has no total, since some of its mines are out of sight."""
    width, height, cells = reading.width, reading.height, reading.cells
    lines = cells[::width], cells[:width], cells[width - 1 :: width], cells[-width:]
    left, top, right, bottom = (
        int(side in reading.cut and any(0 < code <= 8 for code in line))
        for side, line in zip(Side, lines, strict=True)
    )
    grid = Grid("square", left + width + right, top + height + bottom)
    places = [(top + cell // width) * grid.width + left + cell % width for cell in range(len(cells))]
    codes = bytearray([COVERED]) * len(grid)
    for place, code in zip(places, cells, strict=True):
        # A mine on show may be a misread flag, so it is no more a fact than one.
        codes[place] = {SHOWN_MINE: FLAG, QUESTION: COVERED}.get(code, code)
    board = Board(grid, None if reading.cut else reading.total)
    as_read = Position.from_codes(board, bytes(codes))
    doubtful = frozenset(places[cell] for cell in reading.doubtful)
    for place in doubtful:
        codes[place] = COVERED
    return Problem(
        Position.from_codes(board, bytes(codes)),
        as_read,
        doubtful,
        frozenset(range(len(grid))).difference(places),
        (left, top),
        is_partial=bool(reading.cut),
        is_total_assumed=reading.is_total_assumed and board.mines is not None,
    )
