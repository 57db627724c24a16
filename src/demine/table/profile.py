"""Who is playing."""

import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Connection

from demine.errors import InvalidNameError, InvalidRecordError, StorageError
from demine.table.database import Database
from demine.table.history import IS_IMPORTED, imported_players
from demine.game.usual import Usual

LONGEST_NAME = 40
LONGEST_OPTIONS = 8_000
_UNCHOSEN = re.compile(r"Player|Guest \d+")
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

Options = dict[str, bool | int | float | str]


@dataclass(frozen=True)
class Habits:
    """What carries over from one game to the next."""

    usual: Usual | None
    odds: bool


def _is_plain(character: str) -> bool:
    """Whether a character can neither steer a terminal nor disturb the text around it."""
    is_control = unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
    return not is_control and unicodedata.bidirectional(character) not in _REORDERING


def without_controls(text: str) -> str:
    return "".join(character if _is_plain(character) else "?" for character in text)


def checked_name(name: str) -> str:
    name = name.strip()
    if not 1 <= len(name) <= LONGEST_NAME:
        raise InvalidNameError(f"a name has 1 to {LONGEST_NAME} characters, not {len(name)}")
    for character in name:
        if not _is_plain(character):
            raise InvalidNameError(f"a name cannot hold the control character U+{ord(character):04X}")
    return name


def read_name(database: Database, profile: int) -> str:
    with database.reading() as connection:
        row = connection.execute("SELECT name FROM profiles WHERE id = ?", [profile]).fetchone()
    if row is None:
        raise database.damaged("the player's profile is missing")
    return str(row[0])


def _folded(name: str) -> str:
    """The same for names that a reader would take for one."""
    seen = (letter for letter in unicodedata.normalize("NFKC", name) if unicodedata.category(letter) != "Cf")
    return " ".join("".join(seen).casefold().split())


def taken_names(connection: Connection, but_for: int | None = None) -> Callable[[str], bool]:
    """Says whether another player has a name."""
    rows = connection.execute("SELECT name FROM profiles WHERE id IS NOT ?", [but_for])
    taken = {_folded(name) for (name,) in rows}
    return lambda name: _folded(name) in taken


def free_name(database: Database, profile: int, name: str) -> str:
    name = checked_name(name)
    # Play goes on without the file, and the next save says what is wrong with it.
    with suppress(StorageError), database.reading() as connection:
        if taken_names(connection, profile)(name):
            raise InvalidNameError(f"another player here is called {name}; choose another name")
    return name


def write_name(connection: Connection, profile: int, name: str) -> None:
    """Games that were played before any name was chosen get this one."""
    (before,) = connection.execute("SELECT name FROM profiles WHERE id = ?", [profile]).fetchone()
    if _UNCHOSEN.fullmatch(before):
        change, values = "SET player = ? WHERE profile = ? AND player = ?", [name, profile, before]
        connection.execute(f"UPDATE history {change} AND NOT {IS_IMPORTED}", values)
        connection.execute(f"UPDATE relative_games {change}", values)
    # Replays under the old name stay the player's own.
    if any(player.name == before for player in imported_players(connection, profile)):
        set_own_name(connection, profile, before, True)
    connection.execute("UPDATE profiles SET name = ?, newcomer = 0 WHERE id = ?", [name, profile])


def is_newcomer(connection: Connection, profile: int) -> bool:
    """Whether the player has neither chosen a name nor declined to."""
    return bool(connection.execute("SELECT newcomer FROM profiles WHERE id = ?", [profile]).fetchone()[0])


def note_declined(connection: Connection, profile: int) -> None:
    connection.execute("UPDATE profiles SET newcomer = 0 WHERE id = ?", [profile])


def set_own_name(connection: Connection, profile: int, name: str, is_own: bool) -> None:
    """Say whether the replays that were imported under a name are the player's own."""
    connection.execute("DELETE FROM own_names WHERE profile = ? AND name = ?", [profile, name])
    if is_own:
        connection.execute("INSERT INTO own_names VALUES (?, ?)", [profile, name])


def read_options(connection: Connection, profile: int) -> Options:
    (text,) = connection.execute("SELECT options FROM profiles WHERE id = ?", [profile]).fetchone()
    return dict(json.loads(text))


def update_options(connection: Connection, profile: int, chosen: Options, inherited: Options) -> Options:
    """What a browser had stored by itself is `inherited`, and fills only what the profile lacks."""
    options = inherited | read_options(connection, profile) | chosen
    if len(text := json.dumps(options)) > LONGEST_OPTIONS:
        raise InvalidRecordError(f"a player's options have at most {LONGEST_OPTIONS:,} characters")
    connection.execute("UPDATE profiles SET options = ? WHERE id = ?", [text, profile])
    return options


def read_habits(database: Database, profile: int) -> Habits:
    with database.reading() as connection:
        usual, odds = connection.execute(
            "SELECT usual, odds FROM profiles WHERE id = ?", [profile]
        ).fetchone()
    try:
        return Habits(None if usual is None else Usual.parse(usual), bool(odds))
    except (ValueError, TypeError) as error:
        raise database.damaged(f"the player's usual game cannot be read: {error}") from None


def write_habits(connection: Connection, profile: int, habits: Habits) -> None:
    usual = None if habits.usual is None else str(habits.usual)
    connection.execute("UPDATE profiles SET usual = ?, odds = ? WHERE id = ?", [usual, habits.odds, profile])
