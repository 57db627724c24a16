"""`safest`: the lowest risk, with ties to the cell likeliest to be a zero."""

from math import exp
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.players.strategy import Ranking, Strategy, rounded
from demine.solver.knowledge import UNKNOWN, Knowledge
from demine.solver.odds import Odds
from demine.solver.solver import Solver

# Of the equally safe cells, this many have their chance of a zero counted; a quick estimate picks them.
COUNTED_TIES: Final = 6


class Safest(Strategy):
    def guess(self, solver: Solver, odds: Odds) -> i64:
        knowledge = solver.knowledge
        risks = odds.by_cell(knowledge)
        lowest = rounded(odds.lowest_risk())
        tied = Ranking(COUNTED_TIES)
        for cell in range(len(risks)):
            if knowledge.state[cell] == UNKNOWN and rounded(risks[cell]) == lowest:
                tied.offer(cell, rough_chance_of_zero(knowledge, risks, cell))
        if len(tied.cells) == 1 or not (odds.exact and knowledge.has_total):
            return tied.cells[0]
        best = Ranking(1)
        for cell in tied.cells:
            best.offer(cell, _chance_of_zero(solver, odds, cell))
        return best.cells[0]


def rough_chance_of_zero(knowledge: Knowledge, risks: vec[float], cell: i64) -> float:
    """As if the neighbours were independent. A zero here is a cell with no mine around it but proven ones."""
    chance = 1.0
    for step in knowledge.steps[cell]:
        if knowledge.state[cell + step] == UNKNOWN:
            chance *= 1.0 - risks[cell + step]
    return chance


def _chance_of_zero(solver: Solver, odds: Odds, cell: i64) -> float:
    knowledge = solver.knowledge
    # A cell with no unknown neighbour opens nothing, whatever it shows.
    if not knowledge.unknown_around[cell]:
        return 0.0
    moment = knowledge.moment()
    after = solver.suppose(odds, cell, knowledge.mines_around(cell))
    knowledge.return_to(moment)
    return exp(after.log_layouts - odds.log_layouts) if after is not None and after.exact else 0.0
