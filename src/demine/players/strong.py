"""`strong`: exact where that is affordable, and otherwise two clicks ahead.

The techniques are those that David N. Hill describes for JSMinesweeper.
"""

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from demine.board.board import Board
from demine.players.candidates import frontier_candidates, outside_candidates
from demine.players.exact_moves import ExactMoves
from demine.players.fifty_fifty import LongTermRisk, even_chain
from demine.players.lookahead import Outcomes
from demine.players.ranking import Ranking
from demine.players.safest import safest_cell
from demine.players.strategy import Strategy, allows_trials
from demine.players.swaps import Swaps
from demine.solver.knowledge import NOWHERE, Knowledge
from demine.solver.odds import Odds
from demine.solver.signals import check_signals
from demine.solver.solver import Solver

ENDGAME_LAYOUTS: Final = 600
ENDGAME_STEPS: Final = 2_000_000
# Candidates have at least this share of the best safety.
SAFETY_CUT: Final = 0.85
OUTSIDE_CUT: Final = 0.9
MOST_CANDIDATES: Final = 24
MOST_NEAR_OUTSIDE: Final = 12
# What leaving a safe cell is worth, beyond the safety of that click.
PROGRESS_BONUS: Final = 0.06
# A candidate that only ties is still scored in full, so that ties go by cell number.
ROUNDING: Final = 1e-8


class Strong(Strategy):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.swaps: Final = Swaps(board.grid.neighbors.steps)
        self.exact = ExactMoves(ENDGAME_LAYOUTS, ENDGAME_STEPS)

    def choose(self, solver: Solver, odds: Odds) -> i64:
        knowledge = solver.knowledge
        if not allows_trials(knowledge, odds):
            return safest_cell(solver, odds)
        cell = self.exact.for_board(knowledge, odds)
        if cell == NOWHERE:
            cell = self.exact.for_sealed_region(knowledge, odds)
        if cell != NOWHERE:
            return cell
        risks = odds.by_cell(knowledge)
        cell = even_chain(knowledge, risks)
        if cell != NOWHERE:
            return cell
        long_term = LongTermRisk(solver, odds, risks, self.swaps)
        if long_term.pseudo != NOWHERE:
            return long_term.pseudo
        cell = self.look_ahead(solver, odds, long_term)
        return safest_cell(solver, odds) if cell == NOWHERE else cell

    def look_ahead(self, solver: Solver, odds: Odds, long_term: LongTermRisk) -> i64:
        return self.leaders(solver, odds, long_term, 1, 0.0).best()

    def leaders(
        self, solver: Solver, odds: Odds, long_term: LongTermRisk, most: i64, margin: float
    ) -> Ranking:
        """The best live candidates by their chance over two clicks, within a margin of the first."""
        leaders, lead = Ranking(most), 0.0
        for cell in _candidates(solver.knowledge, odds, long_term):
            factor = long_term.factor(cell)
            to_beat = lead * (1.0 - margin) / factor
            score = factor * two_clicks(solver, odds, cell, 1.0 - long_term.risks[cell], to_beat)
            if score > 0.0:
                leaders.offer(cell, score)
                lead = max(lead, score)
        leaders.keep_within(margin)
        check_signals()
        return leaders


def _candidates(knowledge: Knowledge, odds: Odds, long_term: LongTermRisk) -> vec[i64]:
    """Most promising first, so that the rest can be dropped early."""
    risks = long_term.risks
    cells = frontier_candidates(knowledge, odds)
    safest = 0.0
    for cell in cells:
        safest = max(safest, 1.0 - risks[cell])
    if odds.outside and 1.0 - odds.outside_risk > OUTSIDE_CUT * safest + ROUNDING:
        cells = extend(cells, outside_candidates(knowledge, odds, risks, MOST_NEAR_OUTSIDE))
        safest = max(safest, 1.0 - odds.outside_risk)
    ranking = Ranking(MOST_CANDIDATES)
    for cell in cells:
        promise = (1.0 - risks[cell]) * long_term.factor(cell)
        if promise > SAFETY_CUT * safest + ROUNDING:
            ranking.offer(cell, promise + 1e-4 / float(knowledge.unknown_around[cell]))
    return ranking.cells


def two_clicks(solver: Solver, odds: Odds, cell: i64, safety: float, to_beat: float) -> float:
    """The chance of surviving this click and the next; 0 for a dead cell or one that cannot lead."""
    outcomes = Outcomes(solver, odds, cell, safety, solver.knowledge.moment())
    score = worth = 0.0
    while score + outcomes.chance_left * (1.0 + PROGRESS_BONUS) > to_beat - ROUNDING:
        outlook = outcomes.next_likely()
        if outlook is None:
            # The rare numbers that were not tried count as much as the last one.
            return score + outcomes.chance_left * worth
        if outcomes.is_dead():
            break
        worth = outlook.next_safety() + (PROGRESS_BONUS if len(outlook.free) else 0.0)
        score += outcomes.chance * worth
    outcomes.stop()
    return 0.0
