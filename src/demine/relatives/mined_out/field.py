"""One level: its ground, and all that happens on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, Self

from demine.board.rng import Rng
from demine.relatives.mined_out import levels, plan
from demine.relatives.walk import Step, Walk

Ending = Literal["through", "worm", "mine", "fence", "bug"]


def _pick(choices: Sequence[int], rng: Rng) -> int:
    return choices[rng.below(len(choices))]


@dataclass(frozen=True)
class Spread:
    """One run of the spreader, after the walker's step of that number."""

    step: int
    row: int
    mines_before: list[int]
    """All that lay on the field until then, for the replay."""
    dropped: list[int]


@dataclass
class Field:
    level: int
    walk: Walk
    fence: list[int]
    """Without the gate."""
    ducklings: list[int]
    """As they were at the start."""
    worm: int | None
    readings: list[int] = field(default_factory=list)
    """One for each entry of the trail."""
    spreads: list[Spread] = field(default_factory=list)
    ending: Ending | None = None

    @classmethod
    def deal(cls, level: int, points: int, rng: Rng) -> Self:
        """A field that can be finished, as nearly all can."""
        fields = (cls._scatter(level, levels.mines_dropped(level, points), rng) for _ in count())
        dealt = next(each for each in fields if each.can_be_finished())
        dealt.readings.append(dealt.reading(plan.START))
        return dealt

    @classmethod
    def _scatter(cls, level: int, drops: int, rng: Rng) -> Self:
        mines = {plan.cell(_pick(plan.MINED_ROWS, rng), _pick(plan.MINED_COLUMNS, rng)) for _ in range(drops)}
        mines |= plan.FIXED_MINES
        fence, ducklings, worm = plan.FENCE, [], None
        if level in levels.DUCKLING_LEVELS:
            row = _pick(plan.DUCKLING_ROWS, rng)
            ducklings = [plan.cell(row, _pick(columns, rng)) for columns in plan.DUCKLING_COLUMNS]
        if level == levels.LAST_LEVEL:
            column = _pick(plan.WORM_COLUMNS, rng)
            lanes, clear, trap = plan.pen_of(column)
            fence, mines, worm = fence | lanes, mines - clear | {trap}, plan.cell(plan.WORM_ROW, column)
        walk = Walk(plan.GRID, sorted(mines.difference(ducklings)), [plan.START])
        return cls(level, walk, sorted(fence), ducklings, worm)

    def can_be_finished(self) -> bool:
        reached = self.walk.routes(plan.START, avoid=[*self.walk.mines, *self.fence])
        if self.level == levels.GATED_LEVEL and self.gate_opened_at is None:
            return plan.FAR_SIDE[0] in reached and any(
                self.walk.reading(cell) == levels.GATE_READING == self.reading(cell) for cell in reached
            )
        return (plan.FAR_SIDE[0] if self.worm is None else self.worm) in reached

    @property
    def is_cleared(self) -> bool:
        return self.ending in ("through", "worm")

    @property
    def waiting(self) -> list[int]:
        """The ducklings that are still to be rescued."""
        return [cell for cell in self.ducklings if cell not in self.walk.trail]

    @property
    def gate_opened_at(self) -> int | None:
        """The step since which the far gate has been open."""
        if self.level < levels.GATED_LEVEL:
            return 0
        if self.level == levels.GATED_LEVEL and levels.GATE_READING in self.readings:
            return self.readings.index(levels.GATE_READING)
        return None

    @property
    def has_faded(self) -> bool:
        return self.level in levels.FADING_LEVELS and self._ticks > levels.FADING_AFTER_TICKS

    @property
    def visible_mines(self) -> list[int]:
        dropped = {cell for spread in self.spreads for cell in spread.dropped}
        return [cell for cell in self.walk.mines if cell in dropped]

    @property
    def _ticks(self) -> int:
        return self.walk.steps * levels.TICKS_A_STEP

    def _is_fence(self, cell: int) -> bool:
        return cell in self.fence or (cell in plan.GATE and self.gate_opened_at is None)

    def reading(self, cell: int) -> int:
        """The detector cannot tell a mine from a fence or a creature that waits."""
        creatures = [*self.waiting, self.worm]
        others = sum(self._is_fence(other) or other in creatures for other in self.walk.grid.neighbors[cell])
        return self.walk.reading(cell) + others

    def bug_at(self, step: int) -> int | None:
        """Its cell after a step of the walker's, or None until it sets out."""
        if self.ending == "bug" and step == self.walk.steps:
            return self.walk.at
        along = self._bug_steps(step)
        return self.walk.trail[min(along, step)] if along else None

    def _bug_steps(self, step: int) -> int:
        bug = levels.BUGS.get(self.level)
        return bug.steps_by(step) if bug else 0

    def step(self, step: Step, rng: Rng) -> None:
        self.walk.step(step)
        self.ending = self._ending()
        is_due = self.level in levels.SPREADER_LEVELS and self._ticks > levels.SPREADER_AFTER_TICKS
        if is_due and not self.ending and rng.below(100) < levels.SPREADER_PERCENT:
            self._spread(rng)
        # A reading from the step that kills must not open the gate.
        self.readings.append(0 if self.ending else self.reading(self.walk.at))

    def _ending(self) -> Ending | None:
        walk = self.walk
        if walk.is_on_mine:
            return "mine"
        if self._is_fence(walk.at):
            return "fence"
        if walk.at in plan.FAR_SIDE:
            return "through"
        if walk.at == self.worm:
            return "worm"
        # Where the bug stood, if it was out, and every cell that it now runs over.
        swept = walk.trail[max(1, self._bug_steps(walk.steps - 1)) : self._bug_steps(walk.steps) + 1]
        return "bug" if walk.at in swept else None

    def _spread(self, rng: Rng) -> None:
        """The spreader stays away if its mines would leave no way to finish the level."""
        walk, row = self.walk, _pick(plan.SPREADER_ROWS, rng)
        # A quick player's next step is on its way before the new mines can be seen.
        spared = {*walk.trail, *walk.grid.neighbors[walk.at], *self.ducklings}
        drops = [plan.cell(row - 1 + rng.below(3), column) for column in plan.SPREADER_COLUMNS]
        dropped = [cell for cell in drops if cell not in spared]
        before = walk.mines
        walk.mines = sorted({cell for cell in before if cell // plan.WIDTH != row}.union(dropped))
        if self.can_be_finished():
            self.spreads.append(Spread(walk.steps, row, before, dropped))
        else:
            walk.mines = before
