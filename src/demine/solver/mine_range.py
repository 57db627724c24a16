"""Sure bounds on the mines of a frontier that is too wide to count, by linear programming.

Give each clue any price. Adding up the clues' equations at those prices bounds the mines of every filling,
so a poor choice of prices makes the bound weak but never wrong. Good ones are found by letting cells hold
fractions of a mine, pressing them all towards empty, and moving each price until its clue is met. The most
mines follow from the fewest safe cells.
"""

from math import ceil, exp
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.solver.boxes import boxes_by_clue
from demine.solver.frontier import Frontier
from demine.solver.signals import check_signals

# The pressure starts at 1 and doubles, this many times.
STAGES: Final = 8
MOST_SWEEPS_A_STAGE: Final = 60
# Sweeps times cells, for one bound of a whole position.
RANGE_STEPS: Final = 4_000_000
LARGEST_EXPONENT: Final = 40.0
# Far more than the rounding of a million sums.
SLACK: Final = 1e-3


def mine_range(frontier: Frontier, unknown: i64) -> tuple[i64, i64]:
    """No filling has fewer mines, or more. The work is shared among the position's `unknown` cells."""
    sweeps = min(max(RANGE_STEPS // (STAGES * unknown), 1), MOST_SWEEPS_A_STAGE)
    safe_needs = vec[i64]([frontier.rooms[n] - frontier.needs[n] for n in range(len(frontier.needs))])
    fewest_safe = _Prices(frontier, safe_needs).fewest(sweeps)
    return _Prices(frontier, frontier.needs).fewest(sweeps), frontier.size - fewest_safe


class _Prices:
    def __init__(self, frontier: Frontier, needs: vec[i64]) -> None:
        self.needs: Final = needs
        self.boxes_of: Final = boxes_by_clue(frontier.boxes, len(needs))
        self.sizes: Final = vec[float]([float(len(box.cells)) for box in frontier.boxes])
        self.prices: Final = vec[float]([0.0] * len(needs))
        # For each box, the sum of the prices of its clues.
        self.offers: Final = vec[float]([0.0] * len(frontier.boxes))

    def fewest(self, sweeps: i64) -> i64:
        best, pressure = 0.0, 1.0
        for _ in range(STAGES):
            for _sweep in range(sweeps):
                check_signals()
                for clue in range(len(self.needs)):
                    self._adjust(clue, pressure)
            best = max(best, self._bound())
            pressure *= 2.0
        return ceil(best - SLACK)

    def _adjust(self, clue: i64, pressure: float) -> None:
        """One step of Newton's method, kept short, towards the price at which the clue gets what it needs."""
        lack, slope = float(self.needs[clue]), 0.0
        for box in self.boxes_of[clue]:
            share = 1.0 / (1.0 + exp(min(pressure * (1.0 - self.offers[box]), LARGEST_EXPONENT)))
            lack -= self.sizes[box] * share
            slope += self.sizes[box] * share * (1.0 - share)
        if lack == 0.0:
            return
        change = lack / max(slope, abs(lack)) / pressure
        self.prices[clue] += change
        for box in self.boxes_of[clue]:
            self.offers[box] += change

    def _bound(self) -> float:
        """What the clues pay in all, less whatever a cell could collect above 1."""
        bound = 0.0
        for clue in range(len(self.needs)):
            bound += self.prices[clue] * float(self.needs[clue])
        for box in range(len(self.sizes)):
            bound -= self.sizes[box] * max(self.offers[box] - 1.0, 0.0)
        return bound
