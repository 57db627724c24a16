"""The drills that were found in the history, the puzzles that were missed, and when each is to be tried."""

from dataclasses import dataclass
from typing import Any

from demine.board.checks import short_repr
from demine.coach.puzzles.codes import is_code
from demine.errors import InvalidRecordError
from demine.storage.database import Database
from demine.storage.history import IS_OWN

# By the clean solves that a failed drill still needs: it comes back soon, and once more the next day.
WAIT_MS = {2: 5 * 60_000, 1: 20 * 3_600_000}
QUEUE_LENGTH = 100


def recency(owed: int, due: int | None) -> tuple[int, int, int]:
    """Orders two standings of one drill by their last tries, as far as `due` shows when those were."""
    return (0, 0, -owed) if due is None else (1, due - WAIT_MS.get(owed, 0), owed)


def _place_of(name: str) -> tuple[str, str]:
    """A drill's table, and the condition that finds it there. A missed puzzle goes by its code."""
    if is_code(name):
        return "puzzles", "profile = ? AND code = ? AND solved = 0"
    return "drills", "profile = ? AND id = ?"


@dataclass(frozen=True)
class DrillQueue:
    queue: list[str]
    """What to try now: failed drills that are due, then new ones, from the latest game back."""
    ready: int
    """How many there are of those; the queue holds the first."""
    waiting: int
    solved: int
    next_due: int | None
    """When the first of the waiting ones comes back."""


class Drills:
    def __init__(self, database: Database, profile: int) -> None:
        self._database = database
        self._profile = profile

    def add(self, name: str, game: int, data: bytes) -> None:
        """A position that is met again is still one drill, which moves to a game that is the player's own."""
        self._database.execute(
            "INSERT INTO drills VALUES (?, ?, ?, 1, NULL, ?) ON CONFLICT (profile, id) DO UPDATE "
            "SET game = excluded.game, data = excluded.data "
            f"WHERE NOT (SELECT {IS_OWN} FROM history WHERE history.id = drills.game)",
            *(self._profile, name, game, data),
        )

    def load(self, name: str) -> tuple[bytes, int, bool]:
        """The packed drill, the id of its game, and whether it has ever been failed."""
        data, game, due = self._row("data, game, due", name)
        return data, game, due is not None

    def check(self, name: str) -> None:
        """Refuses a name that is none of the player's drills."""
        self._row("owed", name)

    def note_try(self, name: str, *, clean: bool, now: int) -> None:
        """A failed drill that is solved before it is due, with the answer fresh in mind, earns nothing."""
        with self._database.writing():
            owed, due = self._row("owed, due", name)
            if clean and (not owed or (due is not None and due > now)):
                return
            owed = owed - 1 if clean else max(WAIT_MS)
            due = now + WAIT_MS[owed] if owed else due
            table, is_it = _place_of(name)
            change = f"UPDATE {table} SET owed = ?, due = ? WHERE {is_it}"
            self._database.execute(change, owed, due, self._profile, name)

    def queue(self, now: int) -> DrillQueue:
        own = (
            "FROM (SELECT drills.id AS name, owed, due, ended, drills.rowid AS place FROM drills "
            f"JOIN history ON history.id = game WHERE drills.profile = {self._profile:d} AND {IS_OWN} "
            "UNION ALL SELECT code, owed, due, ended, rowid FROM puzzles "
            f"WHERE profile = {self._profile:d} AND solved = 0)"
        )
        is_ready, is_waiting = f"owed AND coalesce(due, 0) <= {now:d}", f"owed AND due > {now:d}"
        order = f"ORDER BY due IS NULL, due, ended DESC, place LIMIT {QUEUE_LENGTH}"
        names = self._database.rows(f"SELECT name {own} WHERE {is_ready} {order}")
        [counts] = self._database.rows(
            f"SELECT count(CASE WHEN {is_ready} THEN 1 END), count(CASE WHEN {is_waiting} THEN 1 END), "
            f"count(CASE WHEN NOT owed THEN 1 END), min(CASE WHEN {is_waiting} THEN due END) {own}"
        )
        return DrillQueue([name for (name,) in names], *counts)

    def _row(self, columns: str, name: str) -> tuple[Any, ...]:
        table, is_it = _place_of(name)
        query = f"SELECT {columns} FROM {table} WHERE {is_it}"
        for row in self._database.rows(query, self._profile, name):
            return tuple(row)
        raise InvalidRecordError(f"there is no drill {short_repr(name)}")
