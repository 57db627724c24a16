"""The time that a player spends on each pattern over many games, and how it changes."""

from dataclasses import dataclass
from statistics import median

PatternTimes = dict[str, list[int]]
"""Of one game: for each pattern that it had, the milliseconds of each move."""

PATTERNS = "one-number", "1-1", "1-2", "1-2-1", "1-2-2-1", "two-numbers", "several-numbers", "mine-total"
# The median of fewer moves says little, so a trend needs twice this many.
FEWEST_MOVES_A_PERIOD = 5
MOST_PERIODS = 8


@dataclass(frozen=True)
class PatternSummary:
    pattern: str
    moves: int
    total_ms: int
    median_ms: float
    """A median, since one long interruption would swamp a mean."""
    trend: list[float]
    """The medians of equal runs of moves, oldest first. Empty if there are too few for two."""


def summaries(games: list[tuple[PatternTimes, bool]]) -> list[PatternSummary]:
    """The games come oldest first, each with whether it has a date. One that has none is in no trend."""
    found = []
    for pattern in PATTERNS:
        if times := [ms for game, _ in games for ms in game.get(pattern, ())]:
            dated = [ms for game, has_date in games if has_date for ms in game.get(pattern, ())]
            found.append(PatternSummary(pattern, len(times), sum(times), median(times), _trend(dated)))
    return found


def _trend(times: list[int]) -> list[float]:
    count = len(times)
    if (periods := min(count // FEWEST_MOVES_A_PERIOD, MOST_PERIODS)) < 2:
        return []
    return [median(times[n * count // periods : (n + 1) * count // periods]) for n in range(periods)]
