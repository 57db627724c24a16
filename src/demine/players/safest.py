"""`safest`: the lowest risk, with ties to the cell likeliest to be a zero.

A zero here is a cell with no more mines around it than it is bound to have. Next to a proven mine that is
a 1, which frees its other neighbours just the same.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.players.lookahead import Outcomes
from demine.players.ranking import Ranking, rounded
from demine.players.strategy import Strategy, allows_trials
from demine.solver.knowledge import UNKNOWN, Knowledge
from demine.solver.odds import Odds
from demine.solver.solver import Solver

# Of the equally safe cells, this many have their chance of a zero counted; a quick estimate picks them.
COUNTED_TIES: Final = 8


class Safest(Strategy):
    def choose(self, solver: Solver, odds: Odds) -> i64:
        return safest_cell(solver, odds)


def safest_cell(solver: Solver, odds: Odds) -> i64:
    knowledge = solver.knowledge
    risks = odds.by_cell(knowledge)
    lowest = rounded(odds.lowest_risk())
    tied = Ranking(COUNTED_TIES)
    for cell in range(len(risks)):
        if knowledge.state[cell] == UNKNOWN and rounded(risks[cell]) == lowest:
            tied.offer(cell, rough_chance_of_zero(knowledge, risks, cell))
    if len(tied.cells) == 1 or not allows_trials(knowledge, odds):
        return tied.cells[0]
    best = Ranking(1)
    for cell in tied.cells:
        outcomes = Outcomes(solver, odds, cell, 1.0 - risks[cell], knowledge.moment())
        outcomes.next()
        outcomes.stop()
        # A cell that can show only one number frees nothing.
        best.offer(cell, 0.0 if outcomes.is_dead() else outcomes.chance)
    return best.best()


def rough_chance_of_zero(knowledge: Knowledge, risks: vec[float], cell: i64) -> float:
    """As if the neighbours were independent."""
    chance = 1.0 if knowledge.unknown_around[cell] else 0.0
    for step in knowledge.steps[cell]:
        if knowledge.state[cell + step] == UNKNOWN:
            chance *= 1.0 - risks[cell + step]
    return chance
