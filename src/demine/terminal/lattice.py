"""Which grids characters can draw, judged from their polygons."""

from dataclasses import dataclass

from demine.board.grid import Grid, cell_at, spot_of
from demine.board.shapes import SHAPES
from demine.board.shapes.shape import Polygon
from demine.errors import InvalidBoardError

SAMPLE = 400
PLACES = 6


@dataclass(frozen=True)
class Lattice:
    """Rows of one tile, of which every other may lie half a tile across, or of triangles up and down."""

    grid: Grid
    shifts: tuple[int, int] = (0, 0)
    """How many half cells the even rows, and the odd ones, lie to the right."""
    upright: int | None = None
    """Among triangles, the parity of column plus row at which one points up."""

    @classmethod
    def of(cls, grid: Grid) -> "Lattice":
        if (lattice := cls.find(grid)) is None:
            raise InvalidBoardError(
                f"a terminal cannot draw this shape ({SHAPES[grid.shape].title}); "
                "play it in the browser, with demine play and no --terminal"
            )
        return lattice

    @classmethod
    def find(cls, grid: Grid) -> "Lattice | None":
        count = len(grid) // grid.depth
        outlines, uprights = set(), set()
        tops: dict[int, float] = {}
        lefts: dict[int, float] = {}
        for cell in {*range(min(count, SAMPLE)), *range(0, count, count // SAMPLE + 1)}:
            (x, y, _), corners = spot_of(grid, cell), grid.polygon(cell)
            left, top = min(across for across, _ in corners), min(down for _, down in corners)
            outline = _rounded(tuple((across - left, down - top) for across, down in corners))
            pitch, height = max(across for across, _ in outline), max(down for _, down in outline)
            if len(outline) == 3:
                points_up = sum(down == height for _, down in outline) == 2
                uprights.add((x + y + (not points_up)) % 2)
                outline = outline if points_up else _rounded(tuple((a, height - d) for a, d in outline))
                pitch /= 2
            outlines.add(outline)
            shift, top = round(left / pitch - x, 1), round(top, PLACES)
            if (tops.setdefault(y, top), lefts.setdefault(y % 2, shift)) != (top, shift):
                return None
        stagger = round(2 * (lefts[1] - lefts[0]), 1) if len(lefts) == 2 else 0
        if len(outlines) > 1 or len(uprights) > 1 or stagger not in ((0,) if uprights else (-1, 0, 1)):
            return None
        return cls(grid, (int(stagger < 0), int(stagger > 0)), min(uprights, default=None))

    @property
    def slanted(self) -> bool:
        return self.upright is not None

    @property
    def staggered(self) -> bool:
        return any(self.shifts)

    def points_up(self, column: int, row: int) -> bool:
        return (column + row) % 2 == self.upright

    def shade(self, column: int, row: int) -> int:
        """From 0 to 2, and never the same for two cells that share an edge."""
        return (2 * column + self.shifts[row % 2]) % 3 if self.staggered else (column + row) % 2

    def moved(self, cell: int, across: int, down: int, deeper: int = 0) -> int:
        """Where the cursor goes: over gaps, round a torus, and from a layer's side into the next."""
        grid = self.grid
        for _ in range(min(abs(across + down + deeper), max(grid.width * grid.depth, grid.height))):
            cell = self._next(cell, _sign(across), _sign(down), _sign(deeper))
        return cell

    def row_end(self, cell: int, is_last: bool) -> int:
        _, y, z = spot_of(self.grid, cell)
        columns = range(self.grid.width)[:: -1 if is_last else 1]
        return next(found for x in columns if (found := cell_at(self.grid, x, y, z)) is not None)

    def middle(self) -> int:
        grid = self.grid
        cell = cell_at(grid, grid.width // 2, grid.height // 2, grid.depth // 2)
        return len(grid) // 2 if cell is None else cell

    def _next(self, cell: int, across: int, down: int, deeper: int) -> int:
        grid = self.grid
        x, y, z = spot_of(grid, cell)
        for steps in range(1, max(grid.width, grid.height) + 1):
            column, row = x + steps * across, y + steps * down
            if SHAPES[grid.shape].wraps:
                column, row = column % grid.width, row % grid.height
            layers_on, column = divmod(column, grid.width)
            if (found := cell_at(grid, column, row, z + layers_on + deeper)) is not None:
                return found
        # Nothing lies straight ahead, but every cell of a mask must be within reach.
        for row in range(y + down, grid.height if down > 0 else -1, down) if down else ():
            for column in sorted(range(grid.width), key=lambda column: abs(column - x)):
                if (found := cell_at(grid, column, row, z)) is not None:
                    return found
        return cell


def _rounded(corners: Polygon) -> Polygon:
    return tuple(sorted((round(x, PLACES), round(y, PLACES)) for x, y in corners))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
