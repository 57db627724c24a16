"""The chance of winning after a click, searched as deep as each line is likely, with fitted leaves."""

from typing import Final

from librt.vecs import extend
from mypy_extensions import i64

from demine.players.candidates import frontier_candidates, outside_candidates
from demine.players.features import Features
from demine.players.lookahead import Outcomes
from demine.players.outlook import Outlook
from demine.players.ranking import Ranking
from demine.players.valuation import Valuation
from demine.solver.odds import Odds
from demine.solver.signals import check_signals
from demine.solver.solver import Solver

# With more free cells than this, another click says little that the fitted value does not.
MOST_FREE_CELLS: Final = 3
# Each further click counts as this much less likely, which ends lines that never branch.
FADING: Final = 0.8
# The numbers not yet tried are hardly ever worth more than this many times the best guess so far.
BEST_CASE: Final = 1.4
OUTSIDE_CUT: Final = 0.9
# How much of a guess's promise, beside its safety, decides whether it is tried.
PROMISE_WEIGHT: Final = 0.2


class ValueSearch:
    """A search from the solver's present position, which tries `breadth` guesses wherever it must guess."""

    def __init__(self, solver: Solver, features: Features, valuation: Valuation, breadth: i64) -> None:
        self.solver: Final = solver
        self.features: Final = features
        self.valuation: Final = valuation
        self.breadth: Final = breadth
        self.since: Final = solver.knowledge.moment()

    def after(self, odds: Odds, cell: i64, safety: float, least_chance: float, to_beat: float) -> float:
        """Outcomes at least as likely as `least_chance` are searched further.

        A dead guess is worth 0, and so is one that has fallen too far behind `to_beat`.
        """
        outcomes = Outcomes(self.solver, odds, cell, safety, self.since)
        total = value = 0.0
        while (outlook := outcomes.next_likely()) is not None:
            if safety < 1.0 and outcomes.is_dead():
                break
            value = self.estimate(outlook)
            if outcomes.chance >= least_chance and len(outlook.free) <= MOST_FREE_CELLS:
                value = self._best_next(outlook, least_chance / (FADING * outcomes.chance)) or value
            total += outcomes.chance * value
            if total + outcomes.chance_left * BEST_CASE * to_beat < to_beat:
                break
        outcomes.stop()
        return total + outcomes.chance_left * value if outlook is None else 0.0

    def estimate(self, outlook: Outlook) -> float:
        if not self.solver.knowledge.unknown_count:
            return 1.0
        self.features.describe(self.solver.knowledge, outlook)
        return self.valuation.win_chance(self.features.values)

    def _best_next(self, outlook: Outlook, least_chance: float) -> float:
        """The value after the best click in the position just estimated, or 0 if none could be tried."""
        knowledge, odds = self.solver.knowledge, outlook.odds
        if len(outlook.free):
            # Every free cell gets opened in the end, so there is no choice to make among them.
            first = Ranking(1)
            for cell in outlook.free:
                first.offer(cell, self.features.promise(knowledge, cell))
            return self.after(odds, first.best(), 1.0, least_chance, 0.0)
        check_signals()
        risks = odds.by_cell(knowledge)
        cells = frontier_candidates(knowledge, odds)
        if odds.outside and 1.0 - odds.outside_risk > OUTSIDE_CUT * outlook.best:
            cells = extend(cells, outside_candidates(knowledge, odds, risks, self.breadth))
        ranking = Ranking(self.breadth)
        for cell in cells:
            doubt = 1.0 - self.features.promise(knowledge, cell)
            ranking.offer(cell, (1.0 - risks[cell]) * (1.0 - PROMISE_WEIGHT * doubt))
        best = 0.0
        for cell in ranking.cells:
            best = max(best, self.after(odds, cell, 1.0 - risks[cell], least_chance, best))
        return best
