"""The chance of winning after a click, searched as deep as each line is likely, with fitted leaves."""

from math import exp
from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64, mypyc_attr

from demine.players.candidates import frontier_candidates, outside_candidates
from demine.players.features import Features
from demine.players.lookahead import NEGLIGIBLE_CHANCE, ROUNDING
from demine.players.outlook import Outlook
from demine.players.ranking import Ranking
from demine.players.valuation import Valuation
from demine.solver.budget import Budget
from demine.solver.endgame import Endgame, OutOfBudgetError
from demine.solver.layouts import list_layouts
from demine.solver.odds import Odds
from demine.solver.signals import check_signals
from demine.solver.solver import Solver

# With more free cells than this, another click says little that the fitted value does not.
MOST_FREE_CELLS: Final = 3
# A position that needs a guess costs more to search, so it must be this many times as likely.
GUESS_COST: Final = 2.0
# Each further click counts as this much less likely, which ends lines that never branch.
FADING: Final = 0.803
# The numbers not yet tried are hardly ever worth this many times what a guess needs on average to lead.
BEST_CASE: Final = 1.15
OUTSIDE_CUT: Final = 0.9
# Guesses within these shares of the best are tried, by their prospect, and searched further, by their value.
PROSPECT_MARGIN: Final = 0.07
VALUE_MARGIN: Final = 0.01
# After the first click, the highest numbers are not tried once they are, together, rarer than this.
RARE: Final = 0.0201
# A position is solved exactly if it has at most this many layouts for each time that it is likely enough.
EXACT_LAYOUTS_BY_CHANCE: Final = 60.1
EXACT_STEPS_A_LAYOUT: Final = 1_000
# A least chance that no line reaches.
NO_SEARCH: Final = 2.0
KEY_MASK: Final = (1 << 61) - 1
MOST_NODES: Final = 200_000


@mypyc_attr(acyclic=True)
class _Node:
    """A position that some clicks lead to, in whatever order."""

    def __init__(self, outlook: Outlook, value: float) -> None:
        self.log_layouts: Final = outlook.odds.log_layouts
        self.free_cells: Final = len(outlook.free)
        self.value = value
        # The least chance to which `value` was searched.
        self.searched_to = NO_SEARCH
        # What is tried next: one free cell, or a few guesses.
        self.clicks = vec[i64]()
        self.safeties = vec[float]()


class ValueSearch:
    """A search from the solver's present position, which tries `breadth` guesses wherever it must guess.

    It remembers the positions that it has met, so searching a click again, but deeper, repeats little work.
    Those with at most `exact_layouts` layouts may be solved exactly.
    """

    def __init__(
        self, solver: Solver, features: Features, valuation: Valuation, breadth: i64, exact_layouts: i64 = 0
    ) -> None:
        self.solver: Final = solver
        self.features: Final = features
        self.valuation: Final = valuation
        self.breadth: Final = breadth
        self.exact_layouts: Final = exact_layouts
        self.since: Final = solver.knowledge.moment()
        self.nodes: Final[dict[int, _Node | None]] = {}

    def after(self, odds: Odds, cell: i64, safety: float, least_chance: float, to_beat: float) -> float:
        """Outcomes at least as likely as `least_chance` are searched further.

        A dead guess is worth 0, and so is one that has fallen too far behind `to_beat`.
        """
        knowledge = self.solver.knowledge
        key: i64 = 0
        for entry in knowledge.trail[self.since :]:
            key = _key_after(key, entry + len(knowledge.state), knowledge.need[max(entry, ~entry)])
        return self._after(key, odds, cell, safety, least_chance, to_beat, NEGLIGIBLE_CHANCE)

    def estimate(self, outlook: Outlook) -> float:
        self.features.describe(self.solver.knowledge, outlook)
        return self.valuation.win_chance(self.features.values)

    def _after(
        self, key: i64, odds: Odds, cell: i64, safety: float, least_chance: float, to_beat: float, rare: float
    ) -> float:
        """The highest numbers count as much as the last one tried once they are, together, this `rare`."""
        knowledge = self.solver.knowledge
        lowest = knowledge.mines_around(cell)
        total = value = 0.0
        chance_left = safety
        for number in range(lowest, lowest + knowledge.unknown_around[cell] + 1):
            next_key = _key_after(key, cell, number)
            node = self._node(next_key, odds, cell, number)
            if node is None:
                continue
            chance = exp(node.log_layouts - odds.log_layouts)
            if safety < 1.0 and chance > safety - ROUNDING:
                return 0.0
            if chance >= least_chance:
                self._deepen(node, next_key, odds, cell, number, least_chance / chance)
            value = node.value
            total += chance * value
            chance_left -= chance
            if chance_left < rare:
                break
            if total + chance_left * BEST_CASE * to_beat / safety < to_beat:
                return 0.0
        return total + chance_left * value

    def _node(self, key: i64, odds: Odds, cell: i64, number: i64) -> _Node | None:
        """None if the cell cannot show that number."""
        boxed_key = int(key)
        if boxed_key in self.nodes:
            return self.nodes[boxed_key]
        knowledge = self.solver.knowledge
        node: _Node | None = None
        moment = knowledge.moment()
        after = self.solver.suppose(odds, cell, number)
        if after is not None and after.exact:
            outlook = Outlook(knowledge, after, self.since)
            node = _Node(outlook, self.estimate(outlook))
        knowledge.return_to(moment)
        if len(self.nodes) == MOST_NODES:
            self.nodes.clear()
        self.nodes[boxed_key] = node
        return node

    def _deepen(self, node: _Node, key: i64, odds: Odds, cell: i64, number: i64, least_chance: float) -> None:
        """Search on from the position that comes of `cell` showing `number`."""
        knowledge, free = self.solver.knowledge, node.free_cells
        if node.searched_to <= least_chance * (1.0 + ROUNDING):
            return
        most_layouts = min(EXACT_LAYOUTS_BY_CHANCE / least_chance, float(self.exact_layouts) + 0.5)
        is_small = exp(min(node.log_layouts, 99.0)) < most_layouts
        if not is_small and (free > MOST_FREE_CELLS or (not free and least_chance * GUESS_COST > 1.0)):
            return
        node.searched_to = least_chance
        moment = knowledge.moment()
        # Counting again is quicker than keeping every position's diagrams.
        after = self.solver.suppose(odds, cell, number)
        if after is None or not after.exact:
            knowledge.return_to(moment)
            return
        outlook = Outlook(knowledge, after, self.since)
        if not knowledge.unknown_count or (is_small and self._solve(node, outlook)):
            node.searched_to = 0.0
        else:
            if not len(node.clicks):
                self._list_clicks(node, outlook)
            value = self._best_click(node, key, after, least_chance / FADING)
            node.value = value or node.value
        knowledge.return_to(moment)

    def _solve(self, node: _Node, outlook: Outlook) -> bool:
        """Give a position its exact value, unless the steps run out."""
        knowledge = self.solver.knowledge
        odds = self.solver.recount(outlook.odds, knowledge.moment())
        if odds is None or not odds.exact:
            return False
        layouts = list_layouts(odds.frontiers, odds.outside_cells(knowledge), knowledge.mines_left)
        try:
            wins = Endgame(
                knowledge, layouts, outlook.free, Budget(EXACT_STEPS_A_LAYOUT * layouts.count)
            ).solve()[1]
        except OutOfBudgetError:
            return False
        node.value = float(wins) / float(layouts.count)
        return True

    def _list_clicks(self, node: _Node, outlook: Outlook) -> None:
        knowledge, features = self.solver.knowledge, self.features
        if len(outlook.free):
            # Every free cell gets opened in the end, so there is no choice to make among them.
            cell = outlook.free[0]
            if len(outlook.free) > 1:
                features.cells.read(knowledge, outlook)
                cell = features.likeliest_to_tell(knowledge, outlook.free)
            node.clicks, node.safeties = vec[i64]([cell]), vec[float]([1.0])
            return
        check_signals()
        features.describe(knowledge, outlook)
        odds, risks = outlook.odds, features.cells.risks
        cells = frontier_candidates(knowledge, odds)
        if odds.outside and 1.0 - odds.outside_risk > OUTSIDE_CUT * outlook.best + ROUNDING:
            cells = extend(cells, outside_candidates(knowledge, odds, risks, self.breadth))
        ranking = Ranking(self.breadth)
        for cell in cells:
            ranking.offer(cell, features.prospect(knowledge, cell))
        ranking.keep_within(PROSPECT_MARGIN)
        node.clicks = ranking.cells
        node.safeties = vec[float]([1.0 - risks[cell] for cell in ranking.cells])

    def _best_click(self, node: _Node, key: i64, odds: Odds, least_chance: float) -> float:
        """The value after the best click, or 0 if none could be tried."""
        clicks, safeties = node.clicks, node.safeties
        if len(clicks) == 1:
            return self._after(key, odds, clicks[0], safeties[0], least_chance, 0.0, RARE)
        values = vec[float]([0.0] * len(clicks))
        best = 0.0
        for place in range(len(clicks)):
            values[place] = self._after(key, odds, clicks[place], safeties[place], NO_SEARCH, best, RARE)
            best = max(best, values[place])
        to_reach, best = best * (1.0 - VALUE_MARGIN), 0.0
        for place in range(len(clicks)):
            if values[place] > to_reach:
                values[place] = self._after(
                    key, odds, clicks[place], safeties[place], least_chance, 0.0, RARE
                )
            best = max(best, values[place])
        return best


def _key_after(key: i64, cell: i64, number: i64) -> i64:
    """A position's key is a sum over its clicks, each stirred into 61 bits."""
    low = _stirred(_stirred(cell) + number)
    return key + (_stirred(low + cell) << 30 ^ low) & KEY_MASK


def _stirred(word: i64) -> i64:
    word = (word + 1 & 0x7FFFFFFF) * 0x9E3779B1 & 0x7FFFFFFF
    word = (word ^ word >> 15) * 0x85EBCA6B & 0x7FFFFFFF
    return word ^ word >> 13
