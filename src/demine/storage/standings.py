"""What players have done on this server, for its leaderboards and its owner.

Restored and imported games are left out. The counts only grow, so deleting a game improves no figure.
"""

from dataclasses import astuple, dataclass
from datetime import date

from demine.game.ranking import Category
from demine.storage.database import Database
from demine.storage.history import RANKED_HERE
from demine.storage.profiles import OWNER
from demine.storage.tallies import CATEGORY, CATEGORY_ID

MOST_CATEGORIES = 100
ACCURACY_GAMES = 20
# 1.0.0 had no leaderboards, so its guests are left off them until the page has told them who sees what.
_HAS_BEEN_TOLD = "instr(options, '\"knowsWhatIsSeen\": true')"


def _shown_to(viewer: int) -> str:
    """A condition on the profiles: those whom this player may see on a leaderboard."""
    return f"(profiles.id IN ({OWNER}, {viewer:d}) OR {_HAS_BEEN_TOLD})"


@dataclass(frozen=True)
class Contender:
    profile: int
    name: str
    best_ms: int | None
    played: int
    won: int
    best_streak: int


@dataclass(frozen=True)
class Activity:
    games: int
    ranked_games: int
    wins: int
    last_played: int | None
    """Unix milliseconds."""


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def categories(self, viewer: int) -> list[Category]:
        """Those with ranked games, and first those with the most players."""
        rows = self._database.rows(
            f"SELECT {CATEGORY} FROM standings JOIN categories ON categories.id = category "
            f"JOIN profiles ON profiles.id = profile WHERE played AND {_shown_to(viewer)} "
            f"GROUP BY category ORDER BY count(*) DESC, sum(played) DESC, category LIMIT {MOST_CATEGORIES}"
        )
        return [Category(*row) for row in rows]

    def contenders(self, category: Category, viewer: int) -> list[Contender]:
        """The fastest first, and of equal times the earlier. Those with no time come last."""
        fastest = (
            "SELECT id FROM history INDEXED BY best_times_here WHERE category = standings.category "
            f"AND profile = standings.profile AND status = 'won' AND {RANKED_HERE} "
            "ORDER BY ms, ended LIMIT 1"
        )
        rows = self._database.rows(
            "SELECT standings.profile, name, ms, played, won, best_streak FROM standings "
            "JOIN profiles ON profiles.id = standings.profile "
            f"LEFT JOIN history AS best ON best.id = ({fastest}) "
            f"WHERE standings.category = {CATEGORY_ID} AND played AND {_shown_to(viewer)} "
            "ORDER BY ms ISNULL, ms, best.ended",
            *astuple(category),
        )
        return [Contender(*row) for row in rows]

    def daily_contenders(self, category: Category, day: date, viewer: int) -> list[Contender]:
        """The same for the one ranked try that each has at a daily board."""
        within = f"WHERE category = {CATEGORY_ID} AND day = ?"
        rows = self._database.rows(
            "SELECT profile, name, min(ms) AS best, 1, max(won), max(won) FROM ("
            "SELECT profile, CASE status WHEN 'won' THEN ms END AS ms, status = 'won' AS won, ended "
            f"FROM history INDEXED BY dailies_by_board {within} AND {RANKED_HERE} UNION ALL "
            f"SELECT profile, NULL, won, ended FROM deleted_games {within} AND NOT restored"
            f") JOIN profiles ON id = profile WHERE {_shown_to(viewer)} "
            "GROUP BY profile ORDER BY best ISNULL, best, min(ended)",
            *(*astuple(category), day.isoformat()) * 2,
        )
        return [Contender(*row) for row in rows]

    def guests(self) -> dict[int, Activity]:
        rows = self._database.rows(
            "SELECT id, total(games), total(played), total(won), max(ended) FROM profiles "
            "LEFT JOIN standings ON profile = id WHERE id != ? GROUP BY id",
            OWNER,
        )
        return {row[0]: Activity(int(row[1]), int(row[2]), int(row[3]), row[4]) for row in rows}

    def latest_accuracies(self, profile: int) -> tuple[list[float], list[int]]:
        """Of a player's latest ranked games: the known accuracies, and the ids yet to be reviewed."""
        rows = self._database.rows(
            "SELECT ended, accuracy, CASE WHEN reviews.id ISNULL THEN history.id END "
            "FROM history INDEXED BY ranked_here LEFT JOIN reviews ON reviews.id = history.id "
            f"WHERE profile = ? AND {RANKED_HERE} UNION ALL "
            "SELECT ended, accuracy, NULL FROM deleted_games "
            "WHERE profile = ? AND NOT restored AND accuracy NOTNULL "
            f"ORDER BY 1 DESC LIMIT {ACCURACY_GAMES}",
            *(profile, profile),
        )
        return [row[1] for row in rows if row[1] is not None], [row[2] for row in rows if row[2]]
