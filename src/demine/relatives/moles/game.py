"""The puzzle levels and Time Attack."""

from dataclasses import dataclass
from typing import Literal, Self, TypedDict

from demine.board.checks import plural
from demine.board.rng import Rng
from demine.errors import InvalidBoardError
from demine.relatives.moles.lawn import Event, Lawn, LawnView
from demine.relatives.moles.levels import LEVELS, open_lawn
from demine.relatives.relative import Outcome, Relative, Score

REPAIRS = 3
FIRST_MOLES, MORE_MOLES, MOST_MOLES = 10, 2, 24
START_MS, CATCH_MS, MISTAKE_MS = 120_000, 5_000, 15_000
CATCH_POINTS, LONGEST_STREAK = 100, 5


@dataclass(frozen=True)
class Options:
    mode: Literal["puzzle", "time"] = "puzzle"
    level: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.level <= len(LEVELS):
            raise InvalidBoardError(f"the levels run from 1 to {len(LEVELS)}")


@dataclass(frozen=True)
class Move:
    kind: Literal["drive", "extract"]
    cell: int


class TimeAttack(TypedDict):
    points: int
    streak: int
    lawn: int


class PatrolView(LawnView):
    moves: int
    last: tuple[Event, int] | None
    repairs: int | None
    attack: TimeAttack | None
    moles: list[int]
    """Those still in the ground, once the game is over."""
    levels: list[tuple[str, str]]
    """Each level's name, and the logic that it needs."""


@dataclass
class LawnPatrol(Relative[Options, Move]):
    options: Options
    seed: int
    lawn: Lawn
    lawns_cleared: int = 0
    moves: int = 0
    last: tuple[Event, int] | None = None
    last_ms: int = 0
    caught: int = 0
    mistakes: int = 0
    streak: int = 0
    points: int = 0
    is_time_up: bool = False

    @classmethod
    def start(cls, options: Options, seed: int) -> Self:
        if options.mode == "time":
            return cls(options, seed, _timed_lawn(seed, 0))
        return cls(options, seed, Lawn.dealt(LEVELS[options.level - 1], Rng(seed)))

    @property
    def is_timed(self) -> bool:
        return self.options.mode == "time"

    @property
    def repairs(self) -> int:
        return REPAIRS + self.lawn.spares_found - self.mistakes

    def play(self, move: Move, ms: int) -> None:
        event = self.lawn.drive(move.cell) if move.kind == "drive" else self.lawn.extract(move.cell)
        self.lawn.walk.forget_repeats()
        self.moves, self.last, self.last_ms = self.moves + 1, (event, move.cell), ms
        if event == "caught":
            self.caught += 1
            self.streak = min(self.streak + 1, LONGEST_STREAK)
            self.points += CATCH_POINTS * self.streak
        elif event in ("missed", "bumped"):
            self.mistakes += 1
            self.streak = 0
        if self.deadline_ms is None:
            return
        if ms >= self.deadline_ms:
            self.time_up()
        elif not self.lawn.walk.mines:
            self.lawns_cleared += 1
            self.lawn = _timed_lawn(self.seed, self.lawns_cleared)

    def is_slow(self, move: Move) -> bool:
        return self.is_timed and self.lawn.walk.mines == [move.cell]

    @property
    def deadline_ms(self) -> int | None:
        return START_MS + CATCH_MS * self.caught - MISTAKE_MS * self.mistakes if self.is_timed else None

    def time_up(self) -> None:
        self.is_time_up = True

    def view(self) -> PatrolView:
        timed = TimeAttack(points=self.points, streak=self.streak, lawn=self.lawns_cleared + 1)
        return {
            **self.lawn.view(),
            "moves": self.moves,
            "last": self.last,
            "repairs": None if self.is_timed else self.repairs,
            "attack": timed if self.is_timed else None,
            "moles": self.lawn.walk.mines[:] if self.outcome else [],
            "levels": [(garden.name, str(garden.needs)) for garden in LEVELS],
        }

    @property
    def outcome(self) -> Outcome | None:
        if self.is_time_up:
            tally = f"{plural(self.caught, 'mole')} caught, {plural(self.lawns_cleared, 'lawn')} cleared"
            return Outcome(self.points > 0, f"Time is up: {plural(self.points, 'point')}", tally)
        if self.is_timed:
            return None
        left = len(self.lawn.walk.mines)
        if self.repairs <= 0:
            text = f"{plural(left, 'mole')} still in the ground" if left else "On the very last mole"
            return Outcome(False, "The buggy is wrecked", text)
        return None if left else Outcome(True, f"{self.lawn.name} is clear", self._record)

    @property
    def score(self) -> Score | None:
        if self.is_timed:
            rank = -self.points, self.mistakes
            return Score("Time Attack", rank, plural(self.points, "point")) if self.points else None
        if not (self.outcome and self.outcome.won):
            return None
        return Score(f"Level {self.options.level}", (self.mistakes, self.last_ms), self._record)

    @property
    def _record(self) -> str:
        mistakes = f", {plural(self.mistakes, 'mistake')}" if self.mistakes else ""
        return f"{self.last_ms / 1000:.1f} s{mistakes}"


def _timed_lawn(seed: int, cleared: int) -> Lawn:
    moles = min(FIRST_MOLES + MORE_MOLES * cleared, MOST_MOLES)
    return Lawn.dealt(open_lawn(moles), Rng(seed << 32 | cleared))
