"""Listing every layout that fits, when there are few."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, u8

from demine.solver.diagram import Diagram
from demine.solver.frontier import Frontier


class Layouts:
    """`mined[n][layout]` is 1 where that layout has a mine on `cells[n]`."""

    def __init__(self, cells: vec[i64], mined: vec[vec[u8]], count: i64) -> None:
        self.cells: Final = cells
        self.mined: Final = mined
        self.count: Final = count
        # How many times each layout is listed. Empty when every one is listed once.
        self.copies = vec[i64]()

    def repeated(self, weights: list[int]) -> "Layouts":
        """Each layout listed as many times as its weight, for layouts that are not equally likely."""
        origins = vec[i64]([layout for layout in range(len(weights)) for _ in range(weights[layout])])
        mined = vec[vec[u8]]()
        for column in self.mined:
            mined = append(mined, vec[u8]([column[origin] for origin in origins]))
        layouts = Layouts(self.cells, mined, len(origins))
        layouts.copies = vec[i64]([weights[origin] for origin in origins])
        return layouts


class _Partials:
    """Layouts filled in up to some group of cells. Each extends a parent by the mines in its `picks` bits."""

    def __init__(self, cells: vec[i64]) -> None:
        self.cells: Final = cells
        self.parents = vec[i64]()
        self.picks = vec[i64]()
        self.nodes = vec[i64]()
        self.mines_left = vec[i64]()

    def add(self, parent: i64, picks: i64, node: i64, mines_left: i64) -> None:
        self.parents = append(self.parents, parent)
        self.picks = append(self.picks, picks)
        self.nodes = append(self.nodes, node)
        self.mines_left = append(self.mines_left, mines_left)


def list_layouts(frontiers: vec[Frontier], outside: vec[i64], mines: i64) -> Layouts:
    """Every way to put this many mines on counted frontiers and outside cells. No dead end is followed."""
    diagrams = vec[Diagram]()
    for frontier in frontiers:
        assert frontier.diagram is not None
        diagrams = append(diagrams, frontier.diagram)
    onward = onward_counts(diagrams, len(outside))
    stages = [_Partials(vec[i64]())]
    stages[0].add(0, 0, 0, mines)
    for place in range(len(diagrams)):
        for layer in range(len(diagrams[place].boxes)):
            stages.append(_fill_box(stages[-1], diagrams[place], layer, onward[place]))
    for place in range(len(outside)):
        stages.append(_fill_outside(stages[-1], outside[place], len(outside) - place - 1))
    return _trace_back(stages)


def onward_counts(diagrams: vec[Diagram], outside: int) -> list[list[int]]:
    """For each node, bit n says that n mines can be placed from there to the end of the last group."""
    following = (1 << outside + 1) - 1
    onward: list[list[int]] = []
    for place in range(len(diagrams) - 1, -1, -1):
        diagram = diagrams[place]
        counts = [0] * diagram.node_count()
        counts[-1] = following
        for edge in range(len(diagram.mines) - 1, -1, -1):
            counts[diagram.source[edge]] |= counts[diagram.target[edge]] << int(diagram.mines[edge])
        following = counts[0]
        onward.append(counts)
    return onward[::-1]


def _fill_box(before: _Partials, diagram: Diagram, layer: i64, onward: list[int]) -> _Partials:
    after = _Partials(diagram.boxes[layer].cells)
    for parent in range(len(before.nodes)):
        node = before.nodes[parent] if layer else 0
        for edge in range(diagram.first_edge[layer], diagram.first_edge[layer + 1]):
            if diagram.source[edge] != node:
                continue
            left = before.mines_left[parent] - diagram.mines[edge]
            if left >= 0 and onward[diagram.target[edge]] >> int(left) & 1:
                picks = (1 << diagram.mines[edge]) - 1
                while picks < 1 << len(after.cells):
                    after.add(parent, picks, diagram.target[edge], left)
                    picks = next_with_as_many_bits(picks) if picks else 1 << len(after.cells)
    return after


def next_with_as_many_bits(bits: i64) -> i64:
    lowest = bits & -bits
    carried = bits + lowest
    return carried | ((bits ^ carried) >> 2) // lowest


def _fill_outside(before: _Partials, cell: i64, cells_after: i64) -> _Partials:
    after = _Partials(vec[i64]([cell]))
    for parent in range(len(before.nodes)):
        left = before.mines_left[parent]
        if left <= cells_after:
            after.add(parent, 0, 0, left)
        if left:
            after.add(parent, 1, 0, left - 1)
    return after


def _trace_back(stages: list[_Partials]) -> Layouts:
    count = len(stages[-1].nodes)
    ancestors = vec[i64]([layout for layout in range(count)])  # noqa: C416 - list() would box every entry
    cells, mined = vec[i64](), vec[vec[u8]]()
    for stage in reversed(stages):
        for place in range(len(stage.cells)):
            cells = append(cells, stage.cells[place])
            mined = append(mined, vec[u8]([u8(stage.picks[ancestor] >> place & 1) for ancestor in ancestors]))
        for layout in range(count):
            ancestors[layout] = stage.parents[ancestors[layout]]
    return Layouts(cells, mined, count)
