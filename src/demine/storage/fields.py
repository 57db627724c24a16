"""The file of a shared field: its tables, its lock, and the best scores in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, fields
from operator import attrgetter
from pathlib import Path
from typing import Any

from demine.errors import StorageError
from demine.relatives.vines.folk import Errand, Gardener
from demine.relatives.vines.ground import CELLS, SIDE, Chunk
from demine.relatives.vines.world import Changes
from demine.storage.database import Database, unix_ms
from demine.storage.history import BEST_COUNT
from demine.storage.relatives import BestScore
from demine.storage.schema import Schema

MOST_SEEDED_FIELDS = 32
CATEGORY = "Most points held"
# The server waits while it writes, and a page sends its moves again if the write fails.
WRITING_PATIENCE_SECONDS = 0.05

_VERSION_1 = (
    "CREATE TABLE field (id INTEGER PRIMARY KEY CHECK (id = 1), seed TEXT NOT NULL, turn INTEGER NOT NULL)",
    """CREATE TABLE chunks (  -- Only those that differ from how they were sown.
        x INTEGER NOT NULL,
        y INTEGER NOT NULL,
        cells BLOB NOT NULL,  -- 16 rows of 16: a hole's digit, '.' empty, '*' a seed, 'x' a spoilt seed.
        PRIMARY KEY (x, y)
    ) WITHOUT ROWID""",
    """CREATE TABLE errands (  -- The flags and spoilt seeds that wait for a farmer.
        x INTEGER NOT NULL,
        y INTEGER NOT NULL,
        owner INTEGER NOT NULL,
        is_flag INTEGER NOT NULL,
        started INTEGER NOT NULL,  -- A turn.
        farmer_x INTEGER NOT NULL,  -- Where each set out, counted from the cell.
        farmer_y INTEGER NOT NULL,
        rabbit_x INTEGER,
        rabbit_y INTEGER,
        PRIMARY KEY (x, y)
    ) WITHOUT ROWID""",
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY,  -- A profile in the file of games.
        points INTEGER NOT NULL,
        best INTEGER NOT NULL,
        flags INTEGER NOT NULL,
        roots INTEGER NOT NULL,
        harvests INTEGER NOT NULL,
        races INTEGER NOT NULL,
        moves INTEGER NOT NULL,
        x INTEGER NOT NULL,
        y INTEGER NOT NULL,
        worked INTEGER,  -- A turn, as is the next.
        inspecting_until INTEGER,
        name TEXT NOT NULL,
        bookmark TEXT NOT NULL,
        earned INTEGER NOT NULL  -- When the best was reached, in Unix milliseconds.
    )""",
)
FIELD = Schema(int.from_bytes(b"dmvi"), (_VERSION_1,))

_FILE_NAME = re.compile(r"vines(?:-seed-(0|-?[1-9][0-9]*))?\.sqlite3")
_GARDENER = [each.name for each in fields(Gardener)]
_values_of = attrgetter(*_GARDENER)
_SAVE_PLAYER = (
    f"INSERT INTO players ({', '.join(_GARDENER)}, name, bookmark, earned) "
    f"VALUES ({'?, ' * len(_GARDENER)}?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
    + "".join(f"{name} = excluded.{name}, " for name in [*_GARDENER[1:], "name", "bookmark"])
    + "earned = CASE WHEN excluded.best > best THEN excluded.earned ELSE earned END"
)


@dataclass(slots=True)
class Account:
    gardener: Gardener
    name: str = ""
    receipts: str = ""


def field_path(folder: Path, seed: int | None = None) -> Path:
    """The common field, or the one that is kept apart for a chosen seed."""
    return folder / ("vines.sqlite3" if seed is None else f"vines-seed-{seed}.sqlite3")


def best_scores(folder: Path, seed: int | None = None) -> dict[str, list[BestScore]]:
    """Each player's best, in the form of `RelativeGames.best`. It may be read while a server runs."""
    if not field_path(folder, seed).exists():
        return {}
    with closing(Database(field_path(folder, seed), FIELD)) as database:
        query = "SELECT id, name, best, earned FROM players WHERE best > 0 ORDER BY best DESC, earned LIMIT ?"
        rows = database.rows(query, BEST_COUNT)
    best = [BestScore(str(player), name, f"{points:,}", earned) for player, name, points, earned in rows]
    return {CATEGORY: best} if best else {}


def best_of(folder: Path, player: int) -> tuple[int, int] | None:
    """The most points that a player has held in the common field, and when."""
    if not field_path(folder).exists():
        return None
    with closing(Database(field_path(folder), FIELD)) as database:
        rows = database.rows("SELECT best, earned FROM players WHERE id = ? AND best > 0", player)
    return rows[0] if rows else None


def fields_with(folder: Path, player: int) -> Iterator[int | None]:
    """The seeds of the fields on which a player has been."""
    for path in sorted(folder.glob("vines*.sqlite3")):
        if found := _FILE_NAME.fullmatch(path.name):
            with closing(Database(path, FIELD)) as database:
                is_there = database.rows("SELECT 1 FROM players WHERE id = ?", player)
            if is_there:
                yield None if found[1] is None else int(found[1])


def _check_room_for(path: Path) -> None:
    if not path.exists() and len(list(path.parent.glob("vines-seed-*.sqlite3"))) >= MOST_SEEDED_FIELDS:
        raise StorageError(
            f"there are already {MOST_SEEDED_FIELDS} fields with a chosen seed.",
            advice=f"To make room, delete one of the vines-seed files in {path.parent}.",
        )


class FieldStore:
    """One field's file, which no other process can play on while this is open."""

    def __init__(self, folder: Path, seed: int | None, *, is_exclusive: bool = False) -> None:
        if seed is not None:
            _check_room_for(field_path(folder, seed))
        self._database = Database(field_path(folder, seed), FIELD, is_exclusive=is_exclusive)
        with ExitStack() as opened:
            opened.enter_context(closing(self._database))
            if (release := self._database.try_to_lock(self._database.path.stem)) is None:
                raise StorageError(
                    "another demine server on this computer has this field open. Play there, or stop it."
                )
            opened.callback(release)
            self.close = opened.pop_all().close

    def origin(self) -> tuple[int, int] | None:
        """The seed and the turn, unless the field has yet to begin."""
        for seed, turn in self._database.rows("SELECT seed, turn FROM field"):
            if not (isinstance(seed, str) and seed.removeprefix("-").isdecimal() and isinstance(turn, int)):
                raise self._database.damaged("its seed or its turn is not a number")
            return int(seed), turn
        return None

    def chunk(self, key: Chunk) -> bytes | None:
        rows = self._database.rows("SELECT cells FROM chunks WHERE x = ? AND y = ?", *key)
        return self._checked(rows[0][0]) if rows else None

    def chunks(self, columns: range, rows: range) -> dict[Chunk, bytes]:
        query = (
            f"SELECT x, y, cells FROM chunks WHERE y BETWEEN ? AND ? AND x IN (?{', ?' * (len(columns) - 1)})"
        )
        return {
            (x, y): self._checked(cells)
            for x, y, cells in self._database.rows(query, rows[0], rows[-1], *columns)
        }

    def errands(self) -> tuple[Errand, ...]:
        query = "SELECT x, y, owner, is_flag, started, farmer_x, farmer_y, rabbit_x, rabbit_y FROM errands"
        return tuple(
            Errand((x, y), owner, bool(is_flag), started, (dx, dy), None if rx is None else (rx, ry))
            for x, y, owner, is_flag, started, dx, dy, rx, ry in map(
                self._numbers, self._database.rows(query)
            )
        )

    def account(self, player: int) -> Account:
        query = f"SELECT {', '.join(_GARDENER)}, name, bookmark FROM players WHERE id = ?"
        for *numbers, name, receipts in self._database.rows(query, player):
            return Account(Gardener(*self._numbers(numbers)), str(name), str(receipts))
        return Account(Gardener(player))

    def save(self, origin: tuple[int, int] | None, changes: Changes, accounts: Iterable[Account]) -> None:
        now = unix_ms()
        with self._database.writing(WRITING_PATIENCE_SECONDS) as connection:
            if origin:
                connection.execute("REPLACE INTO field VALUES (1, ?, ?)", [str(origin[0]), origin[1]])
            connection.executemany(
                "INSERT INTO chunks VALUES (?, ?, ?) ON CONFLICT (x, y) DO UPDATE SET cells = excluded.cells",
                [(x, y, cells) for (x, y), cells in changes.chunks.items()],
            )
            connection.executemany(
                _SAVE_PLAYER, [(*_values_of(one.gardener), one.name, one.receipts, now) for one in accounts]
            )
            for spot, errand in changes.errands.items():
                if errand is None:
                    connection.execute("DELETE FROM errands WHERE x = ? AND y = ?", spot)
                    continue
                walks = *errand.farmer, *(errand.rabbit or (None, None))
                connection.execute(
                    "REPLACE INTO errands VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [*spot, errand.owner, errand.is_flag, errand.started, *walks],
                )

    def delete_account(self, player: int) -> None:
        self._database.execute("DELETE FROM players WHERE id = ?", player)

    def _checked(self, cells: object) -> bytes:
        if not isinstance(cells, bytes) or len(cells) != SIDE * SIDE or cells.strip(CELLS):
            raise self._database.damaged("a chunk of the field cannot be read")
        return cells

    def _numbers(self, row: Sequence[Any]) -> Sequence[Any]:
        if not all(isinstance(value, int | None) for value in row):
            raise self._database.damaged("a player or a flag cannot be read")
        return row
