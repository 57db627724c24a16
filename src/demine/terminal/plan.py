"""Where each cell lies among the terminal's characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from demine.board.grid import cell_at, spot_of
from demine.terminal.lattice import Lattice

# The characters and lines that a cell takes, largest first.
SQUARE_SIZES = (7, 3), (5, 2), (4, 2), (3, 1), (2, 1)
STAGGERED_SIZES = (8, 3), (6, 2), (4, 2), (4, 1), (2, 1)
TRIANGLE_SIZES = (4, 3), (3, 2), (4, 1), (3, 1), (2, 1)
LAYER_GAP = 2


class Piece(NamedTuple):
    """One line of one spot. A triangle's left edge is the character before `x`."""

    x: int
    width: int
    cell: int | None
    column: int
    row: int
    line: int


@dataclass(frozen=True)
class Plan:
    lattice: Lattice
    cell_width: int
    cell_height: int
    across: int = 1
    """How many layers lie side by side."""

    @classmethod
    def fitting(cls, lattice: Lattice, width: int, height: int) -> "Plan":
        """The largest cells at which the whole board shows, or else the smallest."""
        sizes = TRIANGLE_SIZES if lattice.slanted else STAGGERED_SIZES if lattice.staggered else SQUARE_SIZES
        for size in sizes:
            most = max((width + LAYER_GAP) // (cls(lattice, *size).layer_width + LAYER_GAP), 1)
            bands = -(-lattice.grid.depth // most)
            plan = cls(lattice, *size, across=-(-lattice.grid.depth // bands))
            if plan.width <= width and plan.height <= height:
                break
        return plan

    @cached_property
    def layer_width(self) -> int:
        """Without a row of triangles' last edge, which can be spared: 40 of them then fit 80 characters."""
        lattice = self.lattice
        overhang = self.cell_height - 1 if lattice.slanted else lattice.staggered * self.cell_width // 2
        return lattice.grid.width * self.cell_width + overhang

    @cached_property
    def caption_height(self) -> int:
        return int(self.lattice.grid.depth > 1)

    @cached_property
    def layer_height(self) -> int:
        return self.caption_height + self.lattice.grid.height * self.cell_height

    @property
    def width(self) -> int:
        return self.across * (self.layer_width + LAYER_GAP) - LAYER_GAP

    @property
    def height(self) -> int:
        return -(-self.lattice.grid.depth // self.across) * self.layer_height

    def text_line(self, column: int, row: int) -> int:
        """The line of a cell that holds its number: a triangle's wider one."""
        if self.lattice.slanted and self.lattice.points_up(column, row):
            return self.cell_height // 2
        return (self.cell_height - 1) // 2

    def place(self, cell: int) -> tuple[int, int]:
        """The character in the middle of a cell."""
        column, row, layer = spot_of(self.lattice.grid, cell)
        band, across = divmod(layer, self.across)
        line = self.text_line(column, row)
        start, width = self._span(column, row, line)
        return (
            across * (self.layer_width + LAYER_GAP) + start + width // 2,
            band * self.layer_height + self.caption_height + row * self.cell_height + line,
        )

    def lines_of(self, cell: int) -> list[int]:
        """The lines that a cell takes, and that of its layer's caption."""
        _, row, layer = spot_of(self.lattice.grid, cell)
        caption = layer // self.across * self.layer_height
        top = caption + self.caption_height + row * self.cell_height
        return [caption] * self.caption_height + list(range(top, top + self.cell_height))

    def cell_under(self, x: int, y: int) -> int | None:
        """None on the line between two triangles too, where a click could mean either."""
        cells = (piece.cell for piece in self.pieces(y, x, x + 1) if 0 <= x - piece.x < piece.width)
        return next((cell for cell in cells if cell is not None), None)

    def captions(self, y: int) -> list[tuple[int, int]]:
        """Each layer whose caption is on this line, after the character at which it starts."""
        return list(self._layers(y)) if self.caption_height and y % self.layer_height == 0 else []

    def pieces(self, y: int, left: int, right: int) -> Iterator[Piece]:
        """The spots between two characters of a line, a few more, and one past the end of each row."""
        row, line = divmod(y % self.layer_height - self.caption_height, self.cell_height)
        if row < 0:
            return
        for origin, layer in self._layers(y):
            first = max((left - origin) // self.cell_width - 1, 0)
            last = min((right - origin) // self.cell_width + 1, self.lattice.grid.width)
            for column in range(first, last + 1):
                start, width = self._span(column, row, line)
                yield Piece(
                    origin + start, width, cell_at(self.lattice.grid, column, row, layer), column, row, line
                )

    def _layers(self, y: int) -> Iterator[tuple[int, int]]:
        first = y // self.layer_height * self.across
        for layer in range(first, min(first + self.across, self.lattice.grid.depth)) if y >= 0 else ():
            yield (layer - first) * (self.layer_width + LAYER_GAP), layer

    def _span(self, column: int, row: int, line: int) -> tuple[int, int]:
        start = column * self.cell_width
        if not self.lattice.slanted:
            return start + self.lattice.shifts[row % 2] * self.cell_width // 2, self.cell_width
        left, right = line, self.cell_height - 1 - line
        if self.lattice.points_up(column, row):
            left, right = right, left
        return start + left + 1, self.cell_width + right - left - 1
