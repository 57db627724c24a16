import copy
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from relative_support import Codec

from demine import DemineError
from demine.relatives.cube import BANK, Bet, Options, Retire, Scaffold
from demine.relatives.walk import Step

X, Y, Z, BACK = Step(dx=1), Step(dy=1), Step(dz=1), Step(dx=-1)
ROUTE = X, X, Y, Y, Z, Z
ON_ROUTE, OFF_ROUTE = [2, 3, 4, 6, 7], [3, 4, 6, 7, 9]


def play(game, *moves):
    for move in moves:
        game.play(move, 0)
    return game


def rigged(mines, game=None):
    game = game or Scaffold.start(Options(), 1)
    game.walk.mines = mines[:]
    return game


def test_five_distinct_mines_fall_evenly_between_start_and_goal():
    layouts = [Scaffold.start(Options(), seed).walk.mines for seed in range(2000)]
    assert {len(set(mines)) for mines in layouts} == {5}
    counts = Counter(node for mines in layouts for node in mines)
    assert sorted(counts) == list(range(1, 26))
    # The 99.9th percentile of chi-squared with 24 degrees of freedom.
    assert sum((count - 400) ** 2 / 400 for count in counts.values()) < 51.2


@pytest.mark.parametrize(
    ("steps", "crossed", "ahead"),
    [
        ((), [], [1, 2, 5, 8, 17]),
        ((X, X, Y), [1, 2, 5], [8, 17]),
        ((X, Y, BACK), [1, 4, 3], [5, 8, 17]),
        (ROUTE[:5], [1, 2, 5, 8, 17], []),
    ],
)
def test_the_chance_is_that_of_brute_force(steps, crossed, ahead):
    game = play(rigged([9, 10, 11, 12, 13]), *steps)
    fates = Counter(map(set(ahead).isdisjoint, combinations(set(range(1, 26)) - set(crossed), 5)))
    assert game.chance == Fraction(fates[True], fates.total())
    assert steps or game.chance == Fraction(2584, 8855)


def test_a_round_pays_even_money_and_shows_its_mines():
    game = play(rigged(OFF_ROUTE), Bet(120), X, BACK, *ROUTE[:5])
    assert (game.view()["mines"], game.purse) == ([], 500)
    view = play(game, Z).view()
    assert (view["phase"], view["purse"], view["mines"], view["round"]) == ("won", 620, OFF_ROUTE, 1)
    view = play(game, Bet(20)).view()
    assert (view["phase"], view["trail"], view["mines"], view["round"]) == ("betting", [0], [], 2)
    view = play(rigged(ON_ROUTE, game), X, X).view()
    assert (view["phase"], view["purse"], view["mines"]) == ("lost", 600, ON_ROUTE)
    assert (game.outcome, game.score) == (None, None)
    play(game, Retire())
    assert (game.outcome.won, game.score.rank, game.score.text) == (True, (-600, 2), "$600 after 2 rounds")


def test_an_empty_purse_ends_the_game_without_a_score():
    game = play(rigged(ON_ROUTE), Bet(500), X, X)
    assert (game.outcome.won, game.score) == (False, None)


def test_the_bank_can_be_broken():
    game = rigged(OFF_ROUTE)
    game.purse = BANK // 2
    assert play(game, Bet(BANK // 2), *ROUTE).outcome.won


def test_a_seed_fixes_every_round_whatever_is_bet():
    def second_round(*bets):
        game = Scaffold.start(Options(), 7)
        first = game.walk.mines
        play(rigged(ON_ROUTE, play(game, *bets)), X, X, *bets)
        assert game.walk.mines != first
        return game.walk.mines

    assert second_round(Bet(0)) == second_round(Bet(5), Bet(9))


def test_only_the_six_single_steps_are_legal():
    def is_legal(step):
        try:
            return bool(play(rigged([18, 19, 20, 21, 23]), X, Y, Z, step))
        except DemineError:
            return False

    legal = {way for way in product(range(-2, 3), repeat=3) if is_legal(Step(*way))}
    assert legal == {way for way in product((-1, 0, 1), repeat=3) if way.count(0) == 2}


@pytest.mark.parametrize(
    ("before", "move", "cause"),
    [
        ((), Bet(501), r"from \$0 to \$500"),
        ((), Bet(-1), r"from \$0"),
        ((), BACK, "edge"),
        ((), Retire(), "play a round"),
        ((X,), Bet(1), "finish this round"),
        ((X, BACK), Retire(), "finish this round"),
        ((X, X), Y, "round is over"),
        ((X, X), Bet(401), r"to \$400"),
    ],
)
def test_a_refused_move_changes_nothing(before, move, cause):
    game = play(rigged(ON_ROUTE), *before)
    kept = copy.deepcopy(game)
    with pytest.raises(DemineError, match=cause):
        play(game, move)
    assert game == kept


def test_the_view_holds_no_secret():
    assert play(rigged(ON_ROUTE), X).view() == play(rigged(OFF_ROUTE), X).view()


def test_a_saved_game_is_the_same_game():
    codec = Codec("cube")
    moves = {"kind": "bet", "amount": 30}, {"kind": "step", "dx": 1}
    game = play(rigged(OFF_ROUTE), *map(codec.read_move, moves))
    assert play(codec.read_game(codec.write_game(game)), *ROUTE[1:]).purse == 530
