"""Frontiers: groups of clues, linked by their unknown cells, that meet only through the mine total."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from demine.solver.boxes import Box, narrow_order
from demine.solver.budget import Budget
from demine.solver.diagram import KEY_BITS, Diagram, build_diagram
from demine.solver.knowledge import UNKNOWN, Knowledge
from demine.solver.paths import Paths
from demine.solver.tally import Tally

# Up to this many boxes, any order will do.
FEW_BOXES: Final = 8
# Steps that every frontier may take for each of its boxes, whatever is left of the budget.
STEPS_PER_BOX: Final = 24
# A float holds 2^n up to here, so whole counts cannot overflow.
MOST_CELLS_FOR_WHOLE_COUNTS: Final = 900
EVERY_CLUE: Final = 1 << 40


@mypyc_attr(acyclic=True)
class Frontier:
    """Clues (as cells), what each needs, and their boxes, which name the clues by their place here."""

    def __init__(self, knowledge: Knowledge, clues: vec[i64], boxes: vec[Box], size: i64) -> None:
        self.clues: Final = clues
        self.needs: Final = vec[i64]([knowledge.need[clue] for clue in clues])
        self.rooms: Final = vec[i64]([knowledge.unknown_around[clue] for clue in clues])
        self.size: Final = size
        # The clue that was found last lies at one end.
        many = len(boxes) > FEW_BOXES
        self.boxes: Final = narrow_order(boxes, len(clues), len(clues) - 1, 2 * KEY_BITS) if many else boxes
        self.diagram: Diagram | None = None
        self.paths: Paths | None = None
        self.tally = Tally(0, vec[float]())
        self.was_seen = False

    def count(self, budget: Budget) -> None:
        """Build the diagram and, where whole counts fit, add up its paths. What is too costly stays None."""
        budget.grant(STEPS_PER_BOX * len(self.boxes))
        diagram = self.diagram = build_diagram(self.boxes, self.needs, self.rooms, budget)
        if diagram is not None and diagram.has_path() and self.size <= MOST_CELLS_FOR_WHOLE_COUNTS:
            paths = Paths(diagram, diagram.ways, diagram.mines)
            if paths.add_up(budget):
                self.paths = paths
                self.tally = paths.tally()

    def unseen_certainties(self) -> vec[float]:
        """The first time, each box's risk with no regard to the mine total. After that, nothing."""
        if self.was_seen or self.paths is None:
            return vec[float]()
        self.was_seen = True
        return self.paths.risks(vec[float]([1.0] * len(self.tally.ways)))

    def is_impossible(self) -> bool:
        return self.diagram is not None and not self.diagram.has_path()

    def is_all_unknown(self, knowledge: Knowledge) -> bool:
        for place in range(len(self.clues)):
            if knowledge.unknown_around[self.clues[place]] != self.rooms[place]:
                return False
        return True


class Surveyor:
    """Finds the frontiers of a body of knowledge as it changes."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge: Final = knowledge
        # Marks only rise, so nothing needs clearing. A clue's is its frontier's base plus its place there.
        self.mark: Final = vec[i64]([0] * len(knowledge.state))
        self.base: i64 = 1

    def survey(self, earlier: vec[Frontier], moment: i64, budget: Budget) -> vec[Frontier]:
        """The frontiers now, given those at an earlier moment. Only the ones that changed are counted."""
        knowledge, start = self.knowledge, self.base
        found = vec[Frontier](capacity=len(earlier) + 2)
        for place in range(moment, len(knowledge.trail)):
            if knowledge.trail[place] < 0:
                found = self._add(found, ~knowledge.trail[place], start, budget)
        for frontier in earlier:
            if self.mark[frontier.clues[0]] < start and frontier.is_all_unknown(knowledge):
                found = append(found, frontier)
            else:
                for clue in frontier.clues:
                    found = self._add(found, clue, start, budget)
        return found

    def _add(self, found: vec[Frontier], clue: i64, start: i64, budget: Budget) -> vec[Frontier]:
        if self.mark[clue] >= start or not self.knowledge.unknown_around[clue]:
            return found
        frontier = self.grow(clue, EVERY_CLUE)
        frontier.count(budget)
        return append(found, frontier)

    def grow(self, first: i64, most_clues: i64) -> Frontier:
        """The frontier of a clue, or the part of it that lies nearest."""
        knowledge, mark, base = self.knowledge, self.mark, self.base
        clues = vec[i64]([first], capacity=16)
        boxes = vec[Box](capacity=16)
        mark[first] = base
        size: i64 = 0
        place: i64 = 0
        while place < len(clues):
            clue, first_box = clues[place], len(boxes)
            place += 1
            for step in knowledge.steps[clue]:
                cell = clue + step
                if knowledge.state[cell] != UNKNOWN or mark[cell] >= base:
                    continue
                mark[cell] = base
                size += 1
                touched = vec[i64](capacity=4)
                for onward in knowledge.steps[cell]:
                    other = cell + onward
                    if knowledge.is_clue(other):
                        if mark[other] < base:
                            if len(clues) == most_clues:
                                continue
                            mark[other] = base + len(clues)
                            clues = append(clues, other)
                        touched = append(touched, mark[other] - base)
                boxes = _put_in_box(boxes, first_box, cell, touched)
        self.base += len(clues)
        return Frontier(knowledge, clues, boxes, size)


def _put_in_box(boxes: vec[Box], first_box: i64, cell: i64, touched: vec[i64]) -> vec[Box]:
    """The cells of a box are all found from the same clue, so only the boxes from `first_box` can match."""
    for place in range(first_box, len(boxes)):
        box = boxes[place]
        if box.touches_exactly(touched):
            box.cells = append(box.cells, cell)
            return boxes
    return append(boxes, Box(cell, touched))
