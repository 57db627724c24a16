"""Which games are ranked, which are compared with which, and how they add up to a win rate and streaks."""

from dataclasses import dataclass, replace
from math import inf

from demine.board.checks import plural, short_repr
from demine.board.first_click import FirstClick
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError
from demine.game.modes import Mode
from demine.game.record import MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.game.statistics import bbbv_progress

_HELP = MoveKind.HINT, MoveKind.OVERLAY, MoveKind.ANALYSIS, MoveKind.CODE
DAILY, SHARED = "daily", "shared"
RACE = "race"
"""Why a game of a race is unranked: its opening was given, and others saw the same board."""
FORFEITED = "forfeited"
"""Follows the reasons of a game that began as a ranked one. It counts as not won, however it ended."""
# Each name that a category's mode can have, and the mode by whose rules it is played.
CATEGORY_MODES = {
    **{mode.value: mode for mode in Mode},
    **{f"{Mode.NO_GUESS}-{difficulty}": Mode.NO_GUESS for difficulty in Difficulty},
    DAILY: Mode.NO_GUESS,
    SHARED: Mode.PLAIN,
}


@dataclass(frozen=True)
class Category:
    """What games must share to be compared. `board` is spelled out, never a level's name."""

    board: str
    rules: str
    first_click: str
    mode: str = "plain"
    bbbv_range: str = ""
    """As `BbbvRange` writes it, which is empty for boards of any 3BV."""

    @classmethod
    def of(cls, record: Record) -> "Category":
        if record.shared:
            return cls(str(record.board), record.rules, FirstClick.SAFE.value, SHARED)
        mode = f"{record.mode}-{record.difficulty}" if record.difficulty else record.mode.value
        rule, bbbv_range = record.first_click.value, str(record.bbbv_range)
        return cls(str(record.board), record.rules, rule, DAILY if record.daily else mode, bbbv_range)


def checked_category_mode(name: str) -> str:
    if name not in CATEGORY_MODES:
        raise InvalidBoardError(
            f"unknown mode {short_repr(name)}; scores are kept for {', '.join(CATEGORY_MODES)}"
        )
    return name


@dataclass(frozen=True)
class Entry:
    """One ending of a game. A loss that is undone has one, and the game's later end has another."""

    player: str
    ended: int
    """Unix milliseconds."""
    status: str
    """`won`, `lost` or `abandoned`."""
    ms: int
    bbbv: int
    solved_bbbv: int
    clicks: int
    no_flags: bool
    unranked: tuple[str, ...]
    id: int = 0
    """Known once it is in the history."""

    @property
    def bbbv_per_second(self) -> float | None:
        return 1000 * self.solved_bbbv / self.ms if self.ms else None

    @property
    def counted_as_won(self) -> bool | None:
        """In the win rate and the streaks. None for a game that they leave out."""
        if self.unranked:
            return False if FORFEITED in self.unranked else None
        return self.status == "won"


def why_unranked(recorder: Recorder) -> tuple[str, ...]:
    reasons = {
        "undo": MoveKind.UNDO in recorder.kinds,
        "computer": recorder.computer_moved,
        "known_board": recorder.start.known_board,
        **{kind.value: kind in recorder.kinds for kind in _HELP},
    }
    return tuple(reason for reason, holds in reasons.items() if holds)


def is_forfeited(recorder: Recorder) -> bool:
    """Whether the player gave up the ranking after seeing the board, which must not save a streak.

    Help that comes with the first click was chosen before it, and a loss that was undone has been counted.
    """
    if recorder.start.known_board or recorder.loss_undone:
        return False
    opened = (move.ms for move in recorder.moves if move.kind is MoveKind.OPEN)
    unranking = (*_HELP, MoveKind.UNDO)
    helped = (move.ms for move in recorder.moves if move.kind in unranking or move.by is Mover.COMPUTER)
    return next(helped, 0) > next(opened, inf)


def entry_of(recorder: Recorder, player: str, ended: int, ms: int) -> Entry:
    """What the history is to keep of a game as it stands."""
    status = recorder.game.status.value if recorder.game.is_over else "abandoned"
    counts = *bbbv_progress(recorder), recorder.clicks
    return Entry(player, ended, status, ms, *counts, not recorder.flag_placed, why_unranked(recorder))


@dataclass(frozen=True)
class Tally:
    """`games` counts every entry, and the rest only games that began as ranked ones."""

    games: int = 0
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None

    def phrases(self) -> list[str]:
        parts = []
        if self.win_rate is not None:
            parts.append(f"Won {self.won:,} of {self.played:,} ({self.win_rate:.1%})")
            parts.append(f"streak {self.streak:,} (best {self.best_streak:,})")
        if self.games > self.played:
            parts.append(plural(self.games - self.played, "unranked game"))
        return parts

    def after(self, entry: Entry) -> "Tally":
        if (won := entry.counted_as_won) is None:
            return replace(self, games=self.games + 1)
        streak = self.streak + 1 if won else 0
        return Tally(self.games + 1, self.played + 1, self.won + won, streak, max(streak, self.best_streak))
