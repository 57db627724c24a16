"""Finished games: the history, and the best times in it."""

import json
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from datetime import date
from typing import Any

from demine.board.checks import short_repr
from demine.errors import InvalidRecordError
from demine.game.ranking import DAILY, Category, Entry, Tally
from demine.game.statistics.patterns import PatternTimes
from demine.storage.backfills import day_in
from demine.storage.database import Database
from demine.storage.entries import IMPORTED, PARTIAL, RECORD_FORMAT, UNDATED, StoredGame
from demine.storage.tallies import CATEGORY, CATEGORY_ID, COUNTED_AS_WON, IS_COUNTED, WITHIN, Tallies

BEST_COUNT = 10
PAGE_LENGTH = 50
LAST_ID = 2**63 - 1
ROWS_AT_ONCE = 2000
REVIEWED_GAMES = 200
"""Older games are left alone, or a long history would take hours."""

RANKED_HERE = "unranked = '' AND NOT restored"
IS_IMPORTED = f"unranked GLOB '{IMPORTED}*'"
IS_OWN = (
    f"(NOT {IS_IMPORTED} OR player IN (SELECT name FROM own_names WHERE own_names.profile = history.profile "
    "UNION SELECT name FROM profiles WHERE profiles.id = history.profile))"
)
"""A condition on the history: the game was played here, or imported under one of the player's own names."""
# Each figure in SQL, and NULL for a game that has none. Only wins have a pace that can be compared.
FIGURES = {
    "time": f"CASE WHEN status = 'won' AND NOT instr(unranked, '{PARTIAL}') THEN ms / 1000.0 END",
    "bbbv_per_second": "CASE status WHEN 'won' THEN 1000.0 * bbbv / ms END",
    "efficiency": "CASE status WHEN 'won' THEN 1.0 * bbbv / clicks END",
    "win_rate": "status = 'won'",
    "accuracy": "accuracy",
}

_IS_DATED = f"NOT instr(unranked, '{UNDATED}')"
_IS_UNAIDED = f"replace(replace(unranked, ' {PARTIAL}', ''), ' {UNDATED}', '') IN ('', '{IMPORTED}')"
_ENTRY = "player, ended, status, ms, bbbv, solved_bbbv, clicks, no_flags, unranked"
_ADD_CATEGORY = f"INSERT OR IGNORE INTO categories ({CATEGORY}) VALUES (?, ?, ?, ?, ?)"
_NEXT_ID = "(SELECT 1 + max(highest_id, coalesce((SELECT max(id) FROM history), 0)) FROM deleted)"
_NEWEST_FIRST = "ORDER BY ended DESC, id DESC"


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


class History:
    """Where a method takes a `player`, it is about that player's imports, or else about one's own games."""

    def __init__(self, database: Database, profile: int) -> None:
        self._database = database
        self._profile = profile
        self._tallies = Tallies(database, profile)

    def add(self, fingerprint: str, game: StoredGame) -> Placing:
        """Add an ending, unless it is there already."""
        with self._database.writing():
            if IMPORTED not in game.entry.unranked:
                self._rename_restored(fingerprint)
            if number := self.id_of(fingerprint):
                return Placing(id=number)
            placing, before = self._placing(game), self.tally(game.category)
            number = self._insert(fingerprint, game, is_restored=False)
            self._tallies.count(game.category, game.entry, before)
        return replace(placing, id=number)

    def add_restored(self, fingerprint: str, game: StoredGame) -> int | None:
        """Add one that is not in the history. If it was deleted here it has been counted, and must agree."""
        entry, database = game.entry, self._database
        result = entry.counted_as_won
        with database.writing():
            counted = database.rows(
                f"SELECT ended, won, {CATEGORY} FROM deleted_games JOIN categories ON id = category "
                "WHERE profile = ? AND fingerprint = ?",
                *(self._profile, fingerprint),
            )
            if counted and counted != [(entry.ended, result, *astuple(game.category))]:
                return None
            number = self._insert(fingerprint, game, is_restored=True)
            if not counted:
                self._tallies.count_restored(game.category, result)
        return number

    def was_deleted(self, fingerprint: str) -> bool:
        """Only a game that still counts leaves such a trace."""
        query = "SELECT 1 FROM deleted_games WHERE profile = ? AND fingerprint = ?"
        return bool(self._database.rows(query, self._profile, fingerprint))

    def count_deleted(
        self, fingerprint: str, category: Category, ended: int, won: bool, day: date | None
    ) -> bool:
        """Count a ranked game that was deleted elsewhere, and say whether it is new here."""
        with self._database.writing():
            if self.id_of(fingerprint) or self.was_deleted(fingerprint):
                return False
            self._database.execute(_ADD_CATEGORY, *astuple(category))
            self._database.execute(
                f"INSERT INTO deleted_games VALUES (?, ?, {CATEGORY_ID}, ?, ?, 1, ?, NULL)",
                *(self._profile, fingerprint, *astuple(category), ended, won, day and day.isoformat()),
            )
            self._tallies.count_restored(category, won)
        return True

    def alike(
        self, layout: bytes, ms: int, within_ms: int, after: int = 0, *, only_imports: bool = False
    ) -> list[tuple[int, bytes]]:
        """The ids and data of the games after that id that have these mines and this time."""
        return self._database.rows(
            "SELECT id, data FROM history INDEXED BY history_by_layout JOIN records USING (id) WHERE "
            f"profile = ? AND layout = ? AND abs(ms - ?) <= ? AND id > ? AND (NOT ? OR {IS_IMPORTED}) "
            "ORDER BY id",
            *(self._profile, layout, ms, within_ms, after, only_imports),
        )

    def add_unless_alike(
        self, fingerprint: str, game: StoredGame, within_ms: int, after: int
    ) -> int | list[tuple[int, bytes]]:
        """The new game's id or, if games after that id have its mines and time, their ids and data."""
        with self._database.writing():
            alike = self.alike(game.layout, game.entry.ms, within_ms, after)
            return alike or self.add(fingerprint, game).id or 0

    def has_layout(self, layout: bytes) -> bool:
        query = "SELECT 1 FROM history INDEXED BY history_by_layout WHERE layout = ? AND profile = ? LIMIT 1"
        return bool(self._database.rows(query, layout, self._profile))

    def id_of(self, fingerprint: str) -> int | None:
        query = "SELECT id FROM history WHERE profile = ? AND fingerprint = ?"
        number: int | None = self._database.value(query, self._profile, fingerprint)
        return number

    def set_player(self, fingerprint: str, name: str) -> None:
        change = "UPDATE history SET player = ? WHERE profile = ? AND fingerprint = ?"
        self._database.execute(change, name, self._profile, fingerprint)

    def delete(self, numbers: Iterable[int]) -> None:
        """Nothing is gained: a ranked game stays in the win rate and streaks, and its board stays seen."""
        execute = self._database.execute
        with self._database.writing():
            for number in numbers:
                game = self.game(number)
                execute(
                    "INSERT OR IGNORE INTO deleted_games SELECT profile, fingerprint, category, ended, "
                    f"{COUNTED_AS_WON}, restored, day, CASE unranked WHEN '' THEN accuracy END "
                    f"FROM history LEFT JOIN reviews USING (id) WHERE id = ? AND {IS_COUNTED}",
                    number,
                )
                for table, key in ("drills", "game"), ("reviews", "id"), ("records", "id"), ("history", "id"):
                    execute(f"DELETE FROM {table} WHERE {key} = ?", number)
                execute("UPDATE deleted SET highest_id = max(highest_id, ?)", number)
                if game.entry.counted_as_won is None:
                    self._tallies.forget_unranked(game.category)

    def game(self, number: int) -> StoredGame:
        for *entry, board, rules, first_click, mode, bbbv_range, layout, data in self._database.rows(
            f"SELECT {_ENTRY}, history.id, {CATEGORY}, layout, data FROM history LEFT JOIN records "
            "USING (id) JOIN categories ON categories.id = category WHERE profile = ? AND history.id = ?",
            *(self._profile, number if 0 <= number <= LAST_ID else None),
        ):
            category = Category(board, rules, first_click, mode, bbbv_range)
            return StoredGame(_entry(entry), category, layout, data or b"")
        raise InvalidRecordError(f"the history has no game {short_repr(number)}")

    def latest_id(self) -> int | None:
        """The last game that was played to its end, and not imported."""
        number: int | None = self._database.value(
            f"SELECT id FROM history WHERE profile = ? AND status != 'abandoned' AND NOT {IS_IMPORTED} "
            f"{_NEWEST_FIRST} LIMIT 1",
            self._profile,
        )
        return number

    def best(self, category: Category) -> list[Entry]:
        """The fastest ranked wins. Of equal times, the earlier stands higher."""
        query = (
            f"SELECT {_ENTRY}, id FROM history WHERE {WITHIN} AND status = 'won' AND unranked = '' "
            f"ORDER BY ms, ended, id LIMIT {BEST_COUNT}"
        )
        return list(map(_entry, self._database.rows(query, *self._key(category))))

    def page(
        self, category: Category, before: int = LAST_ID, player: str | None = None
    ) -> tuple[list[Entry], bool]:
        """The entries that ended before entry `before`, newest first, and whether there are older ones."""
        query = "SELECT ended FROM history WHERE profile = ? AND id = ?"
        ended = self._database.value(query, self._profile, before)
        condition, values = self._selecting(category, player)
        rows = self._database.rows(
            f"SELECT {_ENTRY}, id FROM history WHERE {condition} AND (ended, id) < (?, ?) "
            f"{_NEWEST_FIRST} LIMIT ?",
            *(*values, LAST_ID if ended is None else ended, before, PAGE_LENGTH + 1),
        )
        return list(map(_entry, rows[:PAGE_LENGTH])), len(rows) > PAGE_LENGTH

    def figures(self, category: Category, player: str | None = None) -> Iterator[list[Any]]:
        """Rows of an end, an id, whether it is imported and the FIGURES: newest first, a few at a time.

        Games with help, a known board or no date are left out.
        """
        return self._figures(category, player, _IS_DATED)

    def imported_wins(self, category: Category, player: str | None = None) -> Iterator[list[Any]]:
        """Rows as in `figures`, but those with no date too."""
        return self._figures(category, player, f"{IS_IMPORTED} AND status = 'won'")

    def pattern_times(self, category: Category, player: str | None, most: int) -> list[tuple[str, bool]]:
        """The JSON of the latest unaided games that have them, and whether each has a date; newest first."""
        condition, values = self._selecting(category, player)
        return self._database.rows(
            f"SELECT patterns, {_IS_DATED} FROM history JOIN reviews USING (id) "
            f"WHERE {condition} AND {_IS_UNAIDED} AND patterns NOTNULL {_NEWEST_FIRST} LIMIT ?",
            *(*values, most),
        )

    def tally(self, category: Category) -> Tally:
        return self._tallies.of(category)

    def tallies(self) -> dict[Category, Tally]:
        """Every category that has games, the most played first."""
        return self._tallies.all()

    def categories(self, player: str | None = None) -> list[Category]:
        """Those in which there are such games, the most played first."""
        whose, names = (f"NOT {IS_OWN}", []) if player is None else ("player = ?", [player])
        rows = self._database.rows(
            f"SELECT {CATEGORY}, count(*) FROM history INDEXED BY imports_by_player JOIN categories "
            f"ON categories.id = category WHERE profile = ? AND {IS_IMPORTED} AND {whose} GROUP BY category",
            *(self._profile, *names),
        )
        counts = Counter({Category(*row[:5]): row[5] for row in rows})
        if player is None:
            counts = Counter({category: tally.games for category, tally in self.tallies().items()}) - counts
        return [category for category, _ in counts.most_common()]

    def imported_categories(self, player: str | None = None) -> list[Category]:
        """Those in which such games were imported, the most played first."""
        condition, values = self._selecting(None, player)
        rows = self._database.rows(
            f"SELECT {CATEGORY} FROM history INDEXED BY imports_by_player JOIN categories ON categories.id "
            f"= category WHERE {condition} AND {IS_IMPORTED} "
            "GROUP BY category ORDER BY count(*) DESC, category",
            *values,
        )
        return [Category(*row) for row in rows]

    def imported_players(self) -> list[ImportedPlayer]:
        """Those with the most games first."""
        query = (
            f"SELECT player, count(*), {IS_OWN} FROM history WHERE profile = ? AND {IS_IMPORTED} "
            "GROUP BY player ORDER BY count(*) DESC, player"
        )
        rows = self._database.rows(query, self._profile)
        return [ImportedPlayer(name, games, bool(is_own)) for name, games, is_own in rows]

    def imports_of(self, player: str) -> list[int]:
        condition, values = self._selecting(None, player)
        return [row[0] for row in self._database.rows(f"SELECT id FROM history WHERE {condition}", *values)]

    def unreviewed(self, category: Category | None = None, player: str | None = None) -> list[int]:
        """Among the latest games of a category, or of all; the latest first."""
        condition, values = self._selecting(category, player)
        latest = f"SELECT id, ended FROM history WHERE {condition} {_NEWEST_FIRST} LIMIT {REVIEWED_GAMES}"
        query = f"SELECT id FROM ({latest}) WHERE id NOT IN (SELECT id FROM reviews) {_NEWEST_FIRST}"
        return [row[0] for row in self._database.rows(query, *values)]

    def untimed(self, category: Category, player: str | None = None) -> list[int]:
        """The unaided games that were reviewed before patterns were timed; the latest first."""
        condition, values = self._selecting(category, player)
        query = (
            "SELECT id FROM reviews CROSS JOIN history USING (id) "
            f"WHERE patterns ISNULL AND {condition} AND {_IS_UNAIDED} {_NEWEST_FIRST}"
        )
        return [row[0] for row in self._database.rows(query, *values)]

    def note_review(self, number: int, accuracy: float | None, patterns: PatternTimes | None) -> bool:
        """Says whether the game is still there."""
        change = "REPLACE INTO reviews SELECT id, ?, ? FROM history WHERE id = ?"
        text = None if patterns is None else json.dumps(patterns, separators=(",", ":"))
        return self._database.execute(change, accuracy, text, number).rowcount > 0

    def _figures(self, category: Category, player: str | None, wanted: str) -> Iterator[list[Any]]:
        condition, values = self._selecting(category, player)
        query = (
            f"SELECT ended, id, unranked != '', {', '.join(FIGURES.values())} FROM history "
            f"LEFT JOIN reviews USING (id) WHERE {condition} AND {_IS_UNAIDED} AND {wanted} "
            f"AND (ended, id) < (?, ?) {_NEWEST_FIRST} LIMIT {ROWS_AT_ONCE}"
        )
        last = LAST_ID, LAST_ID
        while rows := self._database.rows(query, *values, *last):
            yield rows
            last = rows[-1][:2]

    def _insert(self, fingerprint: str, game: StoredGame, *, is_restored: bool) -> int:
        database, names = self._database, astuple(game.category)
        database.execute(_ADD_CATEGORY, *names)
        *facts, unranked, _ = astuple(game.entry)
        number = database.execute(
            f"INSERT INTO history (id, fingerprint, profile, category, {_ENTRY}, layout, restored) "
            f"VALUES ({_NEXT_ID}, ?, ?, {CATEGORY_ID}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(fingerprint, self._profile, *names, *facts, " ".join(unranked), game.layout, is_restored),
        ).lastrowid
        database.execute("INSERT INTO records VALUES (?, ?, ?)", number, RECORD_FORMAT, game.data)
        if game.category.mode == DAILY and IMPORTED not in unranked:
            database.execute("UPDATE history SET day = ? WHERE id = ?", day_in(game.data), number)
        assert number is not None
        return number

    def _rename_restored(self, fingerprint: str) -> None:
        """A backup can name a game that is still being played, and must not keep its ending from counting."""
        renamed = f"{fingerprint}+{secrets.token_hex(8)}"
        for table in "history", "deleted_games":
            change = f"UPDATE {table} SET fingerprint = ? WHERE profile = ? AND fingerprint = ? AND restored"
            self._database.execute(change, renamed, self._profile, fingerprint)

    def _key(self, category: Category) -> tuple[object, ...]:
        return self._profile, *astuple(category)

    def _selecting(self, category: Category | None, player: str | None) -> tuple[str, tuple[object, ...]]:
        where, values = (WITHIN, self._key(category)) if category else ("profile = ?", (self._profile,))
        if player is None:
            return f"{where} AND {IS_OWN}", values
        return f"{where} AND {IS_IMPORTED} AND player = ?", (*values, player)

    def _placing(self, game: StoredGame) -> Placing:
        if game.entry.status != "won" or game.entry.unranked:
            return Placing()
        times = [other.ms for other in self.best(game.category)]
        rank = 1 + sum(ms <= game.entry.ms for ms in times)
        return Placing(rank if rank <= BEST_COUNT else None, min(times, default=None))


def _entry(row: Iterable[Any]) -> Entry:
    player, ended, status, ms, bbbv, solved, clicks, no_flags, unranked, number = row
    return Entry(
        player, ended, status, ms, bbbv, solved, clicks, bool(no_flags), (*unranked.split(),), number
    )
