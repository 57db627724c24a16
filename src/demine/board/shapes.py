"""The tilings. Nothing outside this module asks which one it is on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import sqrt

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Offset = tuple[int, int]

# How far, in columns or rows, a neighbour can lie. Offsets also repeat after this many cells.
REACH = 2


@dataclass(frozen=True)
class Shape:
    """A tiling in rows and columns.

    `offsets(x, y)` leads to a cell's neighbours and `polygon(x, y)` draws it, clockwise with y downwards,
    at a scale where every shape's cells hold a digit of about the same size.
    """

    name: str
    offsets: Callable[[int, int], list[Offset]]
    polygon: Callable[[int, int], Polygon]
    levels: Mapping[str, str]
    wraps: bool = False


def _square_offsets(x: int, y: int) -> list[Offset]:
    return [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def _square(x: int, y: int) -> Polygon:
    return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)


def _hexagon_offsets(x: int, y: int) -> list[Offset]:
    leftmost = y % 2 - 1
    return [(-1, 0), (1, 0), *((dx, dy) for dy in (-1, 1) for dx in (leftmost, leftmost + 1))]


def _hexagon(x: int, y: int) -> Polygon:
    """Odd rows lie half a cell to the right."""
    half_side = 0.5 / sqrt(3)
    corners = (0.5, 0), (1, 1), (1, 3), (0.5, 4), (0, 3), (0, 1)
    return tuple((x + y % 2 / 2 + dx, (3 * y + dy) * half_side) for dx, dy in corners)


def _triangle_offsets(x: int, y: int) -> list[Offset]:
    base = 1 if (x + y) % 2 == 0 else -1
    wide = [(dx, dy) for dy in (0, base) for dx in range(-2, 3) if dx or dy]
    return wide + [(dx, -base) for dx in (-1, 0, 1)]


def _triangle(x: int, y: int) -> Polygon:
    """It points up where x + y is even."""
    half_side = 0.8
    corners = ((1, 0), (2, 1), (0, 1)) if (x + y) % 2 == 0 else ((0, 0), (2, 0), (1, 1))
    return tuple(((x + dx) * half_side, (y + dy) * half_side * sqrt(3)) for dx, dy in corners)


def _levels(beginner: str, intermediate: str, expert: str) -> dict[str, str]:
    return {"beginner": beginner, "intermediate": intermediate, "expert": expert}


DEFAULT_SHAPE = "square"
SHAPES = {
    shape.name: shape
    for shape in (
        Shape("square", _square_offsets, _square, _levels("9x9/10", "16x16/40", "30x16/99")),
        Shape("hex", _hexagon_offsets, _hexagon, _levels("9x9/10", "16x16/40", "30x16/99")),
        Shape("triangle", _triangle_offsets, _triangle, _levels("12x7/10", "21x12/40", "40x12/99")),
        Shape("torus", _square_offsets, _square, _levels("9x9/10", "16x16/40", "30x16/99"), wraps=True),
    )
}


def shapes() -> list[str]:
    """The name of every shape, as written before the colon of a board."""
    return list(SHAPES)
