"""Where a grid's cells lie in a picture, worked out from its polygons alone."""

from array import array
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from demine.board.grid import Grid
from demine.board.shapes import Polygon

MARGIN = 0.22
CELL_PIXELS = 40
LONGEST_SIDE = 4096
# With fewer pixels to the unit, a cell is only a colour.
SMALLEST_LEGIBLE = 8


@dataclass(frozen=True)
class Plan:
    """Lengths are in the polygons' units, from the picture's top left corner."""

    width: float
    height: float
    tiles: list[Polygon]
    """Each distinct outline, about its centre."""
    tile_of: "array[int]"
    xs: "array[float]"
    ys: "array[float]"

    def scale(self, cell_pixels: float = CELL_PIXELS) -> float:
        """Pixels to the unit: as asked, or fewer where the picture would grow too large."""
        return min(cell_pixels, LONGEST_SIDE / max(self.width, self.height))

    def size(self, scale: float) -> tuple[int, int]:
        return ceil(self.width * scale - 1e-6), ceil(self.height * scale - 1e-6)


@lru_cache(maxsize=2)
def plan_of(grid: Grid) -> Plan:
    tiles: dict[tuple[int, ...], int] = {}
    outlines: list[Polygon] = []
    tile_of, xs, ys = array("I"), array("d"), array("d")
    for cell in range(len(grid)):
        polygon = grid.polygon(cell)
        across, down = zip(*polygon, strict=True)
        x, y = sum(across) / len(polygon), sum(down) / len(polygon)
        key = tuple([round(1000 * (a - x)) for a in across] + [round(1000 * (b - y)) for b in down])
        if key not in tiles:
            tiles[key] = len(outlines)
            outlines.append(tuple((a - x, b - y) for a, b in polygon))
        tile_of.append(tiles[key])
        xs.append(x)
        ys.append(y)

    def shifted(centres: "array[float]", axis: int) -> tuple["array[float]", float]:
        lows, highs = ([end(point[axis] for point in tile) for tile in outlines] for end in (min, max))
        low = min(centre + lows[tile] for centre, tile in zip(centres, tile_of, strict=True)) - MARGIN
        high = max(centre + highs[tile] for centre, tile in zip(centres, tile_of, strict=True)) + MARGIN
        return array("d", (centre - low for centre in centres)), high - low

    (xs, width), (ys, height) = shifted(xs, 0), shifted(ys, 1)
    return Plan(width, height, outlines, tile_of, xs, ys)
