"""Estimates for a frontier that is too wide to count, by belief propagation."""

from math import exp, sqrt
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.solver.boxes import boxes_by_clue
from demine.solver.frontier import Frontier
from demine.solver.paths import uncertain
from demine.solver.signals import check_signals

# No message may claim more than these odds, which keeps loops from talking themselves into certainty.
STRONGEST_MESSAGE: Final = 1e4
CLUES_BETWEEN_SIGNAL_CHECKS: Final = 10_000


class Beliefs:
    """Each clue tells each of its boxes by what factor it raises the odds of a mine on one cell there."""

    def __init__(self, frontier: Frontier) -> None:
        self.frontier: Final = frontier
        self.boxes_of: Final = boxes_by_clue(frontier.boxes, len(frontier.clues))
        self.messages: Final = vec[vec[float]]([vec[float]([1.0] * len(boxes)) for boxes in self.boxes_of])
        self.evidence: Final = vec[float]([1.0] * len(frontier.boxes))
        self.sizes: Final = vec[i64]([len(box.cells) for box in frontier.boxes])

    def sweep(self, tilt: float) -> None:
        prior = exp(tilt)
        for clue in range(len(self.boxes_of)):
            if clue % CLUES_BETWEEN_SIGNAL_CHECKS == 0:
                check_signals()
            boxes, messages = self.boxes_of[clue], self.messages[clue]
            heard = vec[float]([prior * self.evidence[boxes[i]] / messages[i] for i in range(len(boxes))])
            for place in range(len(boxes)):
                # Going half the way, in logarithms, damps oscillation.
                message = sqrt(messages[place] * self._message(clue, heard, place))
                self.evidence[boxes[place]] *= message / messages[place]
                messages[place] = message

    def _message(self, clue: i64, heard: vec[float], listener: i64) -> float:
        """The weight of the clue's other cells holding one mine fewer than it needs, against all of them."""
        need, boxes = self.frontier.needs[clue], self.boxes_of[clue]
        holding = vec[float]([0.0] * (need + 1))
        holding[0] = 1.0
        for place in range(len(boxes)):
            for _ in range(self.sizes[boxes[place]] - (1 if place == listener else 0)):
                for count in range(need, 0, -1):
                    holding[count] += holding[count - 1] * heard[place]
        if not holding[need - 1] < holding[need] * STRONGEST_MESSAGE:
            return STRONGEST_MESSAGE
        return max(holding[need - 1] / holding[need], 1.0 / STRONGEST_MESSAGE)

    def risks(self, tilt: float) -> vec[float]:
        prior = exp(tilt)
        risks = vec[float](capacity=len(self.evidence))
        for evidence in self.evidence:
            risks = append(risks, uncertain(prior * evidence / (1.0 + prior * evidence)))
        return risks

    def mean_mines(self, tilt: float) -> float:
        risks = self.risks(tilt)
        mean = 0.0
        for box in range(len(risks)):
            mean += risks[box] * float(self.sizes[box])
        return mean

    def mine_bounds(self) -> tuple[i64, i64]:
        """Sure bounds on the frontier's mines, from clues that share no cell."""
        taken = vec[bool]([False] * len(self.sizes))
        fewest, most = i64(0), self.frontier.size
        for clue in range(len(self.boxes_of)):
            apart = True
            for box in self.boxes_of[clue]:
                apart = apart and not taken[box]
            if apart:
                for box in self.boxes_of[clue]:
                    taken[box] = True
                fewest += self.frontier.needs[clue]
                most -= self.frontier.rooms[clue] - self.frontier.needs[clue]
        return fewest, most
