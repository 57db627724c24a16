"""Reviewing the latest games of the history, for their accuracy and their drills."""

from dataclasses import astuple
from sqlite3 import Connection

from demine.coach.drills import MOST_CELLS, drills_of
from demine.coach.review import review
from demine.errors import DemineError, StorageError
from demine.table import drills, history
from demine.table.database import Database
from demine.table.history import WITHIN, Category

LATEST = 200
"""Older games are left alone, or a long history would take hours."""


def unreviewed(
    connection: Connection, profile: int, category: Category | None, player: str | None = None
) -> list[int]:
    """Among the latest games of a category, or of all; the latest first."""
    within, names = (WITHIN, astuple(category)) if category else ("profile = ?", ())
    condition, values = history.played_by(player)
    rows = connection.execute(
        f"SELECT id FROM (SELECT id, ended FROM history WHERE {within} AND {condition} "
        f"ORDER BY ended DESC, id DESC LIMIT {LATEST}) "
        "WHERE id NOT IN (SELECT id FROM reviews) ORDER BY ended DESC, id DESC",
        [profile, *names, *values],
    )
    return [number for (number,) in rows]


def review_some(
    database: Database, profile: int, category: Category | None, count: int, player: str | None = None
) -> int:
    """Review that many games, and say how many are left."""
    with database.reading() as connection:
        numbers = unreviewed(connection, profile, category, player)
    for number in numbers[:count]:
        _review(database, profile, number)
    return len(numbers[count:])


def _review(database: Database, profile: int, number: int) -> None:
    accuracy, found = None, []
    try:
        with database.reading() as connection:
            replay = history.replay(connection, profile, number)
        if len(replay.board.grid) <= MOST_CELLS:
            reviewed = review(replay)
            accuracy, found = reviewed.accuracy, drills_of(replay, reviewed)
    except StorageError:
        raise
    except DemineError:
        pass  # One game that cannot be reviewed must not hold up the rest for ever.
    with database.writing() as connection:
        # The game may have been deleted meanwhile.
        query = "REPLACE INTO reviews SELECT id, ? FROM history WHERE id = ?"
        for drill in found if connection.execute(query, [accuracy, number]).rowcount else ():
            drills.add(connection, profile, number, drill)
