"""What kind of puzzle a player is to get next."""

from dataclasses import dataclass

from demine.board.checks import short_repr
from demine.coach.puzzles.scores import RATED, STREAK, PuzzleScores
from demine.errors import InvalidBoardError

EASIEST, HARDEST = 600, 2_400
TOLERANCE = 75
STREAK_STEP = 100

PATTERNS = {
    "one-number": (650, 850),
    "1-1": (950, 1_200),
    "1-2": (1_150, 1_400),
    "1-2-1": (1_100, 1_350),
    "1-2-2-1": (1_250, 1_450),
    "two-numbers": (1_350, 1_600),
    "several-numbers": (1_650, 2_150),
    "mine-total": (1_500, 2_200),
}
"""What can be practised, with the ratings between which such puzzles are common."""


@dataclass(frozen=True)
class Wish:
    lowest: int
    highest: int
    pattern: str | None = None

    @property
    def middle(self) -> int:
        return (self.lowest + self.highest) // 2

    @property
    def is_beyond_pairs(self) -> bool:
        return self.pattern in ("several-numbers", "mine-total")

    def is_met_by(self, rating: int, pattern: str) -> bool:
        return self.lowest <= rating <= self.highest and self.pattern in (None, pattern)


def wish_near(rating: int) -> Wish:
    rating = min(max(rating, EASIEST), HARDEST)
    return Wish(rating - TOLERANCE, rating + TOLERANCE)


def wish_in(mode: str, scores: PuzzleScores) -> Wish:
    if mode == RATED:
        return wish_near(scores.rating)
    if mode == STREAK:
        # The ranges do not overlap, so each puzzle is rated above the last until the top is reached.
        lowest = min(EASIEST + STREAK_STEP * scores.streak, HARDEST) - STREAK_STEP // 2
        return Wish(lowest, lowest + STREAK_STEP - 1)
    if mode not in PATTERNS:
        raise InvalidBoardError(f"unknown pattern {short_repr(mode)}; the patterns are {', '.join(PATTERNS)}")
    easiest, hardest = PATTERNS[mode]
    rating = min(max(scores.rating, easiest), hardest)
    return Wish(rating - 2 * TOLERANCE, rating + 2 * TOLERANCE, mode)
