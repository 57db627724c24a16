"""What a game's grades add up to."""

from collections.abc import Sequence
from heapq import nlargest
from math import fsum, prod

from demine.coach.review import words
from demine.coach.review.results import GUESSES, MISTAKES, RIGHT, Grade, GradedMove, Luck, Outcome
from demine.game.game import Status
from demine.game.modes import Mode
from demine.game.record import Mover

THINKS_LISTED = 5


def accuracy_of(moves: Sequence[GradedMove]) -> float | None:
    grades = [move.grade for move in moves if move.by is Mover.PLAYER and move.grade in RIGHT + MISTAKES]
    return sum(grade in RIGHT for grade in grades) / len(grades) if grades else None


def luck_of(moves: Sequence[GradedMove], mode: Mode) -> Luck:
    left_to_chance = {Mode.STRICT: (), Mode.MERCIFUL: (Grade.NEEDLESS_GUESS,)}.get(mode, GUESSES)
    bets = [move for move in moves if move.risk and move.grade in (Grade.START, *left_to_chance)]
    risks = [move.risk or 0.0 for move in bets]
    survival, hit = prod((1.0 - risk for risk in risks), start=1.0), sum(move.fatal for move in bets)
    exact = all(move.exact for move in bets) and all(move.grade is not Grade.UNJUDGED for move in moves)
    text = words.luck(len(bets), survival, hit, exact=exact)
    return Luck(len(bets), survival, fsum(risks), hit, exact, text)


def longest_thinks(moves: Sequence[GradedMove]) -> tuple[int, ...]:
    places = [
        place
        for place, move in enumerate(moves)
        if move.by is Mover.PLAYER and move.grade is not Grade.START and move.think_ms
    ]
    return tuple(nlargest(THINKS_LISTED, places, key=lambda place: moves[place].think_ms))


def decisive_move(moves: Sequence[GradedMove], status: Status) -> int | None:
    standing = [place for place, move in enumerate(moves) if not move.undone]
    if status is Status.LOST:
        return standing[-1]
    if mistakes := [place for place, move in enumerate(moves) if move.grade in MISTAKES]:
        return max(mistakes, key=lambda place: moves[place].cost or 0.0)
    guesses = [place for place in standing if moves[place].grade in GUESSES]
    return max(guesses, key=lambda place: moves[place].risk or 0.0, default=None)


def outcome_of(status: Status, decisive: GradedMove | None) -> Outcome:
    if status is not Status.LOST or decisive is None:
        return Outcome.WON if status is Status.WON else Outcome.UNFINISHED
    cost, risk = decisive.cost or 0.0, decisive.risk or 0.0
    if decisive.grade is Grade.WORSE_GUESS:
        # The best guess might well have died too.
        return Outcome.MISTAKE if cost >= risk / 2 else Outcome.BAD_LUCK
    return Outcome.MISTAKE if cost else Outcome.BAD_LUCK
