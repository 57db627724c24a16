"""Where a grid's cells lie in a picture, worked out from its polygons alone."""

from array import array
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from demine.board.grid import Grid
from demine.board.placement import Placement, placement_of

MARGIN = 0.22
CELL_PIXELS = 40
LONGEST_SIDE = 4096
# With fewer pixels to the unit, a cell is only a colour.
SMALLEST_LEGIBLE = 8


@dataclass(frozen=True)
class Plan(Placement):
    """A placement within margins."""

    def scale(self, cell_pixels: float = CELL_PIXELS) -> float:
        """Pixels to the unit: as asked, or fewer where the picture would grow too large."""
        return min(cell_pixels, LONGEST_SIDE / max(self.width, self.height))

    def size(self, scale: float) -> tuple[int, int]:
        return ceil(self.width * scale - 1e-6), ceil(self.height * scale - 1e-6)


@lru_cache(maxsize=2)
def plan_of(grid: Grid) -> Plan:
    placed = placement_of(grid)
    xs, ys = (array("d", [centre + MARGIN for centre in centres]) for centres in (placed.xs, placed.ys))
    return Plan(placed.width + 2 * MARGIN, placed.height + 2 * MARGIN, placed.tiles, placed.tile_of, xs, ys)
