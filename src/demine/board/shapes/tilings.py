"""The repeating tilings. Saved games depend on the order of their polygons."""

from dataclasses import replace
from math import pi, sqrt, tan

from demine.board.shapes.lattice import Tiling
from demine.board.shapes.shape import Point, Polygon

ROOT_3 = sqrt(3)


def _moved(polygon: Polygon, dx: float, dy: float) -> Polygon:
    return tuple((x + dx, y + dy) for x, y in polygon)


def _box(left: float, top: float, width: float, height: float) -> Polygon:
    return _moved(((0, 0), (width, 0), (width, height), (0, height)), left, top)


def _flipped(polygon: Polygon) -> Polygon:
    """Upside down about y = 0, and still clockwise."""
    return tuple((x, -y) for x, y in reversed(polygon))


def _mirrored(polygon: Polygon) -> Polygon:
    return tuple((-x, y) for x, y in reversed(polygon))


def _transposed(polygon: Polygon) -> Polygon:
    return tuple((y, x) for x, y in reversed(polygon))


def _checkered(even: tuple[Polygon, ...], odd: tuple[Polygon, ...], pitch: float, scale: float) -> Tiling:
    """A checkerboard of two groups of polygons, each drawn as if it stood at the origin."""

    def placed(group: tuple[Polygon, ...], i: int, j: int) -> tuple[Polygon, ...]:
        return tuple(_moved(polygon, i * pitch, j * pitch) for polygon in group)

    block = placed(even, 0, 0) + placed(odd, 1, 0), placed(odd, 0, 1) + placed(even, 1, 1)
    return Tiling(block, 2 * pitch, 2 * pitch, scale)


def _hexagon(half_width: float, half_side: float) -> Polygon:
    corners = (1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)
    return tuple((x * half_width, y * half_side) for x, y in corners)


def _hexagons() -> Tiling:
    """Odd rows lie half a cell to the right."""
    hexagon = _hexagon(0.5, 0.5 / ROOT_3)
    return Tiling(((hexagon,), (_moved(hexagon, 0.5, ROOT_3 / 2),)), 1, ROOT_3, lone_corners=False)


def _triangles() -> Tiling:
    """A cell points up where x + y is even."""
    up, down = ((1, 0), (2, ROOT_3), (0, ROOT_3)), ((0, 0), (2, 0), (1, ROOT_3))
    block = (up, _moved(down, 1, 0)), (_moved(down, 0, ROOT_3), _moved(up, 1, ROOT_3))
    return Tiling(block, 2, 2 * ROOT_3, 0.8)


def _parquet() -> Tiling:
    lying = _box(0, 0, 2, 1), _box(0, 1, 2, 1)
    return _checkered(lying, tuple(map(_transposed, lying)), 2, 0.9)


def _herringbone() -> Tiling:
    return Tiling(
        ((((0, 1), (1, 0), (3, 2), (2, 3)), ((2, 3), (4, 1), (5, 2), (3, 4))),),
        4,
        2,
        0.65,
        lone_corners=False,
    )


def _crossed_squares() -> Tiling:
    top, bottom = ((0, 0), (2, 0), (1, 1)), ((1, 1), (2, 2), (0, 2))
    return Tiling(((top, _transposed(bottom)), (_transposed(top), bottom)), 2, 2, 1.05)


def _octagons() -> Tiling:
    near = 1 / (2 + sqrt(2))
    far = 1 - near
    right = (near, -far), (far, -near), (far, near), (near, far)
    tiling = _checkered((right + _mirrored(right),), (_box(-near, -near, 2 * near, 2 * near),), 1, 1.4)
    return replace(tiling, lone_corners=False)


def _cairo() -> Tiling:
    bar = (1 - 1 / ROOT_3) / 2
    upper = (-0.5, -0.5), (0, bar - 1), (0.5, -0.5), (bar, 0), (-bar, 0)
    pair = upper, _flipped(upper)
    return _checkered(pair, tuple(map(_transposed, pair)), 1, 1.35)


def _rhombi() -> Tiling:
    a, b, c, d, e, f = _hexagon(ROOT_3 / 2, 0.5)
    middle = ROOT_3 / 2, 1
    row = (f, middle, d, e), (a, b, middle, f), (middle, b, c, d)
    return Tiling((row, tuple(_moved(rhombus, ROOT_3 / 2, 1.5) for rhombus in row)), ROOT_3, 3, 1.1)


def _houses() -> Tiling:
    wall, roof = 0.8, 0.5 / ROOT_3
    house = (0.5, -wall - roof), (1, -wall), (1, 0), (0, 0), (0, -wall)
    down = 2 * wall + roof
    houses = house, _flipped(house), _moved(house, 0.5, down), _moved(_flipped(house), 0.5, down)
    return Tiling(tuple((each,) for each in houses), 1, 2 * down)


def _floor() -> Tiling:
    """Squares framed by long hexagons, whose points meet at the gaps."""
    lying = (0, 0), (0.5, -0.5), (1.5, -0.5), (2, 0), (1.5, 0.5), (0.5, 0.5)
    return Tiling((((), lying), (_transposed(lying), _box(0.5, 0.5, 1, 1))), 2, 2, 0.95)


def _stacked_hexagons() -> Tiling:
    rhombus = (ROOT_3, 1.5), (1.5 * ROOT_3, 2), (ROOT_3, 2.5), (ROOT_3 / 2, 2)
    return Tiling(((_hexagon(ROOT_3 / 2, 0.5),), (rhombus,)), ROOT_3, 2)


def _snub_squares() -> Tiling:
    """A checkerboard whose squares turn by 15 degrees, which opens the others into pairs of triangles."""
    shift = tan(pi / 12) / 2

    def corner(i: int, j: int) -> Point:
        return i + (-shift if j % 2 else shift), j + (shift if i % 2 else -shift)

    def cut(*corners: tuple[int, int]) -> Polygon:
        return tuple(corner(i, j) for i, j in corners)

    upper = cut((0, 0), (1, 0), (1, 1), (0, 1)), cut((1, 0), (2, 1), (1, 1)), cut((1, 0), (2, 0), (2, 1))
    lower = cut((0, 1), (1, 1), (0, 2)), cut((1, 1), (1, 2), (0, 2)), cut((1, 1), (2, 1), (2, 2), (1, 2))
    return Tiling((upper, lower), 2, 2, 1.45)


def _mosaic() -> Tiling:
    """Pairs of pentagons, back to back, between pairs of heptagons."""
    half, rise, shoulder, height = 2.04, 2.6, 1.09, 0.81
    pentagon = (0.5, 0), (shoulder, -height), (half, -0.5), (half, 0.5), (shoulder, height)
    right = (0.5, 0), (shoulder, height), (half - shoulder, rise - height)
    heptagon = (*right, (0, rise - 0.5), *_mirrored(right))
    block = (
        (_mirrored(pentagon), pentagon),
        (heptagon, _moved(_flipped(heptagon), half, rise)),
        (_moved(_mirrored(pentagon), half, rise), _moved(pentagon, half, rise)),
        (_moved(_flipped(heptagon), 0, 2 * rise), _moved(heptagon, half, rise)),
    )
    return Tiling(block, 2 * half, 2 * rise, 0.65, lone_corners=False)


SQUARES = Tiling(((_box(0, 0, 1, 1),),), 1, 1)
HEXAGONS = _hexagons()
TRIANGLES = _triangles()
BRICKS = Tiling(((_box(0, 0, 2, 1),), (_box(1, 1, 2, 1),)), 2, 2, 0.9, lone_corners=False)
PARQUET = _parquet()
HERRINGBONE = _herringbone()
CROSSED_SQUARES = _crossed_squares()
OCTAGONS = _octagons()
CAIRO = _cairo()
RHOMBI = _rhombi()
HOUSES = _houses()
FLOOR = _floor()
STACKED_HEXAGONS = _stacked_hexagons()
SNUB_SQUARES = _snub_squares()
MOSAIC = _mosaic()
