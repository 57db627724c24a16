"""One player's daily boards, by their days."""

from dataclasses import dataclass
from datetime import date

from demine.storage.database import Database


@dataclass(frozen=True)
class DailyTry:
    day: date
    board: str
    is_won: bool
    is_ranked: bool
    ms: int | None
    """None for a game that was deleted."""


class Dailies:
    """A ranked game counts here even after it is deleted."""

    def __init__(self, database: Database, profile: int) -> None:
        self._database = database
        self._profile = profile

    def days_won(self) -> set[date]:
        rows = self._database.rows(
            "SELECT day FROM history INDEXED BY history_by_day "
            "WHERE profile = ? AND day NOTNULL AND status = 'won' AND unranked = '' "
            "UNION SELECT day FROM deleted_games WHERE profile = ? AND day NOTNULL AND won",
            *(self._profile, self._profile),
        )
        return {date.fromisoformat(day) for (day,) in rows}

    def tries(self, first: date, last: date) -> list[DailyTry]:
        """The most telling of each day and board: a ranked one, then a win, then the fastest."""
        within = "JOIN categories ON categories.id = category WHERE profile = ? AND day BETWEEN ? AND ?"
        rows = self._database.rows(
            f"SELECT day, board, status = 'won', unranked = '', ms, 0 FROM history {within} "
            f"UNION ALL SELECT day, board, won, 1, NULL, 1 FROM deleted_games {within} "
            "ORDER BY 1, 4 DESC, 3 DESC, 6, 5",
            *(self._profile, first.isoformat(), last.isoformat()) * 2,
        )
        tries: dict[tuple[str, str], DailyTry] = {}
        for day, board, is_won, is_ranked, ms, _ in rows:
            one = DailyTry(date.fromisoformat(day), board, bool(is_won), bool(is_ranked), ms)
            tries.setdefault((day, board), one)
        return list(tries.values())
