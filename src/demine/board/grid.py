"""A grid: a neighbour graph with a polygon per cell."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import compress
from typing import SupportsIndex

from demine.board.checks import short_repr, whole_number
from demine.board.mask import kept_spots, read_drawing
from demine.board.neighbors import Neighbors
from demine.board.shapes import DEFAULT_SHAPE, SHAPES, UNNAMED, shape_named
from demine.board.shapes.shape import Polygon, Shape, Size, Spot
from demine.errors import InvalidBoardError, InvalidCellError

SIDES = "width", "height", "depth"


@dataclass(frozen=True, init=False, repr=False)
class Grid:
    """The cells of a board, numbered by layer, row and column, passing over gaps. `len(grid)` counts them.

    `size` is as the board's text gives it; `width`, `height` and `depth` count columns, rows and layers.
    """

    shape: str
    size: Size
    neighborhood: str | None
    mask: str | None
    width: int = field(compare=False)
    height: int = field(compare=False)
    depth: int = field(compare=False)
    # Each cell's `x + width * (y + height * z)`.
    places: Sequence[int] = field(compare=False)

    def __init__(
        self, shape: str, *size: SupportsIndex, neighborhood: str | None = None, mask: str | None = None
    ) -> None:
        kind = shape_named(shape, neighborhood)
        if mask is not None and not kind.takes_mask():
            takers = ", ".join(name for name, each in SHAPES.items() if each.takes_mask())
            raise InvalidBoardError(
                f"{shape} has an outline of its own, so it takes no mask; these do: {takers}"
            )
        fitted = kind.fitted(_checked_size(kind, size))
        width, height, depth = kind.extent(fitted)
        vars(self).update(shape=shape, size=fitted, neighborhood=neighborhood, mask=None)
        if width * height * depth > kind.most_spots:
            gaps = " and gaps" if kind.has_gaps() else ""
            raise InvalidBoardError(f"{self} is too large: the limit is {kind.most_spots:,} cells{gaps}")
        places = _places(kind, fitted)
        if mask is not None:
            kept = kept_spots(mask, width * height)
            if not all(kept):
                places = list(compress(places, kept))
                vars(self).update(mask=mask)
        if not places:
            raise InvalidBoardError("the mask leaves no cells")
        vars(self).update(width=width, height=height, depth=depth, places=places)

    @classmethod
    def from_mask(cls, drawing: str, shape: str = "square", *, neighborhood: str | None = None) -> "Grid":
        """A grid drawn as text, one line a row, with `#` for a cell and `.` or a space for a gap."""
        width, height, mask = read_drawing(drawing)
        return cls(shape, width, height, neighborhood=neighborhood, mask=mask)

    def __len__(self) -> int:
        return len(self.places)

    def __str__(self) -> str:
        size = "x".join(map(str, self.size)) + (f"~{self.mask}" if self.mask else "")
        name = kind_of(self)
        return size if name == UNNAMED[len(self.size)] else f"{name}:{size}"

    def __repr__(self) -> str:
        options = {"neighborhood": self.neighborhood, "mask": self.mask}
        given = [f"{name}={value!r}" for name, value in options.items() if value]
        return f"Grid({', '.join([repr(self.shape), *map(str, self.size), *given])})"

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Grid, neighborhood=self.neighborhood, mask=self.mask), (self.shape, *self.size)

    @cached_property
    def neighbors(self) -> Neighbors:
        """`neighbors[cell]` is the tuple of cells that touch `cell`.

        Only indexing, iteration and `len` are public. Its attributes are the solver's private tables.
        """
        return _neighbors(self)

    def cell(self, x: SupportsIndex, y: SupportsIndex, z: SupportsIndex = 0) -> int:
        """The cell in column x, row y and layer z, all counted from 0."""
        x, y, z = (
            whole_number(value, name, InvalidCellError) for name, value in zip("xyz", (x, y, z), strict=True)
        )
        cell = cell_at(self, x, y, z)
        if cell is not None:
            return cell
        spot = _written((x, y, z) if z or self.depth > 1 else (x, y))
        if 0 <= x < self.width and 0 <= y < self.height and 0 <= z < self.depth:
            raise InvalidCellError(f"{spot} is off the board: there is a gap there")
        layers = f", z from 0 to {self.depth - 1}" if z or self.depth > 1 else ""
        ranges = f"x runs from 0 to {self.width - 1}, y from 0 to {self.height - 1}{layers}"
        raise InvalidCellError(f"{spot} is off the board: {ranges}")

    def coordinates(self, cell: SupportsIndex) -> tuple[int, ...]:
        """A cell's column and row and, where there are several, its layer."""
        return spot_of(self, checked_cell(self, cell))[: 3 if self.depth > 1 else 2]

    def polygon(self, cell: SupportsIndex) -> Polygon:
        """A cell's corners, clockwise with y downwards."""
        return SHAPES[self.shape].polygon(self.size, spot_of(self, checked_cell(self, cell)))


def _checked_size(shape: Shape, size: tuple[object, ...]) -> Size:
    if not 1 <= len(size) <= shape.dimensions:
        sides = "x".join(side.upper() for side in SIDES[: shape.dimensions])
        raise InvalidBoardError(f"the size of {shape.name} is written {sides}")
    lengths = tuple(
        whole_number(length, f"a board's {side}") for side, length in zip(SIDES, size, strict=False)
    )
    for side, length in zip(SIDES, lengths, strict=False):
        if length < 1:
            raise InvalidBoardError(f"a board's {side} must be at least 1, not {length}")
    return lengths


@lru_cache(maxsize=16)
def _places(shape: Shape, size: Size) -> Sequence[int]:
    width, height, depth = shape.extent(size)
    places = range(width * height * depth)
    if not shape.has_gaps():
        return places
    return list(compress(places, (not shape.is_gap(size, x, y) for y in range(height) for x in range(width))))


@lru_cache(maxsize=8)
def _neighbors(grid: Grid) -> Neighbors:
    spots = [spot_of(grid, cell) for cell in range(len(grid))] if has_gaps(grid) else None
    return SHAPES[grid.shape].neighbors(grid.size, grid.neighborhood, spots)


def kind_of(grid: Grid) -> str:
    """The shape with its neighbourhood, as written before the colon."""
    return f"{grid.shape}+{grid.neighborhood}" if grid.neighborhood else grid.shape


def is_classic(grid: Grid) -> bool:
    """Whether it is a whole rectangle of squares with eight neighbours, as other programs expect."""
    return kind_of(grid) == DEFAULT_SHAPE and grid.mask is None


def has_gaps(grid: Grid) -> bool:
    return len(grid) < grid.width * grid.height * grid.depth


def most_neighbors(grid: Grid) -> int:
    """The highest number that any cell could show."""
    return max(map(len, grid.neighbors.patterns))


def spot_of(grid: Grid, cell: int) -> Spot:
    row, x = divmod(grid.places[cell], grid.width)
    z, y = divmod(row, grid.height)
    return x, y, z


def cell_at(grid: Grid, x: int, y: int, z: int = 0) -> int | None:
    """None in a gap, or beyond the edge."""
    if not (0 <= x < grid.width and 0 <= y < grid.height and 0 <= z < grid.depth):
        return None
    place, places = x + grid.width * (y + grid.height * z), grid.places
    if isinstance(places, range):
        return place
    cell = bisect_left(places, place)
    return cell if cell < len(places) and places[cell] == place else None


def rows_of(grid: Grid) -> Iterator[range]:
    """The cells of each row of each layer. A row that is all gaps is empty."""
    start = 0
    for row in range(1, grid.height * grid.depth + 1):
        stop = bisect_left(grid.places, row * grid.width, start, min(start + grid.width, len(grid)))
        yield range(start, stop)
        start = stop


def checked_cell(grid: Grid, cell: object) -> int:
    if type(cell) is int and 0 <= cell < len(grid.places):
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
    return _written(grid.coordinates(cell))


def _written(coordinates: Iterable[int]) -> str:
    return f"({','.join(map(str, coordinates))})"
