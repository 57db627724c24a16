"""What every shape provides."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from demine.board.neighbors import Neighbors

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Size = tuple[int, ...]
"""As a board's text gives it."""
Spot = tuple[int, int, int]
"""A column, a row and a layer."""

EDGES = "edges"
KNIGHT = "knight"
# The limit where cells are worked out one by one. It also keeps their patterns within 16 bits.
MOST_IRREGULAR_SPOTS = 50_000


class Solid(NamedTuple):
    """A cell in space: a unit cube or, with the direction that it faces, a unit square."""

    centre: tuple[float, float, float]
    facing: Spot | None


class Shape(ABC):
    """Cells on the spots of a lattice, numbered by layer, row and column. A spot may be a gap."""

    neighborhoods: tuple[str, ...] = (EDGES,)
    dimensions = 2
    most_spots = MOST_IRREGULAR_SPOTS
    wraps = False

    def __init__(self, name: str, title: str, level_sizes: str) -> None:
        self.name = name
        self.title = title
        self.level_sizes = level_sizes.split()

    def kinds(self) -> list[str]:
        """What may stand before the colon of a board."""
        return [self.name, *(f"{self.name}+{neighborhood}" for neighborhood in self.neighborhoods)]

    def distinct_neighborhoods(self) -> tuple[str, ...]:
        """Those that differ from the usual one."""
        return self.neighborhoods

    def fitted(self, size: Size) -> Size:
        """The size in its usual form. Missing lengths repeat the last."""
        return size + size[-1:] * (self.dimensions - len(size))

    def extent(self, size: Size) -> Spot:
        """How many columns, rows and layers there are."""
        return size[0], size[1], 1

    def is_gap(self, size: Size, x: int, y: int) -> bool:
        return False

    def has_gaps(self) -> bool:
        return type(self).is_gap is not Shape.is_gap

    def takes_mask(self) -> bool:
        return self.dimensions == 2 and not self.has_gaps()

    @abstractmethod
    def polygon(self, size: Size, spot: Spot) -> Polygon:
        """Convex and clockwise, with y downwards, at a scale where it holds a digit as a unit square does."""

    @abstractmethod
    def neighbors(self, size: Size, neighborhood: str | None, spots: Sequence[Spot] | None) -> Neighbors:
        """`spots` lists the cells, unless every spot is one."""

    def solid(self, size: Size, spot: Spot) -> Solid | None:
        """None for a flat shape."""
        return None


def every_spot(extent: Spot) -> list[Spot]:
    width, height, depth = extent
    return [(x, y, z) for z in range(depth) for y in range(height) for x in range(width)]


def touching(outlines: Sequence[Iterable[Hashable]], neighborhood: str | None) -> list[list[int]]:
    """For each outline, the others that share a point with it, or two points where only edges count."""
    points = [set(outline) for outline in outlines]
    meeting: dict[Hashable, list[int]] = {}
    for place, own in enumerate(points):
        for point in own:
            meeting.setdefault(point, []).append(place)
    least = 2 if neighborhood == EDGES else 1
    near = (
        {other for point in own for other in meeting[point]} - {place} for place, own in enumerate(points)
    )
    return [
        sorted(other for other in others if len(own & points[other]) >= least)
        for own, others in zip(points, near, strict=True)
    ]


def listed_neighbors(lists: Iterable[Iterable[int]]) -> Neighbors:
    patterns: dict[tuple[int, ...], int] = {}
    steps = (tuple(sorted({other - cell for other in others} - {0})) for cell, others in enumerate(lists))
    pattern_of = [patterns.setdefault(pattern, len(patterns)) for pattern in steps]
    return Neighbors(list(patterns), pattern_of)
