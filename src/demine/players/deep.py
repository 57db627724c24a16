"""`deep`: the best moves of `strong`, judged again by a fitted value, and deeper while they stay close."""

from math import pow
from typing import Final, NamedTuple

from mypy_extensions import i64

from demine.board.board import Board
from demine.players.exact_moves import ExactMoves
from demine.players.features import Features
from demine.players.fifty_fifty import LongTermRisk
from demine.players.fitted import fitted_valuation
from demine.players.ranking import Ranking
from demine.players.strong import Strong
from demine.players.value_search import ValueSearch
from demine.solver.odds import Odds
from demine.solver.solver import Solver


class Round(NamedTuple):
    """At most `most` moves within `margin` of the leader are searched along lines of `least_chance`."""

    most: int
    margin: float
    least_chance: float


ROUNDS: Final = [Round(8, 0.06, 2.0), Round(4, 0.015, 0.05), Round(2, 0.005, 0.015)]
BREADTH: Final = 3
# The fitted value's share in a score. The two-click score errs in other ways, so the blend beats either.
VALUE_WEIGHT: Final = 0.75
ENDGAME_LAYOUTS: Final = 1_200
ENDGAME_STEPS: Final = 4_000_000


class Deep(Strong):
    def __init__(self, board: Board, rounds: list[Round] = ROUNDS) -> None:
        super().__init__(board)
        self.exact = ExactMoves(ENDGAME_LAYOUTS, ENDGAME_STEPS)
        self.features: Final = Features(board.grid.neighbors.steps, self.swaps)
        self.valuation: Final = fitted_valuation()
        self.rounds: Final = rounds

    def look_ahead(self, solver: Solver, odds: Odds, long_term: LongTermRisk) -> i64:
        search = ValueSearch(solver, self.features, self.valuation, BREADTH)
        ranking = self.leaders(solver, odds, long_term, self.rounds[0].most, self.rounds[0].margin)
        two_clicks = {ranking.cells[place]: ranking.score(place) for place in range(len(ranking.cells))}
        for most, margin, least_chance in self.rounds:
            ranking.keep_within(margin)
            if len(ranking.cells) < 2:
                break
            finalists, ranking = ranking.cells[:most], Ranking(most)
            for cell in finalists:
                value = search.after(odds, cell, 1.0 - long_term.risks[cell], least_chance, 0.0)
                ranking.offer(cell, pow(value, VALUE_WEIGHT) * pow(two_clicks[cell], 1.0 - VALUE_WEIGHT))
        return ranking.best()
