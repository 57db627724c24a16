"""Which player each browser is. Only a digest of its token is kept, so a copy of the file admits nobody."""

from hashlib import sha256
from itertools import count, filterfalse
from sqlite3 import Connection

from demine.errors import ServingError
from demine.table.clock import unix_ms
from demine.table.database import Database
from demine.table.profile import taken_names

MOST_GUESTS = 10_000


def _digest(token: str) -> bytes:
    return sha256(token.encode()).digest()


def cookie_name(database: Database) -> str:
    with database.reading() as connection:
        row = connection.execute("SELECT name FROM cookie").fetchone()
    if row is None:
        raise database.damaged("the name of its cookie is missing")
    return str(row[0])


def profile_of(connection: Connection, token: str) -> int | None:
    row = connection.execute("SELECT profile FROM browsers WHERE token = ?", [_digest(token)]).fetchone()
    return None if row is None else int(row[0])


def add(connection: Connection, token: str, profile: int) -> None:
    connection.execute(
        "INSERT OR IGNORE INTO browsers VALUES (?, ?, ?)", [_digest(token), profile, unix_ms()]
    )


def forget_all(connection: Connection, profile: int) -> None:
    connection.execute("DELETE FROM browsers WHERE profile = ?", [profile])


def has_played(connection: Connection, profile: int) -> bool:
    query = (
        "SELECT 1 FROM history WHERE profile = :id UNION ALL "
        "SELECT 1 FROM seats WHERE profile = :id AND in_progress UNION ALL "
        "SELECT 1 FROM relative_games WHERE profile = :id AND clock_ms IS NOT NULL LIMIT 1"
    )
    return bool(connection.execute(query, {"id": profile}).fetchall())


def add_guest(connection: Connection, token: str) -> int:
    """Make a profile, with a name that nobody has."""
    (players,) = connection.execute("SELECT count(*) FROM profiles").fetchone()
    if players > MOST_GUESTS:
        raise ServingError(f"this server has had {MOST_GUESTS:,} guests, and takes no more")
    names = (f"Guest {number}" for number in count(players))
    name = next(filterfalse(taken_names(connection), names))
    profile = connection.execute("INSERT INTO profiles (name, newcomer) VALUES (?, 1)", [name]).lastrowid
    assert profile is not None
    add(connection, token, profile)
    return profile
