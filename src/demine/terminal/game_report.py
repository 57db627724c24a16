"""What a worker finds out about a finished game."""

from dataclasses import dataclass

from demine.game.statistics import statistics_rows
from demine.game.statistics.figures import Row
from demine.reason import Reason
from demine.storage.entries import StoredGame


@dataclass(frozen=True)
class GameReport:
    verdict: Reason
    accuracy: float | None
    luck: str
    rows: list[Row]


def report_on(game: StoredGame) -> GameReport:
    from demine.coach.review import review
    from demine.game.statistics import statistics_of

    replay = game.replay()
    reviewed = review(replay)
    return GameReport(
        reviewed.summary.whole, reviewed.accuracy, reviewed.luck.text, statistics_rows(statistics_of(replay))
    )
