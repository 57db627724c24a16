from collections import Counter
from itertools import combinations
from math import sqrt

import pytest

import demine


def dealt(board, first_click, start, seed):
    game = demine.Game(demine.Board.parse(board), seed=seed, first_click=first_click)
    game.open(start)
    return game.layout.mines


def windows_xp(mines, start):
    return mines if start not in mines else mines - {start} | {min(set(range(8)) - mines)}


@pytest.mark.parametrize("first_click", demine.FirstClick)
def test_each_rule_deals_its_layouts_with_the_right_odds(first_click):
    every = [frozenset(mines) for mines in combinations(range(8), 2)]
    weights = Counter(
        {
            "any": every,
            "safe": [mines for mines in every if 0 not in mines],
            "opening": [mines for mines in every if not mines & {0, 1, 4, 5}],
            "relocate": [windows_xp(mines, 0) for mines in every],
        }[first_click]
    )
    games = 5000
    seen = Counter(dealt("4x2/2", first_click, 0, seed) for seed in range(games))
    assert set(seen) == set(weights)
    expected = {mines: games * weight / weights.total() for mines, weight in weights.items()}
    chi_square = sum((seen[mines] - count) ** 2 / count for mines, count in expected.items())
    assert chi_square < len(seen) + 4 * sqrt(2 * len(seen))


def test_a_seed_always_deals_the_same_board():
    assert sorted(dealt("beginner", "safe", 40, 7)) == [27, 33, 34, 41, 49, 64, 66, 68, 70, 77]
    assert dealt("beginner", "safe", 40, 8) != dealt("beginner", "safe", 40, 7)


def test_no_room_for_an_opening_is_refused_and_changes_nothing():
    with pytest.raises(demine.DemineError, match="no room for an opening: that allows at most 5 mines"):
        demine.Game(demine.Board.parse("3x3/6"), first_click="opening")
    game = demine.Game(demine.Board.parse("3x3/5"), first_click="opening")
    with pytest.raises(demine.DemineError, match=r"no room for an opening at \(1,1\)"):
        game.open(4)
    assert (game.status, game.layout) == ("ready", None)
    game.open(0)
    assert game.status == "won"
