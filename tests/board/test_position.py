import copy
import json
import pickle

import brute_force
import pytest
from hypothesis import given
from hypothesis import strategies as st

import demine

TEXTBOOK = "3x3x2\n01H\n12H\nHHF\n"


@given(st.booleans().flatmap(lambda with_total: brute_force.positions(with_total=with_total)))
def test_text_pickle_and_copy_give_the_same_position(position):
    for twin in (
        demine.Position.parse(str(position)),
        pickle.loads(pickle.dumps(position)),
        copy.copy(position),
    ):
        assert (twin, hash(twin), twin.numbers) == (position, hash(position), position.numbers)


def test_the_text_form():
    position = demine.Position.parse("4x1x?\n*2F_")
    assert (position.board.mines, position.numbers) == (None, (None, 2, None, None))
    assert (position.known_mines, position.flags, position.blank) == ({0}, {2}, {3})
    assert str(demine.Position.parse(TEXTBOOK)) == TEXTBOOK
    assert (
        str(demine.Position.parse("triangle:5x3/11\nHHHHH\nH H 10 H H\nHHHHH")).split("\n")[2] == "H H 10 H H"
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff3x3x2\r\n01H\r\n12H\r\nHHF",
        "\n  3 × 3 × 2 \n\n 0 1 h\n 1\t2\t?\n .,#,f,,\nSaved by some program",
        "3x3x2, ,\n;0; 1 ;.\n, ,\n;1;2;.\n;.;.;F\n12 moves",
        "square:3x3/2\r01H\r12H\rHHF\r",
    ],
)
def test_untidy_text_reads_the_same(text):
    assert demine.Position.parse(text) == demine.Position.parse(TEXTBOOK)


def test_real_files(shared):
    expected = json.loads((shared / "boards" / "expected.json").read_text())
    paths = list((shared / "boards").glob("*.mine"))
    assert paths
    for path in paths:
        position, entry = demine.Position.parse(path.read_text()), expected[path.name]
        opened = sum(number is not None for number in position.numbers)
        found = position.board.mines, opened, len(position.flags)
        assert found == (entry["mine_count"], entry["open"], entry["flagged"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("HHH\nHHH", "line 1: expected a header"),
        ("3x3x9\nHHH", "line 1: 3x3 has no room"),
        ("3x3x2\n01H\n12", "line 3 has 2 cells, but the board is 3 wide"),
        ("3x3x2\n01H\n12H", "promises 3 rows, but the text ends after 2"),
        ("3x1x2\n0ZH", "line 2: 'Z' is not a cell"),
        ("3x3x2\n0 1 1\n01H\n12H\nHHH", "promises 3 rows, but line 5 is one more"),
        (TEXTBOOK * 2, "line 5 starts a second position"),
        (TEXTBOOK + "\nhex:2x1/1\n1H", "line 6 starts a second position"),
        ("3x1x1\n1,,H,H", "line 2 has an empty cell"),
        ("3x2x1\n##1\n#1.", "line 3: '.' could be a zero or a covered cell, but neither fits"),
    ],
)
def test_bad_text_is_refused_with_its_line(text, cause):
    with pytest.raises(demine.DemineError, match=cause):
        demine.Position.parse(text)


@pytest.mark.parametrize(
    ("numbers", "marks", "cause"),
    [
        ([1], {}, "has 2 cells, but 1"),
        ([None, -1], {}, r"\(1,0\) is -1"),
        ([None, "1"], {}, r"\(1,0\) is '1'"),
        ([None, 1.0], {}, r"\(1,0\) is 1.0"),
        (None, {}, "one number a cell"),
        ({0: None, 1: 1}, {}, "in the cells' order, not a dict"),
        ([False, True], {}, r"\(0,0\) is False"),
        ([None, None], {"flags": [False, True]}, "a cell must be a whole number, not False"),
        ([None, 1], {"flags": [1]}, "both open and flagged"),
        ([None, 1], {"known_mines": [0], "blank": [0]}, "both a known mine and blank"),
        ([None, 1], {"flags": [2]}, "off the board"),
        ([None, 1], {"first_click": "lucky"}, "unknown first-click rule"),
    ],
)
def test_bad_arguments_are_refused(numbers, marks, cause):
    with pytest.raises(demine.DemineError, match=cause):
        demine.Position(demine.Board.parse("2x1/1"), numbers, **marks)


def test_any_kind_of_integer_will_do():
    class Whole:
        def __index__(self):
            return 1

    board = demine.Board.parse("2x1/1")
    assert demine.Position(board, [Whole(), None], flags=[Whole()]) == demine.Position.parse("2x1x1\n1F")
    assert demine.Game(board, seed=Whole()).open(Whole())[0] == 1


def test_a_position_is_a_snapshot():
    numbers = [1, None]
    position = demine.Position(demine.Board.parse("2x1/1"), numbers)
    numbers[0] = 0
    assert position.numbers == (1, None)
    with pytest.raises(AttributeError):
        position.numbers = numbers
