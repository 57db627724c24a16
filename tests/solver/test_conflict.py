import pickle

import brute_force
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import partly_open

import demine


def refusal(position):
    with pytest.raises(demine.ImpossiblePositionError) as caught:
        demine.analyze(demine.Position.parse(position) if isinstance(position, str) else position)
    return caught.value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3x2x3\n4HH\nHHH", "the 4 at (0,0) touches only 3 cells that could hold a mine"),
        ("3x1x1\n10H", "the 1 at (0,0) touches 0 cells that could hold a mine"),
        ("3x1x2\n*1*", "the 1 at (1,0) touches 2 known mines"),
        ("2x2x1\n12\nHH", "the 1 at (0,0) and the 2 at (1,0) cannot both be right"),
        ("5x1x1\nH2HHH", "the total is 1 mine, but the position needs at least 2"),
        ("5x1x4\nH1HHH", "the total is 4 mines, but the position has room for at most 3"),
        ("3x1x1\n*H*", "the total is 1 mine, but the position needs at least 2"),
        (
            "5x5x2\nH___H\n_1_1_\n__H__\n_1___\nH____",
            "the total is 2 mines, but the numbers allow 1 or 3 and none between",
        ),
    ],
)
def test_the_message_names_the_cause(text, cause):
    assert str(refusal(text)) == f"no layout fits: {cause}"


@settings(max_examples=400)
@given(brute_force.positions(most_unknown=8), st.data())
def test_it_refuses_exactly_the_impossible_and_names_a_smallest_conflict(position, data):
    numbers, grid = list(position.numbers), position.board.grid
    cell = data.draw(st.integers(0, len(grid) - 1))
    if numbers[cell] is not None:
        numbers[cell] = abs(numbers[cell] + data.draw(st.integers(-1, 1)))
    total = min(abs(position.board.mines + data.draw(st.integers(-1, 1))), len(grid) - 1)
    changed = demine.Position(
        demine.Board(grid, total), numbers, known_mines=position.known_mines, blank=position.blank
    )
    if brute_force.fitting_layouts(changed):
        assert demine.analyze(changed).exact
        return
    error = refusal(changed)
    assert error.uses_mine_count == (not error.clues)
    if error.uses_mine_count:
        assert brute_force.fitting_layouts(changed, use_total=False)
    else:
        assert not brute_force.fitting_layouts(changed, error.clues, use_total=False)
    for dropped in error.clues:
        assert brute_force.fitting_layouts(changed, set(error.clues) - {dropped}, use_total=False)


def test_a_conflict_is_found_in_a_frontier_too_wide_to_count():
    layout, position = partly_open("61x61/900", lambda x, y: x % 2 and y % 2)
    numbers, grid = list(position.numbers), layout.grid
    numbers[grid.cell(31, 31)], numbers[grid.cell(33, 31)] = 7, 1
    assert grid.cell(31, 31) in refusal(demine.Position(layout.board, numbers)).clues
    assert "needs at least" in str(refusal(demine.Position(demine.Board(grid, 50), position.numbers)))


def test_the_error_crosses_between_processes():
    copy = pickle.loads(pickle.dumps(refusal("2x2x1\n12\nHH")))
    assert (copy.clues, copy.uses_mine_count) == ((0, 1), False)
