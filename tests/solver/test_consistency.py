import json
import pickle
import sys
from math import comb

import pytest
from brute_force import fitting_layouts, positions
from hypothesis import given, settings
from hypothesis import strategies as st
from support import circuit, number_at, partly_open, reference_positions, run_demine

import demine
from demine import Position
from demine.solver import consistency as module
from demine.solver import witness

WIRE = "8x3x?\n11111111\nHH1HH1HH\n11111111\n"


def assert_fits(layout, position):
    shown = {cell: number for cell, number in enumerate(position.numbers) if number is not None}
    assert {cell: number_at(layout, cell) for cell in shown} == shown
    assert layout.mines >= position.known_mines
    assert layout.mines.isdisjoint({*shown, *position.blank})
    assert position.board.mines in (None, len(layout.mines))


@settings(max_examples=120)
@given(st.booleans().flatmap(lambda total: positions(9, with_total=total)), st.data())
def test_it_agrees_with_brute_force_also_after_a_number_is_changed(position, data):
    numbers = list(position.numbers)
    shown = [cell for cell, number in enumerate(numbers) if number is not None]
    if shown and data.draw(st.booleans()):
        numbers[data.draw(st.sampled_from(shown))] += 1
    position = Position(position.board, numbers, known_mines=position.known_mines, blank=position.blank)
    fitting, answer = fitting_layouts(position), demine.consistency(position)
    assert (answer.consistent, answer.count) == (bool(fitting), len(fitting))
    if fitting:
        assert answer.layout.mines in fitting
    else:
        conflict = answer.conflict
        clues = None if conflict.uses_mine_count else conflict.clues
        assert not fitting_layouts(position, clues, use_total=conflict.uses_mine_count)


@pytest.mark.parametrize("name", ["endgames", "expert", "large", "lattices"])
def test_the_reference_counts_to_the_last_digit(shared, name):
    for entry in reference_positions(shared, name):
        answer = demine.consistency(entry["position"])
        assert answer.count == int(entry["layouts"])
        assert_fits(answer.layout, entry["position"])


@pytest.mark.parametrize("name", ["wire", "not", "checkerboard"])
def test_kayes_parts_have_their_stated_layouts(shared, name):
    position, stated = circuit(shared, name)
    answer = demine.consistency(position)
    assert answer.count == stated["layouts"]
    assert_fits(answer.layout, position)


def count_given(position, values):
    """The layouts in which each [row, column] is a mine (1) or safe (0)."""
    cells = {position.board.grid.cell(x, y): value for (y, x), value in values}
    mines, safe = ({cell for cell in cells if cells[cell] == value} for value in (1, 0))
    facts = {"known_mines": position.known_mines | mines, "blank": position.blank | safe}
    return demine.consistency(Position(position.board, position.numbers, **facts)).count


def test_the_gates_compute_not_and_and(shared):
    position, stated = circuit(shared, "not")
    ends = stated["input"], stated["output"]
    table = [count_given(position, zip(ends, (u, out), strict=True)) for u in (0, 1) for out in (0, 1)]
    assert table == [0, 1, 1, 0]
    position, stated = circuit(shared, "and")
    assert demine.consistency(position).count == 5
    for values in ([u, v, out] for u in (0, 1) for v in (0, 1) for out in (0, 1)):
        count = count_given(position, zip([*stated["inputs"], stated["output"]], values, strict=True))
        assert count == stated["layouts_as_u_v_out"].count(values)


def test_a_count_too_long_for_python_to_print_is_still_shown():
    answer = demine.consistency(Position(demine.Board.parse("150x150/6000"), [1] + [None] * 22_499))
    assert answer.count == 3 * comb(22_496, 5_999)
    text, limit = module.consistency_json(answer)["layout_count"], sys.get_int_max_str_digits()
    assert len(text) > 4_300
    assert f"a number of {len(text):,} digits" in repr(answer)
    sys.set_int_max_str_digits(0)
    try:
        assert text == str(answer.count)
    finally:
        sys.set_int_max_str_digits(limit)


@pytest.mark.parametrize("with_total", [True, False])
def test_a_position_too_wide_to_count_gets_a_layout_or_no_verdict(monkeypatch, with_total):
    _, position = partly_open("31x31/250", lambda x, y: x % 2 and y % 2)
    if not with_total:
        position = Position(demine.Board(position.board.grid, None), position.numbers)
    monkeypatch.setattr(module, "ANALYSIS_STEPS", 10_000)
    answer = demine.consistency(position)
    assert (answer.consistent, answer.count) == (True, None)
    assert_fits(answer.layout, position)
    monkeypatch.setattr(witness, "MOST_ROUNDS", 1)
    answer = demine.consistency(position)
    assert answer == demine.Consistency(None, None, None)
    assert "unknown" in str(answer)


def test_an_answer_pickles_and_is_no_truth_value():
    answer = pickle.loads(pickle.dumps(demine.consistency(Position.parse("2x2x?\n12\nHH"))))
    assert answer.conflict.clues == (0, 1)
    with pytest.raises(TypeError, match="consistent"):
        bool(answer)
    assert demine.consistency(Position.parse("2x1x?\n**")) == demine.Consistency(True, 1, None)


def test_the_command_answers_no_without_refusing(tmp_path):
    (tmp_path / "no.mine").write_text("2x2x1\n12\nHH")
    done = run_demine("solve", "--consistency", "--json", "-", tmp_path / "no.mine", stdin=WIRE)
    yes, no = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, yes["consistent"], yes["layout_count"], yes["conflict"]) == (0, True, "2", None)
    assert yes["layout"] in ([8, 11, 14], [9, 12, 15])
    assert (no["consistent"], no["layout_count"], no["layout"]) == (False, "0", None)
    assert no["conflict"]["clues"] == [0, 1]


def test_a_position_with_no_total_is_counted_unasked():
    text = run_demine("solve", "-", stdin=WIRE).stdout
    assert "Exactly 2 layouts fit.\nHere is one:" in text
    assert text.count("(*)") == 3 + 1
