"""A board: a grid and how many mines it holds."""

import re
from dataclasses import dataclass

from demine.board.checks import plural, short_repr, whole_number
from demine.board.grid import Grid, shape_named
from demine.board.shapes import DEFAULT_SHAPE
from demine.errors import InvalidBoardError

NAMED_BOARDS = {"netlogo": "25x17/50"}

_NUMBER = r"\s*(-?[0-9]{1,30})\s*"
_SIZE_AND_MINES = re.compile(rf"{_NUMBER}[x×]{_NUMBER}/(?:{_NUMBER}|\s*\?)")


@dataclass(frozen=True)
class Board:
    """A grid and its mine total, which is None when it is not given."""

    grid: Grid
    mines: int | None

    def __post_init__(self) -> None:
        if not isinstance(self.grid, Grid):
            raise InvalidBoardError(f"expected a Grid, not {short_repr(self.grid)}; Board.parse reads text")
        if self.mines is None:
            return
        mines = whole_number(self.mines, "the mine count")
        if mines < 0:
            raise InvalidBoardError(f"the mine count cannot be negative, but is {mines}")
        if mines >= len(self.grid):
            raise InvalidBoardError(
                f"{self.grid} has no room for {plural(mines, 'mine')}: "
                f"one cell must be safe, so {len(self.grid) - 1:,} is the most"
            )
        object.__setattr__(self, "mines", mines)

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Read `[SHAPE:]WIDTHxHEIGHT/MINES` or `[SHAPE:]LEVEL`, such as `30x16/99` or `hex:expert`."""
        if not isinstance(text, str):
            raise InvalidBoardError(f"a board is written as text, such as '30x16/99', not {short_repr(text)}")
        name, colon, rest = (part.strip() for part in text.lower().rpartition(":"))
        shape = shape_named(name if colon else DEFAULT_SHAPE)
        levels = {**shape.levels, **NAMED_BOARDS}
        match = _SIZE_AND_MINES.fullmatch(levels.get(rest, rest))
        if not match:
            raise InvalidBoardError(
                f"{short_repr(text)} is not a board: write WIDTHxHEIGHT/MINES, such as 30x16/99 or "
                f"hex:16x16/40, or one of {', '.join(levels)}"
            )
        width, height, mines = match.groups()
        return cls(Grid(shape.name, int(width), int(height)), None if mines is None else int(mines))

    def __str__(self) -> str:
        return f"{self.grid}/{'?' if self.mines is None else self.mines}"

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise InvalidBoardError(f"expected a Board, not {short_repr(board)}; Board.parse reads text")
    return board
