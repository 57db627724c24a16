"""A grid: a neighbour graph with a polygon per cell."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import SupportsIndex

from demine.board.checks import short_repr, whole_number
from demine.board.neighbors import Neighbors
from demine.board.shapes import DEFAULT_SHAPE, REACH, SHAPES, Polygon, Shape
from demine.errors import InvalidBoardError, InvalidCellError

MAX_CELLS = 1_000_000


def shape_named(name: str) -> Shape:
    if not isinstance(name, str) or name not in SHAPES:
        raise InvalidBoardError(f"unknown shape {short_repr(name)}; the shapes are {', '.join(SHAPES)}")
    return SHAPES[name]


@dataclass(frozen=True)
class Grid:
    """The cells of a board, numbered `x + width * y`. `len(grid)` counts them."""

    shape: str
    width: int
    height: int

    def __post_init__(self) -> None:
        shape_named(self.shape)
        for side in "width", "height":
            length = whole_number(getattr(self, side), f"a board's {side}")
            if length < 1:
                raise InvalidBoardError(f"a board's {side} must be at least 1, not {length}")
            object.__setattr__(self, side, length)
        if self.width * self.height > MAX_CELLS:
            raise InvalidBoardError(f"{self} is too large: the limit is {MAX_CELLS:,} cells")

    def __len__(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        size = f"{self.width}x{self.height}"
        return size if self.shape == DEFAULT_SHAPE else f"{self.shape}:{size}"

    def __reduce__(self) -> tuple[object, ...]:
        return Grid, (self.shape, self.width, self.height)

    @cached_property
    def neighbors(self) -> Neighbors:
        """`neighbors[cell]` is the tuple of cells that touch `cell`."""
        return _neighbors(self.shape, self.width, self.height)

    def cell(self, x: SupportsIndex, y: SupportsIndex) -> int:
        """The cell in column x and row y, both counted from 0."""
        x, y = whole_number(x, "x", InvalidCellError), whole_number(y, "y", InvalidCellError)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise InvalidCellError(
                f"({x},{y}) is off the board: "
                f"x runs from 0 to {self.width - 1}, y from 0 to {self.height - 1}"
            )
        return x + self.width * y

    def coordinates(self, cell: SupportsIndex) -> tuple[int, int]:
        """A cell's column and row."""
        y, x = divmod(checked_cell(self, cell), self.width)
        return x, y

    def polygon(self, cell: SupportsIndex) -> Polygon:
        """A cell's corners, clockwise with y downwards."""
        return SHAPES[self.shape].polygon(*self.coordinates(cell))


def is_classic(grid: Grid) -> bool:
    """Whether it is a whole rectangle of squares with eight neighbours, as other programs expect."""
    return grid.shape == DEFAULT_SHAPE


def checked_cell(grid: Grid, cell: object) -> int:
    if type(cell) is int and 0 <= cell < grid.width * grid.height:
        return cell
    cell = whole_number(cell, "a cell", InvalidCellError)
    if not 0 <= cell < len(grid):
        raise InvalidCellError(f"cell {cell} is off the board: {grid} has cells 0 to {len(grid) - 1}")
    return cell


def checked_cells(grid: Grid, cells: Iterable[object]) -> list[int]:
    try:
        each = iter(cells)
    except TypeError:
        raise InvalidCellError(f"expected a collection of cells, not {short_repr(cells)}") from None
    return [checked_cell(grid, cell) for cell in each]


def label(grid: Grid, cell: int) -> str:
    """How messages name a cell."""
    return "({},{})".format(*grid.coordinates(cell))


def _stand_ins(length: int) -> list[int]:
    """For each column or row, the first one whose neighbours lie at the same steps."""
    return [REACH + i % REACH if REACH <= i < length - REACH else i for i in range(length)]


@lru_cache(maxsize=8)
def _neighbors(name: str, width: int, height: int) -> Neighbors:
    shape = SHAPES[name]

    def steps(x: int, y: int) -> tuple[int, ...]:
        spots = [(x + dx, y + dy) for dx, dy in shape.offsets(x, y)]
        if shape.wraps:
            spots = [(i % width, j % height) for i, j in spots]
        # A narrow torus reaches one cell by two routes, or returns to the start.
        found = {i - x + width * (j - y) for i, j in spots if 0 <= i < width and 0 <= j < height}
        return tuple(sorted(found - {0}))

    columns, rows = _stand_ins(width), _stand_ins(height)
    patterns: dict[tuple[int, ...], int] = {}
    row_patterns = {}
    for y in sorted(set(rows)):
        by_column = {x: patterns.setdefault(steps(x, y), len(patterns)) for x in sorted(set(columns))}
        row_patterns[y] = [by_column[x] for x in columns]
    return Neighbors(list(patterns), [pattern for y in rows for pattern in row_patterns[y]])
