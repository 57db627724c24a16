"""Who is playing: each player's name and options, and which browsers are which guest's."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from typing import Any

from demine.errors import InvalidNameError, InvalidRecordError, RemovedError, ServingError
from demine.game.player_names import checked_name, folded
from demine.game.ranking import RACE
from demine.game.rules import CLASSIC
from demine.game.usual import UsualSettings
from demine.storage.database import Database, unix_ms
from demine.storage.history import IS_IMPORTED, LAST_ID, History
from demine.storage.slots import latest_start

OWNER = 1
"""The profile of whoever runs demine. The others are a server's guests."""
MOST_GUESTS = 10_000
LONGEST_OPTIONS = 8_000
_NOT_RACED = f"unranked != '{RACE}'"
_UNCHOSEN = re.compile(r"Player|Guest \d+")

Options = dict[str, bool | int | float | str]


@dataclass(frozen=True)
class Habits:
    """What carries over from one game to the next."""

    usual: UsualSettings | None
    odds: bool


def is_unchosen(name: str) -> bool:
    return _UNCHOSEN.fullmatch(name) is not None


def options_text(options: Options) -> str:
    if len(text := json.dumps(options)) > LONGEST_OPTIONS:
        raise InvalidRecordError(f"a player's options have at most {LONGEST_OPTIONS:,} characters")
    return text


def _taken_names(database: Database, but_for: int | None = None) -> set[str]:
    return {folded(name) for (name,) in database.rows("SELECT name FROM profiles WHERE id IS NOT ?", but_for)}


class Profile:
    def __init__(self, database: Database, number: int, history: History) -> None:
        self._database = database
        self._history = history
        self.id = number

    def name(self) -> str:
        return str(self._read("name"))

    def rename(self, name: str) -> str:
        """Games that were played before any name was chosen get this one."""
        name, database = checked_name(name), self._database
        with database.writing():
            if folded(name) in _taken_names(database, self.id):
                raise InvalidNameError(f"another player here is called {name}; choose another name")
            if is_unchosen(before := self.name()):
                change, values = "SET player = ? WHERE profile = ? AND player = ?", (name, self.id, before)
                database.execute(f"UPDATE history {change} AND NOT {IS_IMPORTED}", *values)
                database.execute(f"UPDATE relative_games {change}", *values)
            # Replays under the old name stay the player's own.
            if self._history.imports_of(before):
                self.set_own_name(before, True)
            self._write(name=name, newcomer=False)
        return name

    def is_newcomer(self) -> bool:
        """Whether the player has neither chosen a name nor declined to."""
        return bool(self._read("newcomer"))

    def decline_name(self) -> None:
        self._write(newcomer=False)

    def set_own_name(self, name: str, is_own: bool) -> None:
        """Say whether the replays that were imported under a name are the player's own."""
        adding, removing = "REPLACE INTO own_names VALUES", "DELETE FROM own_names WHERE (profile, name) ="
        self._database.execute(f"{adding if is_own else removing} (?, ?)", self.id, name)

    def options(self) -> Options:
        return dict(json.loads(self._read("options")))

    def update_options(self, chosen: Options, inherited: Options) -> None:
        """What a browser had stored by itself is `inherited`, and fills only what the profile lacks."""
        with self._database.writing():
            self._write(options=options_text(inherited | self.options() | chosen))

    def habits(self) -> Habits:
        usual, odds = self._read("usual"), self._read("odds")
        try:
            return Habits(None if usual is None else UsualSettings.parse(usual), bool(odds))
        except (ValueError, TypeError) as error:
            raise self._database.damaged(f"the player's usual game cannot be read: {error}") from None

    def usual(self) -> UsualSettings:
        """1.0.0 did not store this, so its players' is that of the game that they set up last."""
        if stored := self.habits().usual:
            return stored
        query = f"SELECT 1 FROM history WHERE profile = ? AND NOT {IS_IMPORTED} AND {_NOT_RACED} LIMIT 1"
        if (latest := latest_start(self._database, self.id)) is None:
            return UsualSettings.first(is_new_player=not self._database.rows(query, self.id))
        usual = UsualSettings.first(is_new_player=False).after(latest)
        has_begun = latest.layout is not None or self.has_played()
        return replace(
            usual, opens_by_default=not has_begun and usual.classic_first_click is CLASSIC.first_click
        )

    def save_habits(self, habits: Habits) -> None:
        self._write(usual=habits.usual and str(habits.usual), odds=habits.odds)

    def has_seen(self, boards: Iterable[bytes]) -> bool:
        """A board that has been raced on here counts as seen by everyone."""
        query = (
            "SELECT 1 FROM seen WHERE profile = ?1 AND board = ?2 "
            "UNION ALL SELECT 1 FROM raced_boards WHERE board = ?2"
        )
        return any(self._database.rows(query, self.id, board) for board in boards)

    def note_seen(self, boards: Iterable[bytes]) -> None:
        rows = [(self.id, board) for board in boards]
        with self._database.writing() as connection:
            connection.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?)", rows)

    def has_played(self) -> bool:
        """A race does not count, since it has its own settings and gives no best time."""
        query = (
            f"SELECT 1 FROM history WHERE profile = ? AND {_NOT_RACED} UNION ALL "
            "SELECT 1 FROM seats WHERE profile = ? AND in_progress UNION ALL "
            "SELECT 1 FROM relative_games WHERE profile = ? AND clock_ms IS NOT NULL LIMIT 1"
        )
        return bool(self._database.rows(query, self.id, self.id, self.id))

    def has_results(self) -> bool:
        """Whether anything would be missed if the player left this profile for another."""
        query = (
            "SELECT 1 FROM history WHERE profile = ?1 UNION ALL "
            "SELECT 1 FROM puzzles WHERE profile = ?1 AND ended NOTNULL LIMIT 1"
        )
        return self.has_played() or bool(self._database.rows(query, self.id))

    def _read(self, column: str) -> Any:  # noqa: ANN401 - a column can be of any type
        for (value,) in self._database.rows(f"SELECT {column} FROM profiles WHERE id = ?", self.id):
            return value
        if self.id != OWNER:
            raise RemovedError
        raise self._database.damaged("the player's profile is missing")

    def _write(self, **columns: object) -> None:
        changes = ", ".join(f"{column} = ?" for column in columns)
        self._database.execute(f"UPDATE profiles SET {changes} WHERE id = ?", *columns.values(), self.id)


class Guests:
    """Only a digest of each browser's token is kept, so a copy of the file admits nobody."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def cookie_name(self) -> str:
        if (name := self._database.value("SELECT name FROM cookie")) is None:
            raise self._database.damaged("the name of its cookie is missing")
        return str(name)

    def profile_of(self, token: str) -> int | None:
        query = "SELECT profile FROM browsers WHERE token = ?"
        profile: int | None = self._database.value(query, sha256(token.encode()).digest())
        return profile

    def has(self, profile: int) -> bool:
        is_possible = OWNER < profile <= LAST_ID
        return is_possible and bool(self._database.rows("SELECT 1 FROM profiles WHERE id = ?", profile))

    def is_shut_out(self, token: str) -> bool:
        query = "SELECT 1 FROM removed_browsers WHERE token = ?"
        return bool(self._database.rows(query, sha256(token.encode()).digest()))

    def shut_out(self, profile: int) -> None:
        """End the guest's cookies and private links for good."""
        with self._database.writing():
            tokens = "FROM browsers WHERE profile = ?"
            self._database.execute(f"INSERT OR IGNORE INTO removed_browsers SELECT token {tokens}", profile)
            self._database.execute(f"DELETE {tokens}", profile)

    def add_token(self, token: str, profile: int, *, only: bool = False) -> None:
        """With `only`, the guest's other tokens stop working."""
        with self._database.writing():
            if only:
                self._database.execute("DELETE FROM browsers WHERE profile = ?", profile)
            digest = sha256(token.encode()).digest()
            self._database.execute(
                "INSERT OR IGNORE INTO browsers VALUES (?, ?, ?)", digest, profile, unix_ms()
            )

    def admit(self, token: str) -> int:
        """The token's profile, which is made if need be, with a name that nobody has."""
        with self._database.writing():
            if profile := self.profile_of(token):
                return profile
            if self.is_shut_out(token):
                raise RemovedError
            if len(taken := _taken_names(self._database)) > MOST_GUESTS:
                raise ServingError(f"this server has {MOST_GUESTS:,} guests, and takes no more")
            name = next(f"Guest {number}" for number in count(len(taken)) if f"guest {number}" not in taken)
            added = self._database.execute(
                "INSERT INTO profiles (id, name, newcomer) "
                "SELECT 1 + max(highest_profile, (SELECT max(id) FROM profiles)), ?, 1 FROM deleted",
                name,
            )
            assert added.lastrowid is not None
            self.add_token(token, added.lastrowid)
        return added.lastrowid
