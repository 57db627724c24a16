"""A player's rating and streak, and how an answer changes them."""

from dataclasses import dataclass, replace

RATED, STREAK, LINK = "rated", "streak", "link"
"""The modes in which a puzzle is met, besides practice, which goes by the name of its pattern."""

FIRST_RATING = 1_000
LOWEST_RATING = 400
SETTLED_AFTER = 10
# The most that one answer can be worth falls from half of the first to the second.
FIRST_STAKES, LEAST_STAKE = 700, 40


@dataclass(frozen=True)
class PuzzleScores:
    rating: int = FIRST_RATING
    rated: int = 0
    """How many puzzles the rating rests on."""
    streak: int = 0
    best_streak: int = 0
    solved: int = 0
    """At the first try, in any mode."""

    def after(self, mode: str, puzzle_rating: int, is_solved: bool) -> "PuzzleScores":
        scores = replace(self, solved=self.solved + is_solved)
        if mode == STREAK:
            streak = self.streak + 1 if is_solved else 0
            return replace(scores, streak=streak, best_streak=max(streak, self.best_streak))
        if mode == RATED:
            rating = rating_after(self.rating, self.rated, puzzle_rating, is_solved)
            return replace(scores, rating=rating, rated=self.rated + 1)
        return scores

    def of(self, mode: str) -> int:
        """The one that is at stake in a mode."""
        return {RATED: self.rating, STREAK: self.streak}.get(mode, 0)


def rating_after(rating: int, rated: int, puzzle_rating: int, is_solved: bool) -> int:
    """Elo's rule, with larger steps while little is known of the player."""
    expected = 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))
    stake = max(FIRST_STAKES / (rated + 2), LEAST_STAKE)
    return max(rating + round(stake * (is_solved - expected)), LOWEST_RATING)
