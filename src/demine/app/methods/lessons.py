"""The tutorial, and the judging of moves that it shares with the drills and the puzzles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from demine.app.methods.analysis import ShownPosition, shown
from demine.app.player import Player
from demine.app.registry import job, method
from demine.board.codes import FLAG
from demine.coach import lessons
from demine.coach.exercises import Aim, Attempt, Exercise, Verdict
from demine.coach.lesson_positions import exercise_for
from demine.solver.steps import Step, Technique


class Call(Struct, forbid_unknown_fields=True):
    kind: Literal["open", "flag"]
    cell: int


Calls = Annotated[tuple[Call, ...], Meta(max_length=100)]
Seed = Annotated[int, Meta(ge=0, lt=2**53)]


class LessonListing(Struct):
    name: str
    technique: Technique
    title: str
    idea: str


class Standing(Struct):
    """An exercise after some moves."""

    position: ShownPosition
    task: str
    aim: Aim
    found: int
    wanted: int
    reason: list[Step]
    verdict: Verdict | None


def standing(exercise: Exercise, moves: Calls, *, is_test: bool = False) -> Standing:
    """A test ends at its first slip, and gives no reason before that."""
    attempt, verdict = Attempt(exercise), None
    for count, move in enumerate(moves, 1):
        is_told = count == len(moves) and not is_test
        verdict = attempt.play(move.cell, as_mine=move.kind == "flag", explain_right=is_told)
        if is_test and verdict.outcome != "right":
            break
    position, reason = shown(attempt.position, known_mine=FLAG), [] if is_test else list(attempt.reason())
    return Standing(position, attempt.task, exercise.aim, attempt.found, exercise.wanted, reason, verdict)


@method
def course(player: Player, shape: str) -> list[LessonListing]:
    return [LessonListing(one.name, one.technique, one.title, one.idea) for one in lessons.course(shape)]


@job("lesson")
def play(is_guest: bool, lesson: str, shape: str, seed: Seed, moves: Calls = ()) -> Standing:
    return standing(exercise_for(lesson, shape, seed), moves)
