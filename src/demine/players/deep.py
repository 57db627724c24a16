"""`deep`: the likely guesses judged by a fitted value, and searched deeper while they stay close."""

from math import pow
from typing import Final, NamedTuple

from mypy_extensions import i64

from demine.board.board import Board
from demine.players.exact_moves import ExactMoves
from demine.players.features import Features
from demine.players.fifty_fifty import LongTermRisk
from demine.players.fitted import fitted_valuation
from demine.players.outlook import Outlook, is_plainly_dead
from demine.players.ranking import Ranking
from demine.players.strong import Strong
from demine.players.value_search import NO_SEARCH, ValueSearch
from demine.solver.knowledge import UNKNOWN, Knowledge
from demine.solver.odds import Odds
from demine.solver.solver import Solver


class Round(NamedTuple):
    """At most `most` moves within `margin` of the leader are searched along lines of `least_chance`."""

    most: int
    margin: float
    least_chance: float


ROUNDS: Final = [
    Round(20, 0.14, NO_SEARCH),
    Round(6, 0.03, 0.151),
    Round(4, 0.018, 0.041),
    Round(3, 0.008, 0.0131),
    Round(2, 0.003, 0.0051),
]
# Late in a game, guesses are rare and a search comes near the truth. A risky cell is often the best then.
LATE_ROUNDS: Final = [
    Round(24, 0.25, NO_SEARCH),
    Round(10, 0.05, 0.151),
    Round(6, 0.025, 0.041),
    Round(4, 0.012, 0.0121),
    Round(3, 0.006, 0.0041),
    Round(2, 0.003, 0.00151),
]
LATE_LOG_LAYOUTS: Final = 25.0
# A first look at a cell ends once it is this far behind.
HOPELESS: Final = 0.04
BREADTH: Final = 3
# The fitted value's share in a score, beside the two-click score. By itself, a search overrates a cell that
# leaves many close choices, since it takes the best of their errors too.
VALUE_WEIGHT: Final = 0.75
# Most of the fit's games were on plain squares.
VALUE_WEIGHT_ON_OTHER_GRIDS: Final = 0.5
# The fit has hardly seen longer frontiers than this.
MOST_FRONTIER_CELLS: Final = 150
ENDGAME_LAYOUTS: Final = 1_200
ENDGAME_STEPS: Final = 4_000_000


class Deep(Strong):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.exact = ExactMoves(ENDGAME_LAYOUTS, ENDGAME_STEPS)
        self.features: Final = Features(board.grid.neighbors.steps, self.swaps)
        self.valuation: Final = fitted_valuation()
        degrees = {len(pattern) for pattern in board.grid.neighbors.patterns}
        self.value_weight: Final = VALUE_WEIGHT if degrees == {3, 5, 8} else VALUE_WEIGHT_ON_OTHER_GRIDS

    def look_ahead(self, solver: Solver, odds: Odds, long_term: LongTermRisk) -> i64:
        knowledge = solver.knowledge
        if knowledge.unknown_count - odds.outside > MOST_FRONTIER_CELLS:
            return self.leaders(solver, odds, long_term, 1, 0.0).best()
        search = ValueSearch(solver, self.features, self.valuation, BREADTH, ENDGAME_LAYOUTS)
        # Values are ranked as shares of this one, since on a large board they can all be tiny.
        present = search.estimate(Outlook(knowledge, odds, knowledge.moment()))
        if odds.log_layouts < LATE_LOG_LAYOUTS:
            rounds, weight = LATE_ROUNDS, 1.0
            ranking = self._by_prospect(knowledge, rounds[0].most)
        else:
            rounds, weight = ROUNDS, self.value_weight
            ranking = self.leaders(solver, odds, long_term, rounds[0].most, rounds[0].margin)
        first_scores = {ranking.cells[place]: ranking.score(place) for place in range(len(ranking.cells))}
        for most, margin, least_chance in rounds:
            ranking.keep_within(margin)
            if len(ranking.cells) < 2:
                break
            finalists, ranking = ranking.cells[:most], Ranking(most)
            best = 0.0
            for cell in finalists:
                to_beat = best * (1.0 - HOPELESS) if least_chance == NO_SEARCH else 0.0
                value = search.after(odds, cell, 1.0 - long_term.risks[cell], least_chance, to_beat)
                best = max(best, value)
                ranking.offer(
                    cell, pow(min(value / present, 1e6), weight) * pow(first_scores[cell], 1.0 - weight)
                )
        return ranking.best()

    def _by_prospect(self, knowledge: Knowledge, most: i64) -> Ranking:
        """Every cell of the position that was estimated last, but for the plainly dead ones."""
        ranking = Ranking(most)
        for cell in range(len(knowledge.state)):
            if knowledge.state[cell] == UNKNOWN and not is_plainly_dead(knowledge, cell):
                ranking.offer(cell, self.features.prospect(knowledge, cell))
        return ranking
