"""Risks that must be paid sooner or later, and those that may come to it."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.players.swaps import Swap, Swaps
from demine.solver.knowledge import MINE, NOWHERE, SAFE, UNKNOWN, Knowledge
from demine.solver.odds import Odds
from demine.solver.solver import Solver
from demine.solver.walls import walls_of

MOST_MISSING_WALLS: Final = 2
# A swap whose cells' risks multiply to less than this is not worth a count.
LEAST_ROUGH_CHANCE: Final = 0.002
LONG_TERM_WEIGHT: Final = 0.9
ROUNDING: Final = 1e-9


def even_chain(knowledge: Knowledge, risks: vec[float]) -> i64:
    """A cell of a 50/50 of any length that no number can ever settle, or NOWHERE."""
    tried = vec[bool]([False] * len(risks))
    for cell in range(len(risks)):
        if abs(risks[cell] - 0.5) < ROUNDING and not tried[cell] and _is_sealed_chain(knowledge, cell, tried):
            return cell
    return NOWHERE


def _is_sealed_chain(knowledge: Knowledge, cell: i64, tried: vec[bool]) -> bool:
    moment = knowledge.moment()
    mined, safe = _consequences(knowledge, cell, MINE)
    knowledge.return_to(moment)
    _consequences(knowledge, cell, SAFE)
    first = vec[i64]([other for other in mined if knowledge.state[other] == SAFE])
    second = vec[i64]([other for other in safe if knowledge.state[other] == MINE])
    knowledge.return_to(moment)
    for links in (first, second):
        for link in links:
            tried[link] = True
    if len(first) != len(second):
        return False
    for wall in walls_of(knowledge.steps, first, second):  # noqa: SIM110 - a generator is slow when compiled
        if knowledge.state[wall] != MINE:
            return False
    return True


def _consequences(knowledge: Knowledge, cell: i64, state: i64) -> tuple[vec[i64], vec[i64]]:
    """The mines and the safe cells that follow from a cell's state, itself included."""
    moment = knowledge.moment()
    knowledge.settle(cell, state)
    knowledge.propagate()
    mined, safe = vec[i64](), vec[i64]()
    for other in knowledge.trail[moment:]:
        if knowledge.state[other] == MINE:
            mined = append(mined, other)
        else:
            safe = append(safe, other)
    return mined, safe


class LongTermRisk:
    """For each cell, the share of layouts that a 50/50 would cost later and that opening it now would spare.

    `pseudo` is a cell whose every mine has a twin layout that no number can tell from it, or NOWHERE.
    Opening that cell costs nothing that could be saved.
    """

    def __init__(self, solver: Solver, odds: Odds, risks: vec[float], swaps: Swaps) -> None:
        self.risks: Final = risks
        self.spared: Final = vec[float]([0.0] * len(risks))
        self.pseudo: i64 = NOWHERE
        knowledge = solver.knowledge
        for cell in range(len(risks)):
            if knowledge.state[cell] != UNKNOWN:
                continue
            for swap in swaps.at(cell):
                missing = swap.missing_walls(knowledge)
                if missing <= MOST_MISSING_WALLS and (not missing or self._rough(swap) > LEAST_ROUGH_CHANCE):
                    self._add(swap, _chance(solver, odds, swap))

    def _rough(self, swap: Swap) -> float:
        chance = 1.0
        for cell in swap.walls:
            chance *= self.risks[cell]
        return chance * self.risks[swap.first[0]]

    def _add(self, swap: Swap, chance: float) -> None:
        for cell in swap.walls:
            self.spared[cell] += chance
        for place in range(len(swap.first)):
            for cell in (swap.first[place], swap.second[place]):
                self.spared[cell] += chance
                is_pseudo = chance > self.risks[cell] * (1.0 - ROUNDING)
                if is_pseudo and (self.pseudo == NOWHERE or chance < self.risks[self.pseudo] - ROUNDING):
                    self.pseudo = cell

    def factor(self, cell: i64) -> float:
        """What a cell's score is multiplied by."""
        return 1.0 + LONG_TERM_WEIGHT * min(self.spared[cell], self.risks[cell]) / (1.0 - self.risks[cell])


def _chance(solver: Solver, odds: Odds, swap: Swap) -> float:
    """The share of layouts in which the walls are mines and the swap stands one given way round."""
    knowledge = solver.knowledge
    moment = knowledge.moment()
    for wall in swap.walls:
        if knowledge.state[wall] == UNKNOWN:
            knowledge.settle(wall, MINE)
    for place in range(len(swap.first)):
        knowledge.settle(swap.first[place], MINE)
        knowledge.settle(swap.second[place], SAFE)
    after = solver.recount(odds, moment)
    knowledge.return_to(moment)
    return 0.0 if after is None else after.share_of(odds)
