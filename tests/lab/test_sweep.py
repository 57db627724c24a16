from fractions import Fraction

import brute_force
import pytest
from support import number_at

import demine
from demine.board.rng import Rng
from demine.dealing.plain import deal
from demine.game.conditions import Conditions
from demine.lab.sweep.guess_free import GuessFreeCounter
from demine.lab.sweep.plan import numbers_in, plan, ways_to_play
from demine.players.first_cell import first_cell

SAFE, OPENING = demine.FirstClick.SAFE, demine.FirstClick.OPENING


def needs_no_guess(layout, start):
    cells, opened, safe = range(len(layout.grid)), set(), {start}
    while safe and not safe & layout.mines:
        opened |= safe
        position = demine.Position(
            layout.board, [number_at(layout, c) if c in opened else None for c in cells]
        )
        safe = set(cells).difference(opened, *brute_force.fitting_layouts(position))
    return len(opened) + len(layout.mines) == len(cells)


@pytest.mark.parametrize("board", ["6x3/3", "hex:6x3/3", "triangle:8x2/3"])
@pytest.mark.parametrize("rule", demine.FirstClick)
def test_guess_free_boards_are_those_that_brute_force_clears(board, rule):
    board = demine.Board.parse(board)
    start = first_cell(board, rule)
    layouts = [demine.Layout(board.grid, deal(board, rule, start, Rng(seed))) for seed in range(40)]
    expected = [needs_no_guess(layout, start) for layout in layouts]
    assert [
        GuessFreeCounter(Conditions(board, rule), 0).play(range(n, n + 1)).guess_free for n in range(40)
    ] == expected
    assert 0 < sum(expected) < 40


def test_ranges_are_exact_and_include_their_end():
    assert numbers_in(["0.1..0.3:0.1", "5%, 7..8"], "a density", whole=False) == [
        *(Fraction(tenths, 10) for tenths in (1, 2, 3)),
        *(5, 7, 8),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ten", "write 10"),
        ("", "write 10"),
        ("-1", "write 10"),
        ("2.5", "whole number"),
        ("9..3", "upwards"),
        ("1..9:0", "steps above 0"),
        ("1..999999999", "at most 10,000"),
    ],
)
def test_a_bad_count_is_refused(text, cause):
    with pytest.raises(demine.DemineError, match=cause):
        numbers_in([text], "a mine count", whole=True)


def test_a_plan_has_each_possible_combination_once_and_a_note_on_the_others():
    settings, notes = plan(
        ["square"], ["3x3", "2x2x2"], [10, 11, 70, 100], True, ways_to_play([SAFE, OPENING], [], [])
    )
    assert [(str(each.board), each.first_click) for each in settings] == [
        ("3x3/1", SAFE),
        ("3x3/1", OPENING),
        ("3x3/6", SAFE),
    ]
    for note, cause in zip(notes, ["an opening", "9 mines", "WIDTHxHEIGHT"], strict=True):
        assert cause in note


def test_a_level_has_each_shapes_own_size_and_mines():
    settings, _ = plan(["square", "triangle"], ["beginner"], [], False, ways_to_play([], [], []))
    assert [each.board for each in settings] == [*map(demine.Board.parse, ["beginner", "triangle:beginner"])]


def test_with_no_shape_a_size_means_what_it_does_in_a_board():
    settings, notes = plan([], ["3x3", "2x2x2", "5x3~fc7c"], [2], False, ways_to_play([], [], []))
    assert ([str(each.board) for each in settings], notes) == (["3x3/2", "2x2x2/2", "5x3~fc7c/2"], [])
