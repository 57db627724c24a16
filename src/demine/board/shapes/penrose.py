"""Penrose's rhombi, by de Bruijn's method: each crossing of five families of lines is one rhombus."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from math import ceil, cos, hypot, pi, sin, sqrt

from demine.board.neighbors import Neighbors
from demine.board.shapes.shape import Point, Polygon, Shape, Size, Spot, listed_neighbors, touching

Corner = tuple[int, ...]
"""How many sides to walk in each of the five directions."""
Rhombus = tuple[Corner, ...]

DIRECTIONS = [(sin(2 * pi * n / 5), -cos(2 * pi * n / 5)) for n in range(5)]
# Equal shifts that add up to 1 put a sun in the middle.
SHIFT = 0.2
SIDE = 1.45
# The side of a square with a rhombus's mean area.
PITCH = SIDE * sqrt(0.812)
# The tiling is this many times as large as the lines that make it.
GROWTH = 2.5 * SIDE


class Penrose(Shape):
    """The rhombi nearest the middle, dealt into rows from the top and each row from the left."""

    def polygon(self, size: Size, spot: Spot) -> Polygon:
        return tuple(map(_point, _patch(*size)[spot[0] + size[0] * spot[1]]))

    def neighbors(self, size: Size, neighborhood: str | None, spots: Sequence[Spot] | None) -> Neighbors:
        patch = _patch(*size)
        cells = patch if spots is None else [patch[x + size[0] * y] for x, y, _ in spots]
        return listed_neighbors(touching(cells, neighborhood))


@lru_cache(maxsize=4)
def _patch(width: int, height: int) -> list[Rhombus]:
    centres = {
        rhombus: _centre(rhombus) for rhombus in _rhombi((width + 6) * PITCH / 2, (height + 6) * PITCH / 2)
    }

    def remoteness(rhombus: Rhombus) -> tuple[int, int, int]:
        x, y = centres[rhombus]
        return max(abs(x) * height, abs(y) * width), y, x

    chosen = sorted(sorted(centres, key=remoteness)[: width * height], key=lambda each: centres[each][::-1])
    rows = (chosen[start : start + width] for start in range(0, len(chosen), width))
    return [rhombus for row in rows for rhombus in sorted(row, key=centres.__getitem__)]


def _rhombi(half_width: float, half_height: float) -> list[Rhombus]:
    """Those around the origin, out to a little less than this."""
    right, bottom = half_width / GROWTH, half_height / GROWTH
    found = []
    for first, second in combinations(range(5), 2):
        (ax, ay), (bx, by) = DIRECTIONS[first], DIRECTIONS[second]
        turn = ax * by - ay * bx
        reach = ceil(hypot(right, bottom)) + 1
        for m, n in product(range(-reach, reach + 1), repeat=2):
            x, y = ((m - SHIFT) * by - (n - SHIFT) * ay) / turn, ((n - SHIFT) * ax - (m - SHIFT) * bx) / turn
            if abs(x) > right or abs(y) > bottom:
                continue
            corner = [ceil(x * dx + y * dy + SHIFT) for dx, dy in DIRECTIONS]
            corners = []
            for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))[:: 1 if turn > 0 else -1]:
                corner[first], corner[second] = m + i, n + j
                corners.append(tuple(corner))
            found.append(tuple(corners))
    return found


def _point(corner: Corner) -> Point:
    x, y = (
        SIDE * sum(steps * way[axis] for steps, way in zip(corner, DIRECTIONS, strict=True))
        for axis in (0, 1)
    )
    return x, y


def _centre(rhombus: Rhombus) -> tuple[int, int]:
    """In whole thousandths, so that the cells' order is the same on every machine."""
    (x1, y1), (x2, y2) = _point(rhombus[0]), _point(rhombus[2])
    return round(500 * (x1 + x2)), round(500 * (y1 + y2))
