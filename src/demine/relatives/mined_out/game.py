"""The run of levels, with its one life and its points."""

from dataclasses import dataclass
from typing import Literal, Self

from demine.board.rng import Rng
from demine.errors import InvalidBoardError, RefusedMoveError
from demine.relatives.mined_out import levels, plan
from demine.relatives.mined_out.field import Field
from demine.relatives.mined_out.view import FenceReplay, FenceView
from demine.relatives.relative import Outcome, Relative, Score
from demine.relatives.walk import Step

LOSSES = {"mine": "You stepped on a mine", "fence": "You touched the fence", "bug": "The beetle caught you"}


@dataclass(frozen=True)
class Options:
    level: int = 1

    def __post_init__(self) -> None:
        if self.level not in levels.STARTING_BONUS:
            raise InvalidBoardError(f"a game starts at level 1 to {levels.LAST_LEVEL - 1}, not {self.level}")


@dataclass(frozen=True)
class Onward:
    """From the replay to the next level."""

    kind: Literal["onward"]


def _rng(seed: int, level: int, step: int) -> Rng:
    """Step 0 is the deal. So a seed gives a level the same field and spreaders whatever came before."""
    return Rng((seed << 4 | level) << 32 | step)


@dataclass
class BehindTheFence(Relative[Options, Step | Onward]):
    options: Options
    seed: int
    field: Field
    earlier_points: int = 0
    earlier_steps: int = 0

    @classmethod
    def start(cls, options: Options, seed: int) -> Self:
        return cls(options, seed, Field.deal(options.level, 0, _rng(seed, options.level, 0)))

    def play(self, move: Step | Onward, ms: int) -> None:
        field = self.field
        if isinstance(move, Step):
            if field.ending:
                raise RefusedMoveError("this level is over: go on to the next")
            field.step(move, _rng(self.seed, field.level, field.walk.steps + 1))
        elif field.is_cleared:
            self.earlier_points = self.points
            self.earlier_steps += field.walk.steps
            self.field = Field.deal(field.level + 1, self.earlier_points, _rng(self.seed, field.level + 1, 0))
        else:
            raise RefusedMoveError("cross this field first")

    def is_slow(self, move: Step | Onward) -> bool:
        return isinstance(move, Onward)

    @property
    def earnings(self) -> dict[str, int]:
        """This level's points so far, by what they are for."""
        field = self.field
        earned = {"ducklings": levels.DUCKLING_POINTS * (len(field.ducklings) - len(field.waiting))}
        if field.is_cleared:
            earned["speed"] = levels.speed_points(field.level, field.walk.steps)
            earned["start"] = levels.STARTING_BONUS[field.level] if field.level == self.options.level else 0
            earned["worm"] = levels.WORM_POINTS if field.ending == "worm" else 0
        return {reason: points for reason, points in earned.items() if points}

    @property
    def points(self) -> int:
        return self.earlier_points + sum(self.earnings.values())

    def view(self) -> FenceView:
        field, walk = self.field, self.field.walk
        bug, bug_rules = field.bug_at(walk.steps), levels.BUGS.get(field.level)
        return {
            "grid": plan.GRID,
            "level": field.level,
            "points": self.points,
            "earnings": self.earnings,
            "worth": levels.speed_points(field.level, walk.steps),
            "steps": walk.steps,
            "at": walk.at,
            "reading": field.readings[-1],
            "trail": [] if field.has_faded and not field.ending else list(walk.trail),
            "fence": field.fence,
            "gate": sorted(plan.GATE),
            "is_gate_open": field.gate_opened_at is not None,
            "mines": walk.mines if field.ending else field.visible_mines,
            "ducklings": field.waiting,
            "worm": field.worm,
            "bug": bug,
            "bug_in": bug_rules.first_step - walk.steps if bug_rules and bug is None else None,
            "spread": next((spread.row for spread in field.spreads if spread.step == walk.steps), None),
            "ending": field.ending,
            "replay": self._replay() if field.ending else None,
        }

    def _replay(self) -> FenceReplay:
        field = self.field
        return {
            "readings": field.readings,
            "bug": [field.bug_at(step) for step in range(len(field.walk.trail))],
            "ducklings": field.ducklings,
            "gate_opened_at": field.gate_opened_at,
            "spreads": [
                {"step": spread.step, "row": spread.row, "mines_before": spread.mines_before}
                for spread in field.spreads
            ],
        }

    @property
    def outcome(self) -> Outcome | None:
        ending, points = self.field.ending, f"{self.points:,} points"
        if ending == "worm":
            return Outcome(True, "The glow-worm is free", points)
        return (
            Outcome(False, LOSSES[ending], f"Level {self.field.level}, {points}")
            if ending in LOSSES
            else None
        )

    @property
    def score(self) -> Score | None:
        """The bonus for a late start is there to let all games share one table."""
        if not self.points:
            return None
        first, last = self.options.level, self.field.level
        reach = f"level {last}" if first == last else f"levels {first} to {last}"
        text = f"{self.points:,} points, {reach}" + (", won" if self.field.ending == "worm" else "")
        return Score("Points", (-self.points, self.earlier_steps + self.field.walk.steps), text)
