"""Every layout that fits, each as the bits of one number, where few cells are unknown."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.solver.diagram import Diagram
from demine.solver.knowledge import UNKNOWN, Knowledge
from demine.solver.layouts import next_with_as_many_bits, onward_counts
from demine.solver.odds import Odds

MOST_CELLS: Final = 61


class Masks:
    """Bit n of a layout says that `cells[n]` is a mine. The odds are exact, and hold no certain cell."""

    def __init__(self, knowledge: Knowledge, odds: Odds) -> None:
        assert knowledge.unknown_count <= MOST_CELLS
        # A box's cells have neighbouring bits, so that its fillings are plain runs of numbers.
        self.cells = vec[i64]()
        self.diagrams = vec[Diagram]()
        for frontier in odds.frontiers:
            assert frontier.diagram is not None
            self.diagrams = append(self.diagrams, frontier.diagram)
            for box in frontier.diagram.boxes:
                for cell in box.cells:
                    self.cells = append(self.cells, cell)
        self.outside: Final = odds.outside
        for cell in odds.outside_cells(knowledge):
            self.cells = append(self.cells, cell)
        onward = onward_counts(self.diagrams, self.outside)
        self.onward: Final = vec[vec[i64]]([vec[i64](counts) for counts in onward])
        self.layouts = vec[i64]()
        self._fill(0, 0, 0, 0, knowledge.mines_left, 0)

    def bit_of(self, cell: i64) -> i64:
        """0 for a cell that is settled."""
        for place in range(len(self.cells)):
            if self.cells[place] == cell:
                return 1 << place
        return 0

    def repeat_by_runs(self, knowledge: Knowledge, run: list[int], most: i64) -> bool:
        """List a layout once more for each of the run's first cells that it mines. False if over `most`."""
        bits = vec[i64]([self.bit_of(cell) if knowledge.state[cell] == UNKNOWN else 0 for cell in run])
        repeated = vec[i64]()
        for layout in self.layouts:
            repeated = append(repeated, layout)
            for bit in bits:
                if layout & bit != bit:
                    break
                repeated = append(repeated, layout)
            if len(repeated) > most:
                return False
        self.layouts = repeated
        return True

    def _fill(self, place: i64, layer: i64, node: i64, shift: i64, mines: i64, layout: i64) -> None:
        """List every way to go on from a node of a diagram. No dead end is followed."""
        if place == len(self.diagrams):
            picks = (1 << mines) - 1
            while picks < 1 << self.outside:
                self.layouts = append(self.layouts, layout | picks << shift)
                picks = next_with_as_many_bits(picks) if picks else 1 << self.outside
            return
        diagram = self.diagrams[place]
        if layer == len(diagram.boxes):
            self._fill(place + 1, 0, 0, shift, mines, layout)
            return
        size = len(diagram.boxes[layer].cells)
        for edge in range(diagram.first_edge[layer], diagram.first_edge[layer + 1]):
            left, target = mines - diagram.mines[edge], diagram.target[edge]
            if diagram.source[edge] == node and left >= 0 and self.onward[place][target] >> left & 1:
                picks = (1 << diagram.mines[edge]) - 1
                while picks < 1 << size:
                    self._fill(place, layer + 1, target, shift + size, left, layout | picks << shift)
                    picks = next_with_as_many_bits(picks) if picks else 1 << size
