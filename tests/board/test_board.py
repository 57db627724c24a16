import pytest
from hypothesis import given
from support import layouts

import demine


@pytest.mark.parametrize(
    ("text", "spelled_out"),
    [
        ("beginner", "9x9/10"),
        ("intermediate", "16x16/40"),
        (" Expert ", "30x16/99"),
        ("netlogo", "25x17/50"),
        ("square:30 × 16 / 99", "30x16/99"),
        ("hex:16x16/40", "hex:16x16/40"),
        ("Square + Knight : 9x9/10", "square+knight:9x9/10"),
        ("block:5x5x5/8", "5x5x5/8"),
        ("surface:4x3/8", "surface:4x3x3/8"),
        ("5x3~F8FE/3", "5x3~f8fe/3"),
        ("2x2~f/1", "2x2/1"),
        ("8x3/?", "8x3/?"),
        ("1000x1000/0", "1000x1000/0"),
    ],
)
def test_boards_are_spelled_out(text, spelled_out):
    assert str(demine.Board.parse(text)) == spelled_out


@given(layouts())
def test_the_text_parses_back(layout):
    assert demine.Board.parse(str(layout.board)) == layout.board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3x3/9", "no room for 9 mines"),
        ("0x5/1", "width must be at least 1, not 0"),
        ("5x-2/1", "height must be at least 1, not -2"),
        ("5x5/-1", "cannot be negative"),
        ("1001x1000/1", "the limit is 1,000,000 cells"),
        ("99999999999999999999x99999999999999999999/1", "the limit is 1,000,000 cells"),
        ("9" * 5000 + "x1/1", "is not a board"),
        ("blob:9x9/10", "unknown shape 'blob'; the shapes are square, hex"),
        ("hex+knight:9x9/10", "hex has no neighbourhood 'knight', only edges"),
        ("square+:9x9/10", "no neighbourhood ''"),
        ("hex:3x3x3/1", "the size of hex is written WIDTHxHEIGHT"),
        ("100x100x100/1", "the limit is 50,000 cells"),
        ("heart:99999999999x99999999999/1", "the limit is 50,000 cells and gaps"),
        ("5x3~f8f/3", "has 3 digits, but its size needs 4"),
        ("5x3~f8ff/3", "beyond its size"),
        ("2x2~0/0", "leaves no cells"),
        ("2x2~g/0", "hex digits"),
        ("heart:2x2~e/1", "takes no mask; these do: square, hex"),
        ("9x9", "WIDTHxHEIGHT/MINES"),
        (None, "written as text"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(text, cause):
    with pytest.raises(demine.DemineError, match=cause):
        demine.Board.parse(text)


@pytest.mark.parametrize(
    ("mines", "cause"),
    [([4], "off the board"), ([1, 3, 1], r"\(1,0\) is listed twice"), (range(4), "no room")],
)
def test_a_bad_layout_is_refused_with_its_cause(mines, cause):
    with pytest.raises(demine.DemineError, match=cause):
        demine.Layout(demine.Board.parse("2x2/1").grid, mines)
