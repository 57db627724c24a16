"""The shapes in three dimensions, each with a way to lay it out flat."""

from collections.abc import Sequence
from itertools import product
from math import ceil, sqrt

from demine.board.neighbors import Neighbors
from demine.board.shapes.lattice import Lattice
from demine.board.shapes.shape import EDGES, Polygon, Shape, Size, Solid, Spot, listed_neighbors, touching
from demine.board.shapes.tilings import SQUARES

AROUND_A_CUBE = [(x, y, z) for x, y, z in product((-1, 0, 1), repeat=3) if x or y or z]
# Layers are set out to fill a screen of this shape.
SCREEN_RATIO = 1.5


class Block(Lattice):
    """A solid block of cubes, drawn as its layers side by side. With `edges`, neighbours share a face."""

    dimensions = 3

    @property
    def period(self) -> tuple[int, int]:
        return 1, 1

    def extent(self, size: Size) -> Spot:
        return size[0], size[1], size[2]

    def offsets(self, size: Size, neighborhood: str | None, x: int, y: int) -> list[Spot]:
        return [step for step in AROUND_A_CUBE if neighborhood != EDGES or step.count(0) == 2]

    def polygon(self, size: Size, spot: Spot) -> Polygon:
        (width, height, depth), (x, y, z) = size, spot
        rows = max(1, round(sqrt(depth * (width + 1) / (SCREEN_RATIO * (height + 1)))))
        row, column = divmod(z, ceil(depth / rows))
        return SQUARES.polygon(x + column * (width + 1), y + row * (height + 1))

    def solid(self, size: Size, spot: Spot) -> Solid:
        x, y, z = spot
        return Solid((x + 0.5, y + 0.5, z + 0.5), None)


class Surface(Shape):
    """The six faces of a box, unfolded: left, front, right and back in a row, top and bottom at the front."""

    dimensions = 3

    def extent(self, size: Size) -> Spot:
        width, height, depth = size
        return 2 * (width + depth), height + 2 * depth, 1

    def is_gap(self, size: Size, x: int, y: int) -> bool:
        width, height, depth = size
        return not (0 <= x - depth < width or 0 <= y - depth < height)

    def polygon(self, size: Size, spot: Spot) -> Polygon:
        return SQUARES.polygon(spot[0], spot[1])

    def neighbors(self, size: Size, neighborhood: str | None, spots: Sequence[Spot] | None) -> Neighbors:
        assert spots is not None
        return listed_neighbors(touching([_corners(self.solid(size, spot)) for spot in spots], neighborhood))

    def solid(self, size: Size, spot: Spot) -> Solid:
        """The front lies at z = 0, and z grows away from the viewer."""
        width, height, depth = size
        x, y = spot[0] + 0.5 - depth, spot[1] + 0.5 - depth
        if y < 0:
            return Solid((x, 0, -y), (0, -1, 0))
        if y > height:
            return Solid((x, height, y - height), (0, 1, 0))
        if x < 0:
            return Solid((0, y, -x), (-1, 0, 0))
        if x < width:
            return Solid((x, y, 0), (0, 0, -1))
        if x < width + depth:
            return Solid((width, y, x - width), (1, 0, 0))
        return Solid((2 * width + depth - x, y, depth), (0, 0, 1))


def _corners(square: Solid) -> list[tuple[float, ...]]:
    assert square.facing is not None
    spans = [
        (at,) if out else (at - 0.5, at + 0.5) for at, out in zip(square.centre, square.facing, strict=True)
    ]
    return list(product(*spans))
