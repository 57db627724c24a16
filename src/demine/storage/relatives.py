"""The related games in the file: each player's latest game of each, and every game that earned a score."""

import secrets
import zlib
from dataclasses import dataclass, field

import msgspec

from demine.errors import InvalidRecordError
from demine.relatives.relative import AnyRelative, Score, rules_of
from demine.storage.database import Database, unix_ms
from demine.storage.entries import inflate
from demine.storage.history import BEST_COUNT


@dataclass
class SavedRelative:
    game: AnyRelative
    seed: str
    is_seed_given: bool
    clock_ms: int | None = None
    """None until the first move."""
    score: Score | None = None
    """As it last stood while the game was ranked."""
    player: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    revision: int = 0
    receipts: str = ""
    is_restored: bool = False


@dataclass(frozen=True)
class BestScore:
    id: str
    player: str
    text: str
    earned: int


class RelativeGames:
    def __init__(self, database: Database, profile: int) -> None:
        self._database = database
        self._profile = profile

    def latest(self, name: str) -> SavedRelative | None:
        for data, seed, is_given, clock_ms, category, rank, tie, text, *rest in self._database.rows(
            "SELECT data, seed, seed_given, clock_ms, category, rank, tie, score, player, id, revision, "
            "bookmark, restored FROM relative_games WHERE profile = ? AND name = ? "
            "ORDER BY saved DESC LIMIT 1",
            *(self._profile, name),
        ):
            if data == b"":  # A restored score.
                return None
            try:
                game = msgspec.json.decode(inflate(data), type=rules_of(name))
            except (InvalidRecordError, msgspec.DecodeError) as error:
                raise self._database.damaged(f"the game of {name} cannot be read: {error}") from None
            score = None if category is None else Score(category, (rank, tie), text)
            return SavedRelative(game, seed, bool(is_given), clock_ms, score, *rest)
        return None

    def save(self, name: str, saved: SavedRelative) -> str:
        """Write the next revision, and give its id: a new one if another process has played on."""
        database, score = self._database, saved.score
        with database.writing():
            stored = database.rows(
                "SELECT revision, rank, tie, earned FROM relative_games WHERE profile = ? AND id = ?",
                *(self._profile, saved.id),
            )
            revision, *rank, earned = stored[0] if stored else (saved.revision, 0, 0, None)
            game_id = saved.id if revision == saved.revision else secrets.token_hex(8)
            if score is not None and (earned is None or tuple(rank) != score.rank):
                earned = unix_ms()
            order = self.next_order(name)
            data = zlib.compress(msgspec.json.encode(saved.game))
            scored = (score.category, *score.rank, score.text) if score else [None] * 4
            database.execute(
                "REPLACE INTO relative_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(game_id, self._profile, name, saved.revision + 1, order, saved.seed, saved.is_seed_given),
                *(saved.clock_ms, saved.receipts, data, saved.player, *scored, earned, saved.is_restored),
            )
        return game_id

    def next_order(self, name: str) -> int:
        """The `saved` that makes a game the latest."""
        query = "SELECT coalesce(max(saved), 0) + 1 FROM relative_games WHERE profile = ? AND name = ?"
        return int(self._database.value(query, self._profile, name))

    def forget(self, saved: SavedRelative) -> None:
        """Drop a game that was replaced without earning a score, unless another process has played on."""
        self._database.execute(
            "DELETE FROM relative_games WHERE profile = ? AND id = ? AND revision = ?",
            *(self._profile, saved.id, saved.revision),
        )

    def best(self, name: str) -> dict[str, list[BestScore]]:
        """The best scores of each category."""
        query = (
            "SELECT DISTINCT category FROM relative_games WHERE profile = ? AND name = ? AND category NOTNULL"
        )
        categories = [category for (category,) in self._database.rows(query, self._profile, name)]
        # Shorter first, so that level 2 comes before level 10.
        categories.sort(key=lambda category: (len(category), category))
        return {category: self.best_in(name, category) for category in categories}

    def best_in(self, name: str, category: str) -> list[BestScore]:
        query = (
            "SELECT id, player, score, earned FROM relative_games "
            "WHERE profile = ? AND name = ? AND category = ? ORDER BY rank, tie, earned LIMIT ?"
        )
        return [
            BestScore(*row) for row in self._database.rows(query, self._profile, name, category, BEST_COUNT)
        ]
