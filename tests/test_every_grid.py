"""Every shape, and a sample of neighbourhoods and masks, through every feature."""

from datetime import date

import pytest
from brute_grader import grade
from support import number_at

import demine
from demine.coach.hints import hint
from demine.coach.lesson_positions import exercise_for
from demine.coach.lessons import course
from demine.game.daily import daily_record
from demine.game.record import Move, MoveKind, Record
from demine.game.recorder import Recorder
from demine.game.sharing import SharedBoard
from demine.game.statistics import statistics_of

KINDS = [*demine.shapes(), "square+knight", "torus+knight", "triangle+edges", "block+edges", "ring+edges"]
BOARDS = [f"{kind}:beginner" for kind in KINDS] + ["8x6~ffffe7e7ffff/6", "cairo:8x6~ffffe7e7ffff/6"]
every_board = pytest.mark.parametrize("board", [demine.Board.parse(text) for text in BOARDS], ids=BOARDS)


@every_board
def test_hints_win_a_no_guess_board_and_the_review_finds_no_fault(board):
    daily = daily_record(board, date(2026, 1, 1))
    shared = SharedBoard.parse(str(SharedBoard(daily.layout, daily.marked_start)))
    assert (shared.layout, shared.start) == (daily.layout, daily.marked_start)
    recorder = Recorder(Record(board, "classic", demine.FirstClick.SAFE, None, shared.layout))
    recorder.play(Move(0, MoveKind.OPEN, shared.start))
    position = recorder.position
    assert demine.Position.parse(str(position)).numbers == position.numbers
    assert all(n is None or n == number_at(shared.layout, cell) for cell, n in enumerate(position.numbers))
    while not recorder.game.is_over:
        found = hint(recorder.position)
        assert found.kind == "safe"
        recorder.play(Move(100 * len(recorder.moves), MoveKind.OPEN, found.move))
    replay = demine.Replay.of(recorder.record)
    assert replay.status == "won"
    assert {move.grade for move in demine.review(replay).moves} <= {"start", "safe"}
    assert statistics_of(replay).bbbv <= len(recorder.moves)


@every_board
def test_no_guess_boards_have_the_grade_of_brute_force(board):
    for seed, difficulty in enumerate([None, None, "easy"]):
        deal = demine.generate(board, seed=seed, no_guess=True, difficulty=difficulty)
        assert grade(deal.layout, deal.start) == deal.difficulty == (difficulty or deal.difficulty)


def test_where_two_numbers_never_share_two_cells_medium_is_refused_at_once():
    with pytest.raises(demine.DemineError, match=r"has no medium layout.*share two cells"):
        demine.generate(demine.Board.parse("triangle+edges:expert"), difficulty="medium")


@every_board
def test_a_player_starts_by_every_rule_and_never_loses_a_merciful_game(board):
    player = demine.player("strong")
    for rule in demine.FirstClick:
        game = demine.Game(board, seed=1, first_click=rule)
        cell = player(game.position)
        game.open(cell)
        assert rule != "opening" or game.position.numbers[cell] == 0
    for mode in "merciful", "strict":
        game = demine.Game(board, seed=1, mode=mode)
        while not game.is_over:
            game.open(player(game.position))
        assert game.status == "won"


@pytest.mark.parametrize("kind", demine.shapes())
def test_every_lesson_has_a_position(kind):
    for lesson in course(kind):
        exercise = exercise_for(lesson.name, kind, 0)
        found = demine.analyze(exercise.position)
        assert len(found.safe | found.mines - exercise.position.known_mines) >= exercise.wanted > 0
