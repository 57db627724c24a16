"""The names that the page and the terminal share."""

import pytest

from demine import Board
from demine.app import words
from demine.board.board import level_of
from demine.board.first_click import FirstClick
from demine.board.levels import LEVELS
from demine.board.shapes import SHAPES
from demine.game.ranking import CATEGORY_MODES, Category


@pytest.mark.parametrize(
    ("category", "name"),
    [
        (("30x16/99", "classic", "safe"), "Expert"),
        (("30x16/98", "classic", "safe"), "30×16, 98 mines"),
        (("100x100/2000", "classic", "any"), "100×100, 2,000 mines · first click can be a mine"),
        (("9x9/10", "netlogo", "any"), "NetLogo · 9×9, 10 mines"),
        (("9x9/10", "classic", "opening", "no-guess-hard"), "Beginner · No guess, hard"),
        (("9x9/10", "classic", "opening", "daily"), "Beginner · Daily"),
        (("9x9/10", "classic", "opening", "strict"), "Beginner · Strict · with an opening"),
        (("square+knight:5x5/1", "classic", "safe"), "Knight's move · 5×5, 1 mine"),
        (("hex:5x3~f8fe/3", "classic", "safe"), "Hexagons · Own outline · 12 cells, 3 mines"),
        (("unheard-of:5x3/3", "classic", "safe"), "unheard-of:5x3/3"),
        (("hex+knight:5x3/3", "classic", "safe"), "hex+knight:5x3/3"),
    ],
)
def test_a_category_is_named(category, name):
    assert words.category_name(Category(*category)) == name


@pytest.mark.parametrize("shape", SHAPES)
def test_a_level_is_told_from_its_text_as_from_its_board(shape):
    for kind in shape, *(f"{shape}+{each}" for each in SHAPES[shape].neighborhoods):
        for board in (Board.parse(f"{kind}:{level}") for level in LEVELS):
            name = words.board_name(str(board))
            assert name.endswith(level_of(board).capitalize())
            assert name.startswith(SHAPES[shape].title) == (shape != "square")


def test_every_mode_rule_and_neighbourhood_has_a_name():
    assert set(words.MODE_NAMES) == set(CATEGORY_MODES)
    assert set(words.FIRST_CLICK_NAMES) == set(FirstClick)
    assert set(words.NEIGHBORHOOD_NAMES) == {""}.union(*(shape.neighborhoods for shape in SHAPES.values()))
