"""Who is on the field: the players, and the farmers and rabbits on their errands."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from demine.board.rng import Rng
from demine.relatives.vines.ground import Spot

MOST_FLAGS = 10
MOST_CARROTS = 10
FIRST_CARROTS = 3
TOP_LEVEL = 99
# Levels 1 to 10 take one harvest each, the next ten two each, and so on.
_HARVESTS_FOR_LEVEL = list(accumulate(((level + 9) // 10 for level in range(1, TOP_LEVEL)), initial=0))


@dataclass(slots=True)
class Gardener:
    id: int
    points: int = 0
    best: int = 0
    flags: int = MOST_FLAGS
    """In hand."""
    roots: int = FIRST_CARROTS
    """Their carrots. These fields are named as the columns of the saved file are."""
    harvests: int = 0
    races: int = 0
    """How many of their flags a farmer or a rabbit has reached."""
    moves: int = 0
    x: int = 0
    y: int = 0
    worked: int | None = None
    """The turn of their last move at a cell, which was at x and y."""
    inspecting_until: int | None = None

    @property
    def spot(self) -> Spot:
        return self.x, self.y

    @property
    def level(self) -> int:
        return bisect_right(_HARVESTS_FOR_LEVEL, self.harvests)

    def earn(self, points: int) -> int:
        """Gives the change, as points stop at 0."""
        change = max(points, -self.points)
        self.points += change
        self.best = max(self.best, self.points)
        return change


@dataclass(slots=True)
class Errand:
    """A farmer's walk to a flag or a spoilt seed, and a rabbit's. Each starts at an offset from it."""

    spot: Spot
    owner: int
    is_flag: bool
    started: int
    farmer: Spot
    rabbit: Spot | None

    @property
    def farmer_due(self) -> int:
        return self.started + _steps(self.farmer)

    @property
    def rabbit_wins(self) -> bool:
        return self.rabbit is not None and _steps(self.rabbit) < _steps(self.farmer)

    @property
    def rabbit_due(self) -> int | None:
        return self.rabbit and self.started + _steps(self.rabbit)

    @property
    def due(self) -> int:
        return min(self.farmer_due, self.rabbit_due or self.farmer_due)


def _steps(offset: Spot) -> int:
    return max(abs(offset[0]), abs(offset[1]))


def somewhere(rng: Rng, steps: range) -> Spot:
    """An offset that takes one of these numbers of steps to walk, diagonals included."""
    far = steps[rng.below(len(steps))]
    along = rng.below(2 * far) - far
    return ((along, -far), (far, along), (-along, far), (-far, -along))[rng.below(4)]


Happening = Literal["dug", "spoilt", "tidied", "planted", "lifted", "harvested", "bare", "eaten", "fed"]
Secret = Literal["shared", "carrot", "level", "seed", "empty", "unsure"]


@dataclass(slots=True)
class Event:
    kind: Happening | Secret
    spot: Spot
    player: int
    amount: int = 0
    """The change in the player's points, or the level that they reached."""
    is_private: bool = False
