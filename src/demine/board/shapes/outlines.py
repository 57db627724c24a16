"""Boards cut out of a tiling."""

from collections.abc import Callable

from demine.board.shapes.lattice import Tiled
from demine.board.shapes.shape import Size, Spot
from demine.board.shapes.tilings import SQUARES

# A figure needs this many cells each way to be told from a rectangle.
LEAST_FIGURE_SIDE = 5


class Pyramid(Tiled):
    """One large triangle. The size gives its base and its rows, and with fewer rows it loses its tip."""

    def fitted(self, size: Size) -> Size:
        return size[0], min(size)

    def extent(self, size: Size) -> Spot:
        return 2 * size[0] - 1, size[1], 1

    def origin(self, size: Size) -> tuple[int, int]:
        return (size[1] - 1) % 2, 0

    def is_gap(self, size: Size, x: int, y: int) -> bool:
        return min(x, 2 * size[0] - 2 - x) < size[1] - 1 - y


class Honeycomb(Tiled):
    """One large hexagon. The size gives its level sides and its slanting ones."""

    def extent(self, size: Size) -> Spot:
        return size[0] + size[1] - 1, 2 * size[1] - 1, 1

    def origin(self, size: Size) -> tuple[int, int]:
        return 0, (size[1] - 1) % 2

    def is_gap(self, size: Size, x: int, y: int) -> bool:
        shorter_by = abs(y - (size[1] - 1))
        return not 0 <= x - shorter_by // 2 < size[0] + size[1] - 1 - shorter_by


class Floor(Tiled):
    """The size counts the squares, and hexagons frame them all."""

    def extent(self, size: Size) -> Spot:
        return 2 * size[0] + 1, 2 * size[1] + 1, 1

    def is_gap(self, size: Size, x: int, y: int) -> bool:
        return x % 2 == y % 2 == 0


class Stacked(Tiled):
    """The size counts the hexagons, and rhombi fill the holes between them."""

    def extent(self, size: Size) -> Spot:
        return size[0], 2 * size[1] - 1, 1

    def is_gap(self, size: Size, x: int, y: int) -> bool:
        return y % 2 == 1 and x == size[0] - 1


class Cubes(Tiled):
    """The size counts the cubes that three rhombi look like, in a long row, and the rows.

    The first row is a short one. At the end of a long one, a corner would have two cells that no number
    tells apart.
    """

    def extent(self, size: Size) -> Spot:
        return 3 * size[0], size[1], 1

    def origin(self, size: Size) -> tuple[int, int]:
        return 0, 1

    def is_gap(self, size: Size, x: int, y: int) -> bool:
        return y % 2 == 0 and x // 3 == size[0] - 1 > 0


class Figure(Tiled):
    """The squares whose centres lie in a figure, which spans -1 to 1 each way with y downwards."""

    def __init__(
        self, name: str, title: str, level_sizes: str, holds: Callable[[float, float], bool]
    ) -> None:
        super().__init__(name, title, level_sizes, SQUARES)
        self.holds = holds

    def is_gap(self, size: Size, x: int, y: int) -> bool:
        width, height = size
        u, v = (2 * x + 1 - width) / width, (2 * y + 1 - height) / height
        return min(size) >= LEAST_FIGURE_SIDE and not self.holds(u, v)


def heart(x: float, y: float) -> bool:
    across, down = abs(x) - 0.48, y + 0.46
    return across * across + down * down < 0.275 or (y > -0.46 and abs(x) < min(0.82 * (1.06 - y), 0.97))


def ring(x: float, y: float) -> bool:
    return 0.14 < x * x + y * y < 1.03


def plus(x: float, y: float) -> bool:
    return min(abs(x), abs(y)) < 0.43
