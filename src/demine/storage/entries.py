"""What the history holds: its categories, entries and tallies, and games as compressed JSON."""

import zlib
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from hashlib import sha256

from demine.board.checks import plural, short_repr
from demine.board.first_click import FirstClick
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError, InvalidRecordError
from demine.game.modes import Mode
from demine.game.record import Record
from demine.game.replay import Replay

RECORD_FORMAT = "demine+zlib"
DAILY, SHARED = "daily", "shared"
IMPORTED = "imported"
"""The first of an imported game's reasons for being unranked."""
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

    @classmethod
    def of(cls, record: Record) -> "Category":
        if record.shared:
            return cls(str(record.board), record.rules, FirstClick.SAFE.value, SHARED)
        mode = f"{record.mode}-{record.difficulty}" if record.difficulty else record.mode.value
        return cls(str(record.board), record.rules, record.first_click.value, DAILY if record.daily else mode)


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


@dataclass(frozen=True)
class ImportedPlayer:
    name: str
    games: int
    is_own: bool


@dataclass(frozen=True)
class Placing:
    """Where a game stands among the best times. Only ranked wins have one."""

    rank: int | None = None
    previous_best_ms: int | None = None
    id: int | None = field(default=None, compare=False)
    """The game's place in the history, which every game has."""


@dataclass(frozen=True)
class Tally:
    """`games` counts every entry, and the rest only ranked ones."""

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
        if entry.unranked:
            return replace(self, games=self.games + 1)
        won = entry.status == "won"
        streak = self.streak + 1 if won else 0
        return Tally(self.games + 1, self.played + 1, self.won + won, streak, max(streak, self.best_streak))


@dataclass(frozen=True)
class StoredGame:
    """An entry with its whole game, still packed, since unpacking a long one is work for a job."""

    entry: Entry
    category: Category
    layout: bytes
    """A digest, by which a replay is known when it is imported again."""
    data: bytes

    @classmethod
    def of(cls, entry: Entry, record: Record, replay: Replay | None = None) -> "StoredGame":
        mines = b"" if record.layout is None else record.layout.codes
        digest = sha256(f"{record.board}\n".encode() + mines).digest()[:12]
        return cls(entry, Category.of(record), digest, pack(replay or record))

    def replay(self) -> Replay:
        entry, text = self.entry, inflate(self.data)
        if IMPORTED in entry.unranked:
            return Replay.parse(text)
        began = datetime.fromtimestamp(max(entry.ended - entry.ms, 0) / 1000, UTC)
        return Replay.of(Record.parse(text), time=entry.ms / 1000, player=entry.player, date=began)


def pack(record: Record | Replay) -> bytes:
    return zlib.compress(str(record).encode())


def unpack(data: bytes) -> Record:
    return Record.parse(inflate(data))


def inflate(data: bytes) -> bytes:
    try:
        return zlib.decompress(data)
    except (zlib.error, TypeError) as error:
        raise InvalidRecordError(f"not a game record: {error}") from None
