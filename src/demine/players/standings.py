"""Guesses in order of merit, as a search weighs ever fewer of them ever more closely."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from demine.players.ranking import rounded


class Round(NamedTuple):
    """At most `most` guesses, within `margin` of the leader, are weighed to this `depth`."""

    most: int
    margin: float
    depth: float


class Standings:
    """A guess that a round leaves out keeps its ratio to the leader, so that all scores stay comparable."""

    def __init__(
        self, scores: dict[int, float], fewest: int, watched: list[int], suspect: int | None = None
    ) -> None:
        """A round weighs the `fewest` first guesses and the `watched` ones, however far behind they are.

        If all that is asked is whether a `suspect` will lead, the rounds end once it cannot.
        """
        self.scores: dict[int, float] = {}
        self.are_chances = False
        """Whether the scores are chances of winning, and not only an order."""
        self._fewest, self.watched, self._suspect = fewest, watched, suspect
        self._rank(scores)

    def contenders(self, most: int, margin: float) -> list[int]:
        cells, cut = list(self.scores), self._cut(margin)
        close = cells[: self._fewest] + [
            cell for cell in cells[self._fewest : most] if self.scores[cell] >= cut
        ]
        # The watched ones come early, in case the steps run out.
        return list(dict.fromkeys([close[0], *self.watched, *close]))

    def hold(self, rounds: Iterable[Round], chance_of: Callable[[int, float], float]) -> None:
        """Stops if the leader may stand alone, and does. A round that is cut short still counts."""
        for most, margin, depth in rounds:
            cells, found = self.contenders(most, margin), {}
            if len(cells) == self._fewest == 1 and self.are_chances:
                return
            # The margins only narrow, so a guess that has fallen outside one is never weighed again.
            if self._suspect is not None and self.scores.get(self._suspect, 0.0) < self._cut(margin):
                return
            try:
                for cell in cells:
                    found[cell] = chance_of(cell, depth)
            finally:
                self._take(found)

    def _cut(self, margin: float) -> float:
        return max(self.scores.values()) * (1.0 - margin)

    def _take(self, found: dict[int, float]) -> None:
        if best := max(found.values(), default=0.0):
            scale = best / max(self.scores.values())
            others = {cell: score * scale for cell, score in self.scores.items() if cell not in found}
            self._rank(found | others)
            self.are_chances = True

    def _rank(self, scores: dict[int, float]) -> None:
        """Equal scores keep their order."""
        best = max(scores.values())
        self.scores = dict(sorted(scores.items(), key=lambda entry: -rounded(entry[1] / best)))
