"""Where a grid's cells lie when drawn: a few outlines, and for each cell an outline and a centre."""

from array import array
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise
from math import hypot
from operator import add

from demine.board.grid import Grid, has_gaps
from demine.board.shapes import SHAPES
from demine.board.shapes.lattice import Tiled
from demine.board.shapes.shape import Point, Polygon

_TOLERANCE = 1e-7


@dataclass(frozen=True)
class Placement:
    """Lengths are in the polygons' units, from the top left corner of the box that holds them."""

    width: float
    height: float
    tiles: list[Polygon]
    """Each distinct outline, about the point where a digit fits best."""
    tile_of: "array[int]"
    xs: "array[float]"
    ys: "array[float]"


@lru_cache(maxsize=2)
def placement_of(grid: Grid) -> Placement:
    shape = SHAPES[grid.shape]
    if not isinstance(shape, Tiled) or has_gaps(grid):
        return _placed([grid.polygon(cell) for cell in range(len(grid))])
    # The tiling repeats, so a few polygons stand for a million.
    columns, rows = min(shape.period[0], grid.width), min(shape.period[1], grid.height)
    block = _placed([grid.polygon(grid.cell(x, y)) for y in range(rows) for x in range(columns)])
    across, down = shape.tiling.across * shape.tiling.scale, shape.tiling.down * shape.tiling.scale
    repeats = [divmod(x, columns) for x in range(grid.width)]
    firsts = range(0, columns * rows, columns)
    tile_rows = [array("H", [block.tile_of[first + x] for _, x in repeats]) for first in firsts]
    x_rows = [array("d", [block.xs[first + x] + i * across for i, x in repeats]) for first in firsts]
    tile_of, xs, ys = array("H"), array("d"), array("d")
    for y in range(grid.height):
        j, row = divmod(y, rows)
        tile_of += tile_rows[row]
        xs += x_rows[row]
        heights = array("d", [height + j * down for height in block.ys[row * columns : (row + 1) * columns]])
        ys += (heights * -(-grid.width // columns))[: grid.width]
    last = [grid.cell(x, y) for y in range(grid.height)[-rows:] for x in range(grid.width)[-columns:]]
    width = max(xs[cell] + dx for cell in last for dx, _ in block.tiles[tile_of[cell]])
    height = max(ys[cell] + dy for cell in last for _, dy in block.tiles[tile_of[cell]])
    return Placement(width, height, block.tiles, tile_of, xs, ys)


def _placed(polygons: list[Polygon]) -> Placement:
    places: dict[tuple[int, ...], int] = {}
    tiles: list[Polygon] = []
    tile_of = array("H")
    for polygon in polygons:
        first_x, first_y = polygon[0]
        # The odd shift keeps round numbers away from where rounding could part two copies of an outline.
        key = tuple([round(1000 * step + 0.137) for x, y in polygon for step in (x - first_x, y - first_y)])
        if key not in places:
            places[key] = len(tiles)
            centre_x, centre_y = digit_centre(polygon)
            tiles.append(tuple((round(x - centre_x, 9), round(y - centre_y, 9)) for x, y in polygon))
        tile_of.append(places[key])

    def along(axis: int) -> tuple["array[float]", float]:
        centres = [each[0][axis] - tiles[tile][0][axis] for each, tile in zip(polygons, tile_of, strict=True)]
        lows, highs = ([end(point[axis] for point in tile) for tile in tiles] for end in (min, max))
        low = min(map(add, centres, map(lows.__getitem__, tile_of)))
        high = max(map(add, centres, map(highs.__getitem__, tile_of)))
        return array("d", [centre - low for centre in centres]), high - low

    (xs, width), (ys, height) = along(0), along(1)
    return Placement(width, height, tiles, tile_of, xs, ys)


def digit_centre(polygon: Polygon) -> Point:
    """The centre of the largest circle inside. Where that can slide, as in a brick, the middle of its way."""
    sides = []
    for (x1, y1), (x2, y2) in pairwise(polygon + polygon[:1]):
        length = hypot(x2 - x1, y2 - y1)
        a, b = (y1 - y2) / length, (x2 - x1) / length
        sides.append((a, b, -a * x1 - b * y1))
    circles = []
    # The largest circle touches three sides, so its centre is equally far from them.
    for first, second, third in combinations(sides, 3):
        (a, b, c), (d, e, f) = ([p - q for p, q in zip(first, side, strict=True)] for side in (second, third))
        if abs(turn := a * e - b * d) > _TOLERANCE:
            x, y = (b * f - c * e) / turn, (c * d - a * f) / turn
            circles.append((min(i * x + j * y + k for i, j, k in sides), round(x, 9), round(y, 9)))
    largest = max(circles)[0]
    best = [(x, y) for radius, x, y in circles if radius > largest - _TOLERANCE]
    (x1, y1), (x2, y2) = min(best), max(best)
    return (x1 + x2) / 2, (y1 + y2) / 2
