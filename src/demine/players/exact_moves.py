"""Moves found by searching to the end: of the whole board, or of a region sealed off from the rest."""

from math import log

from librt.vecs import vec
from mypy_extensions import i64

from demine.solver.budget import Budget
from demine.solver.endgame import Endgame, OutOfBudgetError
from demine.solver.frontier import Frontier
from demine.solver.knowledge import NOWHERE, UNKNOWN, Knowledge
from demine.solver.layouts import Layouts, list_layouts
from demine.solver.odds import Odds


class ExactMoves:
    def __init__(self, most_layouts: i64, steps: i64) -> None:
        self.most_layouts = most_layouts
        self.steps = steps
        # The chance of getting through whatever the last search covered.
        self.win_chance = 0.0

    def for_board(self, knowledge: Knowledge, odds: Odds) -> i64:
        if odds.log_layouts > log(float(self.most_layouts) + 0.5):
            return NOWHERE
        outside = odds.outside_cells(knowledge)
        return self._search(knowledge, list_layouts(odds.frontiers, outside, knowledge.mines_left))

    def for_sealed_region(self, knowledge: Knowledge, odds: Odds) -> i64:
        """A region with a fixed mine count and no unknown cell beside it can learn nothing by waiting."""
        best: i64 = NOWHERE
        for frontier in odds.frontiers:
            tally = frontier.tally
            is_small = len(tally.ways) == 1 and tally.ways[0] <= float(self.most_layouts)
            if is_small and is_enclosed(knowledge, frontier):
                layouts = list_layouts(vec[Frontier]([frontier]), vec[i64](), tally.fewest)
                cell = self._search(knowledge, layouts)
                if cell != NOWHERE and (best == NOWHERE or cell < best):
                    best = cell
        return best

    def _search(self, knowledge: Knowledge, layouts: Layouts) -> i64:
        try:
            cell, wins = Endgame(knowledge, layouts, vec[i64](), Budget(self.steps)).solve()
        except OutOfBudgetError:
            return NOWHERE
        self.win_chance = float(wins) / float(layouts.count)
        return cell


def is_enclosed(knowledge: Knowledge, frontier: Frontier) -> bool:
    cells = vec[i64]([cell for box in frontier.boxes for cell in box.cells])
    for cell in cells:
        for step in knowledge.steps[cell]:
            if knowledge.state[cell + step] == UNKNOWN and cell + step not in cells:
                return False
    return True
