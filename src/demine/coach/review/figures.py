"""What a game's grades add up to."""

from collections.abc import Sequence
from heapq import nlargest
from math import fsum, prod

from demine.coach.review import words
from demine.coach.review.results import GUESSES, MISTAKES, RIGHT, Grade, GradedMove, Luck, Outcome
from demine.game.game import Status
from demine.game.modes import Mode
from demine.game.record import Mover
from demine.game.replay import Replay

THINKS_LISTED = 5
# A fatal worse guess that cost this much is a mistake, however likely the best guess was to die too.
GRAVE_COST = 0.1


def accuracy_of(moves: Sequence[GradedMove]) -> float | None:
    grades = [move.grade for move in moves if move.by is Mover.PLAYER and move.grade in RIGHT + MISTAKES]
    return sum(grade in RIGHT for grade in grades) / len(grades) if grades else None


def luck_of(moves: Sequence[GradedMove], replay: Replay) -> Luck:
    mode = replay.record.mode
    left_to_chance = {Mode.STRICT: (), Mode.MERCIFUL: (Grade.NEEDLESS_GUESS,)}.get(mode, GUESSES)
    bets = [move for move in moves if move.risk and move.grade in (Grade.START, *left_to_chance)]
    risks = [move.risk or 0.0 for move in bets]
    survival, hit = prod((1.0 - risk for risk in risks), start=1.0), sum(move.fatal for move in bets)
    exact = all(move.exact for move in bets) and all(move.grade is not Grade.UNJUDGED for move in moves)
    text = words.luck(len(bets), survival, hit, exact=exact)
    return Luck(len(bets), survival, fsum(risks), hit, exact, text)


def luck_without_odds(moves: Sequence[GradedMove]) -> Luck:
    guesses = [move for move in moves if move.grade in GUESSES]
    text = words.luck_without_odds(len(guesses))
    return Luck(len(guesses), None, None, sum(move.fatal for move in guesses), True, text)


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
        return Outcome.MISTAKE if cost >= min(risk / 2, GRAVE_COST) else Outcome.BAD_LUCK
    if decisive.grade is Grade.NEEDLESS_GUESS and decisive.cost is None:
        return Outcome.MISTAKE
    return Outcome.MISTAKE if cost else Outcome.BAD_LUCK
