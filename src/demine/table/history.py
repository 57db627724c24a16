"""Finished games: the history, the best times, the win rate and the streaks."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, field, replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from demine.board.checks import plural, short_repr
from demine.board.first_click import FirstClick
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError, InvalidRecordError
from demine.game.modes import Mode
from demine.game.record import Record
from demine.game.replay import Replay
from demine.table.database import kept_open
from demine.table.packing import RECORD_FORMAT, inflate, pack

BEST_COUNT = 10
PAGE_LENGTH = 50
LAST_ID = 2**63 - 1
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

IS_IMPORTED = f"unranked GLOB '{IMPORTED}*'"
IS_OWN = (
    f"(NOT {IS_IMPORTED} OR player IN (SELECT name FROM own_names WHERE own_names.profile = history.profile "
    "UNION SELECT name FROM profiles WHERE profiles.id = history.profile))"
)
"""A condition on the history: the game was played here, or imported under one of the player's own names."""

_ENTRY = "player, ended, status, ms, bbbv, solved_bbbv, clicks, no_flags, unranked"
_CATEGORY_ID = "(SELECT id FROM categories WHERE (board, rules, first_click, mode) = (?, ?, ?, ?))"
_NEXT_ID = "(SELECT 1 + max(highest_id, coalesce((SELECT max(id) FROM history), 0)) FROM deleted)"
WITHIN = f"profile = ? AND category = {_CATEGORY_ID}"
"""A condition that takes a profile and the fields of a category."""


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
    id: int | None = None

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


def add(connection: Connection, profile: int, fingerprint: str, entry: Entry, record: Record) -> Placing:
    """Add an ending to the history, unless it is there already."""
    known = "SELECT id FROM history WHERE profile = ? AND fingerprint = ?"
    if rows := connection.execute(known, [profile, fingerprint]).fetchall():
        return Placing(id=rows[0][0])
    category = Category.of(record)
    placing = _placing(connection, profile, category, entry)
    number = insert(connection, profile, fingerprint, entry, category, layout_digest(record), pack(record))
    return replace(placing, id=number)


def layout_digest(record: Record) -> bytes:
    mines = b"" if record.layout is None else record.layout._codes
    return sha256(f"{record.board}\n".encode() + mines).digest()[:12]


def insert(
    connection: Connection,
    profile: int,
    fingerprint: str,
    entry: Entry,
    category: Category,
    layout: bytes,
    data: bytes,
) -> int:
    """Add an entry with its packed record, and give its id."""
    names = astuple(category)
    connection.execute(
        "INSERT OR IGNORE INTO categories (board, rules, first_click, mode) VALUES (?, ?, ?, ?)", names
    )
    *facts, unranked, _ = astuple(entry)
    added = connection.execute(
        f"INSERT INTO history (id, fingerprint, profile, category, {_ENTRY}, layout) "
        f"VALUES ({_NEXT_ID}, ?, ?, {_CATEGORY_ID}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [fingerprint, profile, *names, *facts, " ".join(unranked), layout],
    )
    connection.execute("INSERT INTO records VALUES (?, ?, ?)", [added.lastrowid, RECORD_FORMAT, data])
    connection.execute(
        f"REPLACE INTO tallies VALUES (?, {_CATEGORY_ID}, ?, ?, ?, ?, ?)",
        [profile, *names, *astuple(tally(connection, profile, category).after(entry))],
    )
    assert added.lastrowid is not None
    return added.lastrowid


def delete(connection: Connection, profile: int, numbers: Iterable[int]) -> None:
    """A ranked game stays in the win rate and the streaks, and its board stays seen, so nothing is gained."""
    for number in numbers:
        entry, category = game(connection, profile, number)
        for table, key in ("drills", "game"), ("reviews", "id"), ("records", "id"), ("history", "id"):
            connection.execute(f"DELETE FROM {table} WHERE {key} = ?", [number])
        connection.execute("UPDATE deleted SET highest_id = max(highest_id, ?)", [number])
        if entry.unranked:
            connection.execute(
                f"UPDATE tallies SET games = games - 1 WHERE {WITHIN}", [profile, *astuple(category)]
            )
    connection.execute("DELETE FROM tallies WHERE profile = ? AND games = 0", [profile])


def set_player(connection: Connection, profile: int, fingerprint: str, name: str) -> None:
    query = "UPDATE history SET player = ? WHERE profile = ? AND fingerprint = ?"
    connection.execute(query, [name, profile, fingerprint])


def played_by(player: str | None) -> tuple[str, list[str]]:
    """A condition on the history and its values: one player's imports or, without a name, one's own games."""
    return (IS_OWN, []) if player is None else (f"{IS_IMPORTED} AND player = ?", [player])


def imported_players(connection: Connection, profile: int) -> list[ImportedPlayer]:
    """Those with the most games first."""
    rows = connection.execute(
        f"SELECT player, count(*), {IS_OWN} FROM history WHERE profile = ? AND {IS_IMPORTED} "
        "GROUP BY player ORDER BY count(*) DESC, player",
        [profile],
    )
    return [ImportedPlayer(name, games, bool(is_own)) for name, games, is_own in rows]


def imports_of(connection: Connection, profile: int, player: str) -> list[int]:
    query = f"SELECT id FROM history WHERE profile = ? AND {IS_IMPORTED} AND player = ?"
    return [number for (number,) in connection.execute(query, [profile, player])]


def categories_of(connection: Connection, profile: int, player: str | None) -> list[Category]:
    """Those in which that player has games, the most played first."""
    condition, values = played_by(player)
    rows = connection.execute(
        "SELECT board, rules, first_click, mode FROM history JOIN categories ON categories.id = category "
        f"WHERE profile = ? AND {condition} GROUP BY category ORDER BY count(*) DESC, category",
        [profile, *values],
    )
    return [Category(*row) for row in rows]


def game(connection: Connection, profile: int, number: int) -> tuple[Entry, Category]:
    row = connection.execute(
        f"SELECT {_ENTRY}, history.id, board, rules, first_click, mode FROM history "
        f"JOIN categories ON categories.id = category WHERE profile = ? AND history.id = ?",
        [profile, number if 0 <= number <= LAST_ID else None],
    ).fetchone()
    if row is None:
        raise InvalidRecordError(f"the history has no game {short_repr(number)}")
    return _entry(row[:-4]), Category(*row[-4:])


def replay(connection: Connection, profile: int, number: int) -> Replay:
    """The whole game behind an entry."""
    entry, _ = game(connection, profile, number)
    row = connection.execute("SELECT data FROM records WHERE id = ?", [number]).fetchone()
    text = inflate(row[0] if row else b"")
    if IMPORTED in entry.unranked:
        return Replay.parse(text)
    began = datetime.fromtimestamp(max(entry.ended - entry.ms, 0) / 1000, UTC)
    return Replay._of(Record.parse(text), time=entry.ms / 1000, player=entry.player, date=began)


def stored_replay(path: Path, profile: int, number: int) -> Replay:
    """The same, for a worker process."""
    with kept_open(path).reading() as connection:
        return replay(connection, profile, number)


def latest_id(connection: Connection, profile: int) -> int | None:
    """The last game that was played here to its end."""
    row = connection.execute(
        f"SELECT id FROM history WHERE profile = ? AND status != 'abandoned' "
        f"AND NOT {IS_IMPORTED} ORDER BY id DESC LIMIT 1",
        [profile],
    ).fetchone()
    return None if row is None else int(row[0])


def best(connection: Connection, profile: int, category: Category) -> list[Entry]:
    """The fastest ranked wins. Of equal times, the earlier stands higher."""
    rows = connection.execute(
        f"SELECT {_ENTRY}, id FROM history WHERE {WITHIN} AND status = 'won' AND unranked = '' "
        f"ORDER BY ms, id LIMIT {BEST_COUNT}",
        [profile, *astuple(category)],
    )
    return list(map(_entry, rows))


def page(
    connection: Connection, profile: int, category: Category, before: int = LAST_ID, player: str | None = None
) -> tuple[list[Entry], bool]:
    """The latest entries that ended before entry `before`, newest first, and whether there are older ones."""
    query = "SELECT ended FROM history WHERE profile = ? AND id = ?"
    (ended,) = connection.execute(query, [profile, before]).fetchone() or [LAST_ID]
    condition, values = played_by(player)
    rows = connection.execute(
        f"SELECT {_ENTRY}, id FROM history WHERE {WITHIN} AND {condition} AND (ended, id) < (?, ?) "
        "ORDER BY ended DESC, id DESC LIMIT ?",
        [profile, *astuple(category), *values, ended, before, PAGE_LENGTH + 1],
    ).fetchall()
    return list(map(_entry, rows[:PAGE_LENGTH])), len(rows) > PAGE_LENGTH


def tally(connection: Connection, profile: int, category: Category) -> Tally:
    query = f"SELECT games, played, won, streak, best_streak FROM tallies WHERE {WITHIN}"
    return Tally(*connection.execute(query, [profile, *astuple(category)]).fetchone() or ())


def tallies(connection: Connection, profile: int) -> dict[Category, Tally]:
    """Every category that has games, the most played first."""
    rows = connection.execute(
        "SELECT board, rules, first_click, mode, games, played, won, streak, best_streak FROM tallies "
        "JOIN categories ON id = category WHERE profile = ? ORDER BY games DESC, id",
        [profile],
    )
    return {Category(*row[:4]): Tally(*row[4:]) for row in rows}


def _placing(connection: Connection, profile: int, category: Category, entry: Entry) -> Placing:
    if entry.status != "won" or entry.unranked:
        return Placing()
    times = [other.ms for other in best(connection, profile, category)]
    rank = 1 + sum(ms <= entry.ms for ms in times)
    return Placing(rank if rank <= BEST_COUNT else None, min(times, default=None))


def _entry(row: tuple[Any, ...]) -> Entry:
    player, ended, status, ms, bbbv, solved, clicks, no_flags, unranked, number = row
    return Entry(
        player, ended, status, ms, bbbv, solved, clicks, bool(no_flags), (*unranked.split(),), number
    )
