"""The original's tables. Its time counted polls of the keyboard; here a step takes ten such ticks."""

from dataclasses import dataclass
from itertools import count

TICKS_A_STEP = 10
GATED_LEVEL, LAST_LEVEL = 8, 9
DUCKLING_LEVELS = range(2, 9)
SPREADER_LEVELS = range(3, 9)
SPREADER_AFTER_TICKS, SPREADER_PERCENT = 50, 2
FADING_LEVELS = range(5, 10)
FADING_AFTER_TICKS = 2000
GATE_READING = 3
DUCKLING_POINTS, WORM_POINTS = 120, 2000


@dataclass(frozen=True)
class Bug:
    """The beetle. Saved games call it by the original's name."""

    after_ticks: int
    every_ticks: int
    ticks_a_step: int = TICKS_A_STEP
    """How many it counts for each of the walker's steps."""

    @property
    def first_step(self) -> int:
        """The walker's step on which it sets out."""
        return next(steps for steps in count() if self.steps_by(steps))

    def steps_by(self, steps: int) -> int:
        """How far along the trail it is when the walker has made so many steps."""
        return max(0, steps * self.ticks_a_step // self.every_ticks - self.after_ticks // self.every_ticks)


MINES = {1: 50, 2: 60, 3: 70, 4: 80, 5: 90, 6: 100, 7: 20, 8: 50, 9: 102}
STARTING_BONUS = {1: 0, 2: 250, 3: 750, 4: 1500, 5: 2200, 6: 2700, 7: 3500, 8: 4200}
BUGS = {
    4: Bug(850, 10),
    5: Bug(590, 7),
    # At ten ticks it would leave 55 steps, too few for careful play: see benchmarks/mined_out.py.
    6: Bug(330, 4, ticks_a_step=7),
    # The original's steps at every tick, which just keeps pace with a held key. So this one keeps pace too:
    # at ten steps to the walker's one, it would end every game on the eighth.
    7: Bug(70, TICKS_A_STEP),
    8: Bug(1630, 19),
    9: Bug(1370, 16),
}


def mines_dropped(level: int, points: int) -> int:
    return MINES[level] - (points // 1000 if level == LAST_LEVEL else 0)


def speed_points(level: int, steps: int) -> int:
    return level * max(50, 5 * ((2000 - steps * TICKS_A_STEP) // 50))
