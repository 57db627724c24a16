"""The running totals of a player's games in each category: how many, the win rate and the streaks."""

from dataclasses import astuple

from demine.game.ranking import FORFEITED, Category, Entry, Tally
from demine.storage.database import Database
from demine.storage.entries import IMPORTED

CATEGORY = "board, rules, first_click, mode, bbbv_range"
CATEGORY_ID = f"(SELECT id FROM categories WHERE ({CATEGORY}) = (?, ?, ?, ?, ?))"
WITHIN = f"profile = ? AND category = {CATEGORY_ID}"
# These two say of a row of the history what `Entry.counted_as_won` says of an entry.
IS_COUNTED = f"(unranked = '' OR instr(unranked, '{FORFEITED}'))"
COUNTED_AS_WON = "status = 'won' AND unranked = ''"

_COUNTS = "games, played, won, streak, best_streak"


class Tallies:
    """Change them in the transaction that changes the history."""

    def __init__(self, database: Database, profile: int) -> None:
        self._database = database
        self._profile = profile

    def of(self, category: Category) -> Tally:
        query = f"SELECT stale, {_COUNTS} FROM tallies WHERE {WITHIN}"
        rows = self._database.rows(query, *self._key(category))
        return self._tally(category, *rows[0]) if rows else Tally()

    def all(self) -> dict[Category, Tally]:
        query = (
            f"SELECT {CATEGORY}, stale, {_COUNTS} FROM tallies "
            "JOIN categories ON id = category WHERE profile = ? ORDER BY games DESC, id"
        )
        rows = {Category(*row[:5]): row[5:] for row in self._database.rows(query, self._profile)}
        return {category: self._tally(category, *row) for category, row in rows.items()}

    def count(self, category: Category, entry: Entry, before: Tally) -> None:
        """A game that was played here also counts in the standings, which the leaderboards read."""
        database, key = self._database, self._key(category)
        change = f"REPLACE INTO tallies VALUES (?, {CATEGORY_ID}, ?, ?, ?, ?, ?, 0)"
        database.execute(change, *key, *astuple(before.after(entry)))
        if IMPORTED not in entry.unranked:
            rows = database.rows(f"SELECT {_COUNTS} FROM standings WHERE {WITHIN}", *key)
            standing = (Tally(*rows[0]) if rows else Tally()).after(entry)
            database.execute(
                f"REPLACE INTO standings VALUES ({CATEGORY_ID}, ?, ?, ?, ?, ?, ?, ?)",
                *(*astuple(category), self._profile, *astuple(standing), entry.ended),
            )

    def count_restored(self, category: Category, won: bool | None) -> None:
        """None is for an unranked game. Any other may fall within a streak, so those are counted afresh."""
        self._database.execute(
            f"INSERT INTO tallies VALUES (?, {CATEGORY_ID}, 1, ?, ?, 0, 0, ?) "
            "ON CONFLICT (profile, category) DO UPDATE SET games = games + 1, "
            "played = played + excluded.played, won = won + excluded.won, stale = stale OR excluded.stale",
            *(*self._key(category), won is not None, bool(won), won is not None),
        )

    def forget_unranked(self, category: Category) -> None:
        self._database.execute(f"UPDATE tallies SET games = games - 1 WHERE {WITHIN}", *self._key(category))
        self._database.execute(f"DELETE FROM tallies WHERE {WITHIN} AND games = 0", *self._key(category))

    def recount_one(self) -> bool:
        """Save the streaks of a category in which they are stale, and say whether there was one."""
        query = f"SELECT {CATEGORY} FROM tallies JOIN categories ON id = category WHERE profile = ?"
        with self._database.writing():
            for names in self._database.rows(f"{query} AND stale LIMIT 1", self._profile):
                change = f"UPDATE tallies SET streak = ?, best_streak = ?, stale = 0 WHERE {WITHIN}"
                self._database.execute(change, *self._streaks(Category(*names)), self._profile, *names)
                return True
        return False

    def _tally(self, category: Category, is_stale: bool, *counts: int) -> Tally:
        return Tally(*((*counts[:3], *self._streaks(category)) if is_stale else counts))

    def _streaks(self, category: Category) -> tuple[int, int]:
        """The present one and the best, with the games in the order in which they ended."""
        rows = self._database.rows(
            f"SELECT ended, fingerprint, {COUNTED_AS_WON} FROM history WHERE {WITHIN} AND {IS_COUNTED} "
            f"UNION SELECT ended, fingerprint, won FROM deleted_games WHERE {WITHIN} ORDER BY 1, 2",
            *self._key(category) * 2,
        )
        runs = bytes(row[2] for row in rows).split(b"\0")
        return len(runs[-1]), max(map(len, runs))

    def _key(self, category: Category) -> tuple[object, ...]:
        return self._profile, *astuple(category)
