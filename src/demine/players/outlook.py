"""What the next move could be in a supposed position."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.solver.knowledge import SAFE, UNKNOWN, Knowledge
from demine.solver.odds import Odds

RUNNER_UP_WEIGHT: Final = 0.2


def is_plainly_dead(knowledge: Knowledge, cell: i64) -> bool:
    """Whether a covered cell can show only one number: it has no unknown neighbours, or just a clue's."""
    around = knowledge.unknown_around[cell]
    if not around:
        return True
    itself: i64 = 1 if knowledge.state[cell] == UNKNOWN else 0
    for step in knowledge.steps[cell]:
        clue = cell + step
        could_match = knowledge.unknown_around[clue] == around + itself and knowledge.is_clue(clue)
        if could_match and _sees_all_around(knowledge, clue, cell):
            return True
    return False


def _sees_all_around(knowledge: Knowledge, clue: i64, cell: i64) -> bool:
    for step in knowledge.steps[cell]:
        if knowledge.state[cell + step] == UNKNOWN and cell + step - clue not in knowledge.steps[clue]:
            return False
    return True


class Outlook:
    """Settles what the odds prove, then finds the free cells and safest guesses that are not dead.

    `since` is the moment of the real position, in which every proven cell was open.
    """

    def __init__(self, knowledge: Knowledge, odds: Odds, since: i64) -> None:
        odds.settle_certain(knowledge)
        self.odds: Final = odds
        self.free = vec[i64]()
        for place in range(since, len(knowledge.trail)):
            cell = knowledge.trail[place]
            is_free = cell >= 0 and knowledge.state[cell] == SAFE and not knowledge.is_clue(cell)
            if is_free and not is_plainly_dead(knowledge, cell):
                self.free = append(self.free, cell)
        outside = 1.0 - odds.outside_risk if odds.outside and odds.outside_risk > 0.0 else 0.0
        self.best = self.second = self.third = outside
        self.best_dead = 0.0
        for place in range(len(odds.frontiers)):
            boxes, risks = odds.frontiers[place].boxes, odds.risks[place]
            for box in range(len(risks)):
                if risks[box] > 0.0 and 1.0 - risks[box] > self.third:
                    for cell in boxes[box].cells:
                        self._offer(knowledge, cell, 1.0 - risks[box])

    def _offer(self, knowledge: Knowledge, cell: i64, safety: float) -> None:
        if is_plainly_dead(knowledge, cell):
            self.best_dead = max(self.best_dead, safety)
        elif safety > self.best:
            self.best, self.second, self.third = safety, self.best, self.second
        elif safety > self.second:
            self.second, self.third = safety, self.second
        else:
            self.third = max(self.third, safety)

    def next_safety(self) -> float:
        """The next click's safety, blended with the runner-up's to favour positions with a choice."""
        if len(self.free) > 1:
            return 1.0
        best = self.best or self.best_dead or 1.0
        first, second = (1.0, best) if len(self.free) else (best, self.second or best)
        return first + RUNNER_UP_WEIGHT * (second - first)
