"""The drills that were found in the history, and when each is to be tried."""

import json
import zlib
from dataclasses import dataclass
from sqlite3 import Connection

from demine.board.checks import short_repr
from demine.board.layout import Layout
from demine.board.position import Position
from demine.coach.drills import Drill
from demine.coach.exercises import Aim, Exercise
from demine.errors import InvalidRecordError
from demine.game.record import refusing_bad_data
from demine.solver.steps import Technique
from demine.table.history import IS_OWN
from demine.table.packing import inflate

# By the clean solves that a failed drill still needs: it comes back soon, and once more the next day.
WAIT_MS = {2: 5 * 60_000, 1: 20 * 3_600_000}
QUEUE_LENGTH = 100


@dataclass(frozen=True)
class Standing:
    queue: list[str]
    """What to try now: failed drills that are due, then new ones, from the latest game back."""
    ready: int
    """How many there are of those; the queue holds the first."""
    waiting: int
    solved: int
    next_due: int | None
    """When the first of the waiting ones comes back."""


def add(connection: Connection, profile: int, game: int, drill: Drill) -> None:
    """A position that is met again is still one drill, which moves to a game that is the player's own."""
    exercise = drill.exercise
    data = {
        **{name: getattr(drill, name) for name in ("technique", "reason", "text", "index", "near")},
        "position": str(exercise.position),
        "mines": sorted(exercise.layout.mines),
        "aim": exercise.aim,
        "wanted": exercise.wanted,
    }
    connection.execute(
        "INSERT INTO drills VALUES (?, ?, ?, 1, NULL, ?) ON CONFLICT (profile, id) DO UPDATE "
        "SET game = excluded.game, data = excluded.data "
        f"WHERE NOT (SELECT {IS_OWN} FROM history WHERE history.id = drills.game)",
        [profile, drill.id, game, zlib.compress(json.dumps(data).encode())],
    )


def load(connection: Connection, profile: int, name: str) -> tuple[Drill, int, bool]:
    """The drill, the id of its game, and whether it has ever been failed."""
    query = "SELECT data, game, due FROM drills WHERE profile = ? AND id = ?"
    row = connection.execute(query, [profile, name]).fetchone()
    if row is None:
        raise InvalidRecordError(f"there is no drill {short_repr(name)}")
    with refusing_bad_data():
        data = json.loads(inflate(row[0]))
        position = Position.parse(data["position"])
        layout = Layout(position.board.grid, data["mines"])
        exercise = Exercise(position, layout, Aim(data["aim"]), data["wanted"])
        about = Technique(data["technique"]), data["reason"], data["text"], data["index"], data["near"]
    return Drill(exercise, *about), row[1], row[2] is not None


def note_try(connection: Connection, profile: int, name: str, *, clean: bool, now: int) -> None:
    """A failed drill that is solved before it is due, with the answer fresh in mind, earns nothing."""
    query = "SELECT owed, due FROM drills WHERE profile = ? AND id = ?"
    row = connection.execute(query, [profile, name]).fetchone()
    if row is None:
        raise InvalidRecordError(f"there is no drill {short_repr(name)}")
    owed, due = row
    if clean and (not owed or (due is not None and due > now)):
        return
    owed = owed - 1 if clean else max(WAIT_MS)
    due = now + WAIT_MS[owed] if owed else due
    connection.execute(
        "UPDATE drills SET owed = ?, due = ? WHERE profile = ? AND id = ?", [owed, due, profile, name]
    )


def standing(connection: Connection, profile: int, now: int) -> Standing:
    own = f"FROM drills JOIN history ON history.id = game WHERE drills.profile = :profile AND {IS_OWN}"
    queue = connection.execute(
        f"SELECT drills.id {own} AND owed > 0 AND coalesce(due, 0) <= :now "
        f"ORDER BY due IS NULL, due, ended DESC, drills.rowid LIMIT {QUEUE_LENGTH}",
        {"now": now, "profile": profile},
    )
    names = [name for (name,) in queue]
    counts = connection.execute(
        "SELECT count(CASE WHEN owed AND coalesce(due, 0) <= :now THEN 1 END), "
        "count(CASE WHEN owed AND due > :now THEN 1 END), count(CASE WHEN NOT owed THEN 1 END), "
        f"min(CASE WHEN owed AND due > :now THEN due END) {own}",
        {"now": now, "profile": profile},
    )
    return Standing(names, *counts.fetchone())
