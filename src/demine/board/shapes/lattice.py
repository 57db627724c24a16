"""Shapes whose cells repeat, so that a few of them stand for a million."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from demine.board.neighbors import Neighbors
from demine.board.shapes.shape import (
    EDGES,
    KNIGHT,
    Polygon,
    Shape,
    Size,
    Spot,
    every_spot,
    listed_neighbors,
    touching,
)

MAX_CELLS = 1_000_000
# How many repeats away a neighbour can lie.
REACH = 2
KNIGHT_MOVES = [(x, y, 0) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2]


@dataclass(frozen=True)
class Tiling:
    """Rows of polygons that repeat every `across` and `down`, before `scale`. An empty polygon is a gap."""

    block: tuple[tuple[Polygon, ...], ...]
    across: float
    down: float
    scale: float = 1
    lone_corners: bool = True
    """Whether any two cells meet at a corner alone. Hexagons do not."""

    @property
    def period(self) -> tuple[int, int]:
        return len(self.block[0]), len(self.block)

    def polygon(self, x: int, y: int) -> Polygon:
        (i, column), (j, row) = divmod(x, len(self.block[0])), divmod(y, len(self.block))
        left, top, scale = i * self.across, j * self.down, self.scale
        return tuple(((left + dx) * scale, (top + dy) * scale) for dx, dy in self.block[row][column])


@cache
def _offsets(tiling: Tiling, neighborhood: str | None) -> dict[tuple[int, int], list[Spot]]:
    """For each polygon of the block, the steps to those that it touches."""
    columns, rows = tiling.period
    spots = [
        (x, y)
        for y in range(-REACH * rows, (REACH + 1) * rows)
        for x in range(-REACH * columns, (REACH + 1) * columns)
    ]
    near = touching([_contacts(tiling.polygon(*spot)) for spot in spots], neighborhood)
    return {
        (x, y): [(spots[other][0] - x, spots[other][1] - y, 0) for other in others]
        for (x, y), others in zip(spots, near, strict=True)
        if 0 <= x < columns and 0 <= y < rows
    }


def _contacts(polygon: Polygon) -> list[tuple[int, int]]:
    """The corners, and the middles of the edges, where the corners of bricks rest."""
    middles = [((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in pairwise(polygon + polygon[:1])]
    # The odd shift keeps round numbers away from where rounding could part two copies of a point.
    return [(round(1000 * x + 0.137), round(1000 * y + 0.137)) for x, y in (*polygon, *middles)]


class Lattice(Shape):
    @property
    @abstractmethod
    def period(self) -> tuple[int, int]:
        """After how many columns and rows the offsets repeat."""

    @abstractmethod
    def offsets(self, size: Size, neighborhood: str | None, x: int, y: int) -> list[Spot]:
        """The steps from a spot to its neighbours, on or off the board."""

    def neighbors(self, size: Size, neighborhood: str | None, spots: Sequence[Spot] | None) -> Neighbors:
        width, height, depth = extent = self.extent(size)

        def around(x: int, y: int, z: int) -> list[Spot]:
            found = [(x + dx, y + dy, z + dz) for dx, dy, dz in self.offsets(size, neighborhood, x, y)]
            if self.wraps:
                found = [(i % width, j % height, k) for i, j, k in found]
            return [(i, j, k) for i, j, k in found if 0 <= i < width and 0 <= j < height and 0 <= k < depth]

        if spots is not None or depth > 1:
            cells = {spot: cell for cell, spot in enumerate(spots or every_spot(extent))}
            return listed_neighbors(
                [cells[other] for other in around(*spot) if other in cells] for spot in cells
            )

        def steps(x: int, y: int) -> tuple[int, ...]:
            # A narrow torus reaches one cell by two routes, or returns to the start.
            return tuple(sorted({i - x + width * (j - y) for i, j, _ in around(x, y, 0)} - {0}))

        columns, rows = _stand_ins(width, self.period[0]), _stand_ins(height, self.period[1])
        patterns: dict[tuple[int, ...], int] = {}
        row_patterns = {}
        for y in sorted(set(rows)):
            by_column = {x: patterns.setdefault(steps(x, y), len(patterns)) for x in sorted(set(columns))}
            row_patterns[y] = [by_column[x] for x in columns]
        return Neighbors(list(patterns), [pattern for y in rows for pattern in row_patterns[y]])


def _stand_ins(length: int, period: int) -> list[int]:
    """For each column or row, the first one whose neighbours lie at the same steps."""
    margin = REACH * period
    return [margin + i % period if margin <= i < length - margin else i for i in range(length)]


class Tiled(Lattice):
    """Columns and rows of a tiling. Cells that share an edge or a corner are neighbours."""

    def __init__(
        self, name: str, title: str, level_sizes: str, tiling: Tiling, *, wraps: bool = False
    ) -> None:
        super().__init__(name, title, level_sizes)
        self.tiling = tiling
        self.wraps = wraps
        if tiling.period == (1, 1):
            self.neighborhoods = EDGES, KNIGHT
        if not self.has_gaps():
            self.most_spots = MAX_CELLS

    @property
    def period(self) -> tuple[int, int]:
        return self.tiling.period

    def distinct_neighborhoods(self) -> tuple[str, ...]:
        return tuple(each for each in self.neighborhoods if each != EDGES or self.tiling.lone_corners)

    def origin(self, size: Size) -> tuple[int, int]:
        """The place in the tiling of the board's first column and row."""
        return 0, 0

    def polygon(self, size: Size, spot: Spot) -> Polygon:
        left, top = self.origin(size)
        return self.tiling.polygon(left + spot[0], top + spot[1])

    def offsets(self, size: Size, neighborhood: str | None, x: int, y: int) -> list[Spot]:
        if neighborhood == KNIGHT:
            return KNIGHT_MOVES
        (left, top), (columns, rows) = self.origin(size), self.period
        return _offsets(self.tiling, neighborhood)[(left + x) % columns, (top + y) % rows]
