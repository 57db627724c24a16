"""Picking the best cells in a way that does not depend on the order in which they are offered."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.solver.knowledge import NOWHERE

SCORE_STEPS: Final = 1e9


def rounded(score: float) -> i64:
    """Scores are compared at this grain, so that rounding errors do not break ties."""
    # The odd offset keeps round numbers such as 1/2 away from the edge of a grain.
    return i64(score * SCORE_STEPS + 0.37)


class Ranking:
    """The cells with the highest scores, best first. Equal scores go by cell number."""

    def __init__(self, most: i64) -> None:
        self.most: Final = most
        self.cells = vec[i64](capacity=most)
        self.scores = vec[i64](capacity=most)

    def offer(self, cell: i64, score: float) -> None:
        points = rounded(score)
        place = len(self.cells)
        if place < self.most:
            self.cells, self.scores = append(self.cells, cell), append(self.scores, points)
        elif self._beats(cell, points, place - 1):
            place -= 1
        else:
            return
        while place and self._beats(cell, points, place - 1):
            self.cells[place], self.scores[place] = self.cells[place - 1], self.scores[place - 1]
            place -= 1
        self.cells[place], self.scores[place] = cell, points

    def keep_within(self, margin: float) -> None:
        """Drop the cells whose score falls short of the best by more than this share."""
        kept = len(self.cells)
        while kept > 1 and self.score(kept - 1) < self.score(0) * (1.0 - margin):
            kept -= 1
        self.cells, self.scores = self.cells[:kept], self.scores[:kept]

    def best(self) -> i64:
        return self.cells[0] if len(self.cells) else NOWHERE

    def score(self, place: i64) -> float:
        return float(self.scores[place]) / SCORE_STEPS

    def _beats(self, cell: i64, points: i64, place: i64) -> bool:
        return points > self.scores[place] or (points == self.scores[place] and cell < self.cells[place])
