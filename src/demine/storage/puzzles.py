"""The puzzles that a player has met, with the first answer to each, and those that are kept ready."""

from collections.abc import Iterator
from dataclasses import dataclass

from demine.coach.puzzles.scores import FIRST_RATING, LINK, RATED, STREAK, PuzzleScores, rating_after
from demine.coach.puzzles.wishes import Wish
from demine.storage.database import Database
from demine.storage.drills import WAIT_MS

MOST_SPARES = 24
RECOUNTED_AT_ONCE = 1_000


@dataclass(frozen=True)
class MetPuzzle:
    code: str
    mode: str
    rating: int
    solved: bool | None
    """None until it is answered."""
    change: int
    """To the player's rating or streak."""


class Puzzles:
    def __init__(self, database: Database, profile: int) -> None:
        self._database = database
        self._profile = profile

    def solved_count(self) -> int:
        """How many were solved at the first try, in any mode."""
        return int(self._value("count(*)", "solved = 1"))

    def scores(self) -> PuzzleScores:
        latest = "mode = ? AND ended NOTNULL ORDER BY ended DESC, code DESC LIMIT 1"
        with self._database.reading():
            return PuzzleScores(
                self._value("score", latest, RATED) or FIRST_RATING,
                self._value("count(*)", "mode = ? AND ended NOTNULL", RATED),
                self._value("score", latest, STREAK),
                self._value("max(score)", "mode = ?", STREAK),
                self.solved_count(),
            )

    def met(self, code: str) -> MetPuzzle | None:
        return self._find("code = ?", code)

    def unanswered(self, mode: str) -> MetPuzzle | None:
        """The one that every page of the player's shows in this mode."""
        return self._find("mode = ? AND ended ISNULL", mode)

    def add_spare(self, code: str, rating: int, pattern: str) -> None:
        with self._database.writing():
            adding = "INSERT OR IGNORE INTO spare_puzzles VALUES (?, ?, ?, ?)"
            self._database.execute(adding, self._profile, code, rating, pattern)
            self._database.execute(
                "DELETE FROM spare_puzzles WHERE rowid IN "
                "(SELECT rowid FROM spare_puzzles WHERE profile = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                *(self._profile, MOST_SPARES),
            )

    def has_spare(self, wish: Wish) -> bool:
        return bool(self._spares(wish))

    def deal_spare(self, mode: str, wish: Wish) -> MetPuzzle | None:
        with self._database.writing():
            # Another process may have dealt one since this one looked.
            if waiting := self.unanswered(mode):
                return waiting
            for code, rating in self._spares(wish):
                return self._meet(code, mode, rating)
        return None

    def answer(self, code: str, rating: int, *, is_solved: bool, now: int) -> bool:
        """Says whether this was the first answer, which is the only one that counts."""
        with self._database.writing():
            met = self.met(code) or self._meet(code, LINK, rating)
            if met.solved is not None:
                return False
            before = self.scores()
            score = before.after(met.mode, met.rating, is_solved).of(met.mode)
            # The latest answer holds the score, so it has to be the latest even if the clock was put back.
            ended = max(now, self._value("max(ended)", "mode = ?", met.mode) + 1)
            owed = 0 if is_solved else max(WAIT_MS)
            self._database.execute(
                "UPDATE puzzles SET ended = ?, solved = ?, score = ?, change = ?, owed = ?, due = ? "
                "WHERE profile = ? AND code = ?",
                *(ended, is_solved, score, score - before.of(met.mode)),
                *(owed, now + WAIT_MS[owed] if owed else None, self._profile, code),
            )
        return True

    def recounting_rating(self) -> Iterator[None]:
        """Go through the rated answers again, a few at a time, once a backup has put others between them."""
        query = (
            "SELECT ended, code, rating, solved, score, change FROM puzzles WHERE profile = ? AND mode = ? "
            f"AND (ended, code) > (?, ?) ORDER BY ended, code LIMIT {RECOUNTED_AT_ONCE}"
        )
        correcting = "UPDATE puzzles SET score = ?, change = ? WHERE profile = ? AND code = ?"
        rating, count, last = FIRST_RATING, 0, (-1, "")
        while rows := self._database.rows(query, self._profile, RATED, *last):
            with self._database.writing() as connection:
                for _, code, puzzle_rating, solved, score, change in rows:
                    before, rating = rating, rating_after(rating, count, puzzle_rating, solved)
                    count += 1
                    if (score, change) != (rating, rating - before):
                        connection.execute(correcting, (rating, rating - before, self._profile, code))
            last = rows[-1][:2]
            yield

    def _spares(self, wish: Wish) -> list[tuple[str, int]]:
        """The codes and ratings of those that suit, and that the player has never met."""
        return self._database.rows(
            "SELECT code, rating FROM spare_puzzles AS spare WHERE profile = ? AND rating BETWEEN ? AND ? "
            "AND pattern = coalesce(?, pattern) AND NOT EXISTS "
            "(SELECT 1 FROM puzzles WHERE profile = spare.profile AND code = spare.code) ORDER BY rowid",
            *(self._profile, wish.lowest, wish.highest, wish.pattern),
        )

    def _meet(self, code: str, mode: str, rating: int) -> MetPuzzle:
        key = self._profile, code
        self._database.execute("DELETE FROM spare_puzzles WHERE profile = ? AND code = ?", *key)
        adding = "INSERT INTO puzzles (profile, code, mode, rating) VALUES (?, ?, ?, ?)"
        self._database.execute(adding, *key, mode, rating)
        return MetPuzzle(code, mode, rating, None, 0)

    def _find(self, condition: str, value: str) -> MetPuzzle | None:
        query = f"SELECT code, mode, rating, solved, change FROM puzzles WHERE profile = ? AND {condition}"
        for code, mode, rating, solved, change in self._database.rows(query, self._profile, value):
            return MetPuzzle(code, mode, rating, None if solved is None else bool(solved), change)
        return None

    def _value(self, what: str, condition: str, *values: object) -> int:
        query = f"SELECT {what} FROM puzzles WHERE profile = ? AND {condition}"
        return self._database.value(query, self._profile, *values) or 0
