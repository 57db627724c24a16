"""A grid's cells in columns and rows of text. Indents and edges follow the polygons where text can."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import isclose

from rich.text import Text

from demine.board.grid import Grid, cell_at

CELL_WIDTH = 4
BETWEEN_LAYERS = 2
NOT_TO_SHAPE = "Cells stand by their coordinates, not as they touch."

Face = Callable[[int], Text]
Part = tuple[range, range, range]
"""Some columns, rows and layers."""


def grid_lines(grid: Grid, face: Face, columns: int, part: Part | None = None) -> Iterator[Text]:
    """The cells' faces, three characters each, in as many panels as the terminal's width needs."""
    all_xs, ys, zs = part or (range(grid.width), range(grid.height), range(grid.depth))
    indents = _indents(grid, all_xs, ys)
    across = max((columns - _margin(grid) - CELL_WIDTH) // CELL_WIDTH, 1)
    count = -(-len(all_xs) // across)
    across = -(-len(all_xs) // count)
    panels = [
        list(_panel(grid, face, all_xs[left : left + across], ys, z, indents))
        for z in zs
        for left in range(0, len(all_xs), across)
    ]
    width = _margin(grid) + CELL_WIDTH * across + BETWEEN_LAYERS
    abreast = max(columns // width, 1) if count == 1 else 1
    for first in range(0, len(panels), abreast):
        yield Text()
        for *others, last in zip(*panels[first : first + abreast], strict=True):
            yield Text().join([*(other + " " * (width - len(other)) for other in others), last])
    if indents is None:
        yield Text()
        yield Text(NOT_TO_SHAPE, "dim")


def _margin(grid: Grid) -> int:
    return len(str(grid.height - 1)) + 1


def _panel(
    grid: Grid, face: Face, xs: range, ys: range, z: int, indents: dict[int, int] | None
) -> Iterator[Text]:
    margin = _margin(grid)
    if grid.depth > 1:
        yield Text(f"{' ' * margin} z={z}", "bold")
    yield Text(" " * margin + "".join(f"{x:>3} " for x in xs).rstrip(), "dim")
    for y in ys:
        line = Text.assemble((f"{y:>{margin - 1}} ", "dim"), " " * (indents or {}).get(y, 0))
        # What closes the cell before, and the room for the gaps since.
        closing = " "
        for x in xs:
            cell = cell_at(grid, x, y, z)
            if cell is None:
                closing += " " * CELL_WIDTH
                continue
            left, right = tuple("  " if indents is None else _edges(grid, cell))
            line.append(closing[:-1] + left, "dim").append(face(cell))
            closing = right
        yield line.append(closing.strip(), "dim")


def _indents(grid: Grid, xs: range, ys: range) -> dict[int, int] | None:
    """How many characters each row lies to the right. None unless the rows are level and evenly spaced."""
    pitches, firsts = [], {}
    for y in ys:
        polygons = {x: grid.polygon(cell) for x in xs if (cell := cell_at(grid, x, y)) is not None}
        spans = {
            x: [(min(axis), max(axis)) for axis in zip(*each, strict=True)] for x, each in polygons.items()
        }
        if len({round(end, 6) for _, heights in spans.values() for end in heights}) > 2:
            return None
        middles = [(x, sum(widths) / 2) for x, (widths, _) in spans.items()]
        pitches += [(far - near) / (after - before) for (before, near), (after, far) in pairwise(middles)]
        if middles:
            firsts[y] = middles[0]
    pitch = pitches[0] if pitches else 1
    if pitch <= 0 or not all(isclose(each, pitch) for each in pitches):
        return None
    shifts = {y: middle / pitch - x for y, (x, middle) in firsts.items()}
    least = min(shifts.values(), default=0)
    return {y: round((shift - least) * CELL_WIDTH) for y, shift in shifts.items()}


def _edges(grid: Grid, cell: int) -> str:
    """The characters to the left and right of a cell: slants for a triangle."""
    heights = [y for _, y in grid.polygon(cell)]
    return "  " if len(heights) > 3 else "/\\" if heights.count(min(heights)) == 1 else "\\/"
