"""A board: a grid and how many mines it holds."""

import re
from dataclasses import dataclass

from demine.board.checks import plural, short_repr, whole_number
from demine.board.drawable import Drawable
from demine.board.grid import Grid, kind_of
from demine.board.levels import LEVELS, levels_of
from demine.board.shapes import DEFAULT_SHAPE, UNNAMED, shape_named
from demine.errors import InvalidBoardError

NAMED_BOARDS = {"netlogo": "25x17/50"}

_NUMBER = r"\s*-?[0-9]{1,30}\s*"
_SIZE_AND_MINES = re.compile(rf"({_NUMBER}(?:[x×]{_NUMBER}){{1,2}})(?:~(\w*))?/(?:({_NUMBER})|\s*\?)")


@dataclass(frozen=True)
class Board(Drawable):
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
        """Read `[SHAPE[+NEIGHBOURHOOD]:]SIZE[~MASK]/MINES` or a level, such as `30x16/99` or `hex:expert`."""
        if not isinstance(text, str):
            raise InvalidBoardError(f"a board is written as text, such as '30x16/99', not {short_repr(text)}")
        kind, colon, rest = (part.strip() for part in text.lower().rpartition(":"))
        name, plus, suffix = (part.strip() for part in (kind if colon else DEFAULT_SHAPE).partition("+"))
        neighborhood = suffix if plus else None
        shape_named(name, neighborhood)
        spelled_out = (
            levels_of(name + plus + suffix)[rest] if rest in LEVELS else NAMED_BOARDS.get(rest, rest)
        )
        match = _SIZE_AND_MINES.fullmatch(spelled_out)
        if not match:
            raise InvalidBoardError(
                f"{short_repr(text)} is not a board: write WIDTHxHEIGHT/MINES, such as 30x16/99 or "
                f"hex:16x16/40, or one of {', '.join([*LEVELS, *NAMED_BOARDS])}"
            )
        lengths, mask, mines = match.groups()
        size = [int(length) for length in re.split("[x×]", lengths)]
        grid = Grid(name if colon else UNNAMED[len(size)], *size, neighborhood=neighborhood, mask=mask)
        return cls(grid, None if mines is None else int(mines))

    def __str__(self) -> str:
        return f"{self.grid}/{'?' if self.mines is None else self.mines}"

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"


def level_of(board: Board) -> str | None:
    """The level that it is, on its own shape."""
    kind = kind_of(board.grid)
    return next((level for level in LEVELS if Board.parse(f"{kind}:{level}") == board), None)


def masked(model: Board, drawing: str) -> Board:
    """The board that a mask draws, with the shape and neighbourhood of a model and as dense with mines."""
    grid = Grid.from_mask(drawing, model.grid.shape, neighborhood=model.grid.neighborhood)
    if not model.mines:
        return Board(grid, model.mines)
    return Board(grid, min(max(round(model.mines * len(grid) / len(model.grid)), 1), len(grid) - 1))


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise InvalidBoardError(f"expected a Board, not {short_repr(board)}; Board.parse reads text")
    return board
