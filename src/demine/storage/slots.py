"""Save slots: where each process keeps its game in progress, out of the others' reach.

Their tables are named `seats`, and their receipts `bookmark`.
"""

import json
import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import count

from demine.game.record import Move, Record
from demine.storage.database import Database, unix_ms
from demine.storage.entries import RECORD_FORMAT, pack, unpack

RESTORED_MARK = "+"
"""In the id of a game from a backup, between the id that it first had and a new part."""


@dataclass(frozen=True)
class SavedGame:
    game_id: str
    start: Record
    moves: Sequence[Move]
    clock_ms: int | None
    paused: bool
    in_progress: bool
    receipts: str

    @property
    def record(self) -> Record:
        return replace(self.start, moves=tuple(self.moves))


class SaveSlot:
    """A place for one game, held by a lock until `release`."""

    def __init__(self, database: Database, number: int, profile: int, release: Callable[[], None]) -> None:
        self._database = database
        self._number = number
        self._profile = profile
        self.release = release
        self._start: Record | None = None
        self._edition = ""

    @classmethod
    def take(
        cls, database: Database, profile: int, suits: Callable[[Record], bool]
    ) -> tuple["SaveSlot", SavedGame | None]:
        """A free slot and its game: the latest in progress that suits, or else one that nobody will miss."""
        rows = database.rows(
            "SELECT id, profile = ? AND (format IS NULL OR format = ?) FROM seats "
            "LEFT JOIN seat_records ON seat = id ORDER BY in_progress DESC, updated DESC",
            *(profile, RECORD_FORMAT),
        )
        used = {number for number, _ in rows}
        ours = (number for number, is_ours in rows if is_ours)
        unused = (number for number in count(1) if number not in used)
        while True:
            number = next(ours, None) or next(unused)
            if (release := database.try_to_lock(f"seat-{number}")) is None:
                continue
            with ExitStack() as unless_taken:
                unless_taken.callback(release)
                # Another process may have given it to one of its players since the slots were listed.
                if database.rows("SELECT 1 FROM seats WHERE id = ? AND profile != ?", number, profile):
                    continue
                slot = cls(database, number, profile, release)
                saved = slot.load()
                if saved is None or not saved.in_progress or suits(saved.start):
                    unless_taken.pop_all()
                    return slot, saved

    def load(self) -> SavedGame | None:
        return _load(self._database, self._number)

    def save(self, game: SavedGame) -> None:
        """Write whatever the file lacks, so that one save makes up for any that failed."""
        if game.start is not self._start:
            self._start, self._edition = game.start, secrets.token_hex(8)
        edition, number = f"{self._edition} {game.game_id}", self._number
        clock = game.clock_ms, game.paused, game.in_progress
        row = number, self._profile, game.game_id, edition, len(game.moves), *clock, game.receipts, unix_ms()
        with self._database.writing() as connection:
            query = "SELECT move_count FROM seats WHERE id = ? AND edition = ?"
            stored = connection.execute(query, [number, edition]).fetchone()
            connection.execute("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            if stored is None:
                connection.execute("DELETE FROM seat_moves WHERE seat = ?", [number])
                start = number, RECORD_FORMAT, pack(game.start)
                connection.execute("REPLACE INTO seat_records VALUES (?, ?, ?)", start)
            unsaved = range(stored[0] if stored else 0, len(game.moves))
            connection.executemany(
                "INSERT INTO seat_moves VALUES (?, ?, ?)",
                [(number, place, _move_text(game.moves[place])) for place in unsaved],
            )


def latest_start(database: Database, profile: int) -> Record | None:
    """The start of the game that was played last, in any of the player's slots."""
    data = database.value(
        "SELECT data FROM seats JOIN seat_records ON seat = id WHERE profile = ? AND format = ? "
        "ORDER BY updated DESC LIMIT 1",
        *(profile, RECORD_FORMAT),
    )
    try:
        return None if data is None else unpack(data)
    except ValueError as error:
        raise database.damaged(f"the latest game cannot be read: {error}") from None


def games_in_progress(database: Database, profile: int) -> list[SavedGame]:
    """The latest first, whichever process has its slot."""
    query = (
        "SELECT id FROM seats JOIN seat_records ON seat = id "
        "WHERE profile = ? AND in_progress AND format = ? ORDER BY updated DESC"
    )
    with database.reading():
        numbers = database.rows(query, profile, RECORD_FORMAT)
        return [saved for (number,) in numbers if (saved := _load(database, number))]


def _move_text(move: Move) -> str:
    return json.dumps([*move.to_data(), move.path] if move.path else move.to_data())


def _load(database: Database, number: int) -> SavedGame | None:
    with database.reading():
        rows = database.rows(
            "SELECT game, clock_ms, paused, in_progress, bookmark, move_count, data "
            "FROM seats LEFT JOIN seat_records ON seat = id WHERE id = ?",
            number,
        )
        texts = database.rows("SELECT move FROM seat_moves WHERE seat = ? ORDER BY number", number)
    if not rows:
        return None
    game_id, clock_ms, paused, in_progress, receipts, move_count, data = rows[0]
    try:
        start = unpack(data)
        moves = [
            Move.from_data(data[:4], start.board.grid, *data[4:])
            for data in (json.loads(text) for (text,) in texts)
        ]
        if len(moves) != move_count:
            raise ValueError(f"it has {len(moves)} of its {move_count} moves")
    except (ValueError, TypeError) as error:
        raise database.damaged(f"the game in progress cannot be read: {error}") from None
    return SavedGame(game_id, start, moves, clock_ms, bool(paused), bool(in_progress), receipts)
