"""Every cell and group that a reason names is a typed reference, and its parts make up its text."""

import pickle
import random

import pytest
from step_checks import check_references, scattered
from support import VARIED_SHAPES

import demine
from demine import Board, Game, Position
from demine.coach.exercises import Attempt
from demine.coach.hints import STAGES, hint
from demine.coach.lesson_positions import exercise_for
from demine.reason import CellName, GroupName, Reason, joined, sentences
from demine.terminal.marks import group_color, told
from demine.terminal.palette import DARK

# Twelve 1s with two cells each, and a last cell that only the total can clear.
TWELVE_GROUPS = "49x1x12\n" + "H1H_" * 12 + "H"


def test_words_and_references_are_put_together_in_order():
    cell = CellName("(1,0)", 1)
    reason = sentences(["open " + joined([Reason.of(cell), "two more", "the rest"]), "go"])
    assert reason == ("Open ", cell, ", two more and the rest. Go.")
    assert pickle.loads(pickle.dumps(reason)).text == "Open (1,0), two more and the rest. Go."
    with pytest.raises(TypeError, match="would lose"):
        f"{reason}"


def test_any_number_of_groups_is_named():
    [step] = demine.explain(Position.parse(TWELVE_GROUPS))
    names = [part for part in step.parts if isinstance(part, GroupName)]
    assert [(name.place, name.cells) for name in names] == [(n, (4 * n, 4 * n + 2)) for n in range(12)]
    assert [names[place].text for place in (0, 6, 11)] == ["first group", "seventh group", "12th group"]


def test_the_terminal_colours_each_groups_name_like_its_cells():
    text, marks = told(hint(Position.parse(TWELVE_GROUPS)).stage(3), 0, DARK)
    styles = {text.plain[span.start : span.end]: span.style for span in text.spans}
    assert styles["12th group"] == styles[marks.letters[44]] == DARK.chip(group_color(DARK, 11))
    assert styles["12th group"] != styles["11th group"]


@pytest.mark.parametrize("shape", VARIED_SHAPES)
def test_hints(shape):
    for seed in range(15):
        position = scattered(shape, seed)
        for stage in map(hint(position).stage, range(1, STAGES + 1)):
            check_references(position.board.grid, stage["text"], stage["parts"])


@pytest.mark.parametrize("board", ["8x8/14", "hex:6x6/7", "3x3x3/4"])
def test_reviews(board):
    for seed in range(12):
        game = Game(Board.parse(board), seed=seed)
        grid, rng = game.board.grid, random.Random(seed)
        while not game.is_over:
            game.open(rng.randrange(len(grid)))
        review = demine.review(game)
        summary = review.summary
        check_references(grid, review.verdict, summary.whole)
        assert review.verdict.lower() in {
            f"{summary.headline}{mark} {summary.detail.text}".strip().lower() for mark in ":."
        }
        for move in review.moves:
            check_references(grid, move.text, move.parts)
            check_references(grid, move.preface, move.preface_parts)


def test_verdicts_on_exercises():
    exercise = exercise_for("several-numbers", "square", 1)
    position = exercise.position
    for cell, number in enumerate(position.numbers):
        if number is None and cell not in position.known_mines | position.blank:
            verdict = Attempt(exercise).play(cell, as_mine=False)
            check_references(position.board.grid, verdict.text, verdict.parts)
            named = {part.cell for part in verdict.parts if isinstance(part, CellName)}
            assert named == ({cell} if verdict.text else set())


def test_an_impossible_position_names_its_numbers():
    with pytest.raises(demine.ImpossiblePositionError) as raised:
        demine.analyze(Position.parse("3x1x?\n1H0"))
    one, zero = CellName("(0,0)", 0), CellName("(2,0)", 2)
    reason = pickle.loads(pickle.dumps(raised.value)).reason
    assert reason == ("the 1 at ", one, " and the 0 at ", zero, " cannot both be right")
