import json
from itertools import product
from math import prod

import pytest
from relative_support import Codec

from demine.errors import DemineError
from demine.relatives.flip import FortuneCards
from demine.relatives.flip.game import Options
from demine.relatives.flip.levels import next_level
from demine.relatives.flip.round import Round

CODEC = Codec("flip")
# Row 2 and column 3 have no bomb.
BOARD = [int(digit) for digit in "0113111111101211030030110"]
ONES = [card for card, value in enumerate(BOARD) if value == 1]
PAYOUTS = [(24, 48), (54, 96), (108, 192), (216, 324), (384, 576), (648, 972), (1152, 1728), (2187, 3456)]


def game_at(level=2, **state):
    return FortuneCards(Options(), 1, Round(level, list(BOARD)), **state)


def play(game, kind, **move):
    game.play(CODEC.read_move({"kind": kind, **move}), 0)


def turn(game, *cards):
    for card in cards:
        play(game, "turn", card=card)


def win(game, least_cards=0):
    cards = game.round.cards
    multipliers = [card for card in range(25) if cards[card] > 1]
    ones = [card for card in range(25) if cards[card] == 1]
    turn(game, *ones[: max(0, least_cards - len(multipliers))], *multipliers)


def test_the_payout_is_the_product_and_is_paid_at_a_win():
    game, payouts = game_at(purse=10), []
    for card in 1, 3, 3, 13, 17, 20:
        payouts.append(game.view()["payout"])
        assert game.purse == 10
        turn(game, card)
    assert payouts == [0, 1, 3, 3, 6, 18]
    view = game.view()
    assert (view["ending"], view["purse"], view["cards"], view["next_level"]) == ("won", 64, BOARD, 3)


def test_collecting_keeps_the_payout_and_a_bomb_forfeits_it():
    for ending, purse in ("collected", 16), ("lost", 10):
        game = game_at(5, purse=10)
        turn(game, 3, 13, 1)
        assert game.view()["next_level"] == 3
        play(game, "collect") if ending == "collected" else turn(game, 0)
        view = game.view()
        assert (view["ending"], view["purse"], view["cards"]) == (ending, purse, BOARD)
        assert view["reason"] == "Down to level 3, since you turned 3 safe cards."
        play(game, "deal")
        assert (game.round.level, game.round_number, game.purse, game.round.turned) == (3, 2, purse, [])


def test_every_change_of_level():
    for level, ending, cards, streak in product(
        range(1, 9), ["won", "collected", "lost"], range(12), range(7)
    ):
        if streak and (ending == "lost" or cards < 8):
            continue
        # The highest level whose condition is met.
        earned = [1] + [
            to for to in range(2, 8) if min(level, cards) >= to or (ending == "won" and level >= to - 1)
        ]
        if (level >= 5 and streak >= 5) or (level, ending) == (8, "won"):
            earned.append(8)
        to, reason = next_level(level, ending, cards, streak)
        assert to == max(earned)
        assert f"level {to}" in reason
        assert ("Down" in reason, "up to" in reason) == (to < level, to > level)


@pytest.mark.parametrize(
    ("least_cards", "levels"),
    [([8] * 7, [1, 2, 3, 4, 5, 8, 8]), ([8, 0, 8, 8, 8, 8, 8, 8], [1, 2, 3, 4, 5, 6, 7, 8])],
)
def test_the_way_to_level_8(least_cards, levels):
    game, played = FortuneCards.start(Options(), 4), []
    for least in least_cards:
        played.append(game.round.level)
        win(game, least)
        play(game, "deal")
    assert played == levels


def test_collecting_counts_towards_level_8_and_a_bomb_ends_the_streak():
    for cards, last, level, streak in (8, "collect", 8, 5), (7, "collect", 5, 0), (8, "bomb", 5, 0):
        game = game_at(5, streak=4)
        turn(game, *ONES[:cards])
        play(game, "collect") if last == "collect" else turn(game, 0)
        play(game, "deal")
        assert (game.round.level, game.streak) == (level, streak)


def test_a_whole_game_fills_the_purse_and_fewer_rounds_rank_higher():
    game, won = FortuneCards.start(Options(), 7), 0
    assert game.score is None
    while True:
        least, most = PAYOUTS[game.round.level - 1]
        payout = prod(filter(None, game.round.cards))
        assert least <= payout <= most
        win(game, 8)
        won += payout
        assert game.purse == min(won, 50_000)
        if game.outcome:
            break
        play(game, "deal")
    assert won > 50_000
    assert game.score.text == f"50,000 coins in {game.round_number} rounds"
    slower, poorer = game_at(purse=50_000, last_paid_round=99), game_at(purse=49_999, last_paid_round=9)
    assert game.score.rank < slower.score.rank < poorer.score.rank


def test_a_lost_round_does_not_worsen_the_score():
    game = game_at()
    win(game)
    score = game.score
    play(game, "deal")
    turn(game, game.round.cards.index(0))
    assert game.score == score


def test_a_line_with_no_bomb_turns_at_once_until_the_round_is_won():
    game = game_at()
    turn(game, 3, 13, 20)
    play(game, "line", line=7)
    assert (game.round.turned, game.round.ending) == ([3, 13, 20, 2, 7, 12, 17], "won")


def test_memos_toggle_singly_and_by_the_line_and_go_when_the_card_turns():
    game = game_at()
    play(game, "memo", cards=[0], value=3)
    play(game, "memo", cards=[0, 1], value=0)
    turn(game, 1)
    play(game, "memo", cards=[0, 1, 2], value=0)
    assert game.view()["memos"][:3] == [[0, 3], [], [0]]
    play(game, "memo", cards=[0, 1, 2], value=0)
    assert game.view()["memos"][:3] == [[3], [], []]


def test_the_odds_make_the_game_assisted_for_good():
    game = game_at()
    assert not game.is_assisted
    for shown in True, False:
        play(game, "odds")
        assert (game.view()["shows_odds"], game.is_assisted) == (shown, True)
    win(game)
    play(game, "deal")
    assert game.is_assisted


def test_the_view_holds_no_secret():
    twin = [int(digit) for digit in "0113111111101213010010310"]
    games = game_at(), FortuneCards(Options(), 2, Round(2, twin))
    for game in games:
        turn(game, 3, 13)
    assert json.dumps(games[0].view()) == json.dumps(games[1].view())


def test_a_saved_game_goes_on_as_it_would_have():
    game = FortuneCards.start(Options(), 2**70)
    play(game, "memo", cards=[4], value=2)
    turn(game, game.round.cards.index(1))
    copy = CODEC.read_game(CODEC.write_game(game))
    assert copy == game
    for each in game, copy:
        win(each)
        play(each, "deal")
    assert copy == game
    assert FortuneCards.start(Options(), 5) == FortuneCards.start(Options(), 5)
    assert FortuneCards.start(Options(), 5).round != FortuneCards.start(Options(), 6).round
    with pytest.raises(DemineError):
        CODEC.read_game(CODEC.write_game(game).replace(b'"level":2', b'"level":9'))


@pytest.mark.parametrize(
    ("is_over", "move"),
    [
        (False, {"kind": "turn", "card": 25}),
        (False, {"kind": "turn", "card": -1}),
        (False, {"kind": "line", "line": 0}),
        (False, {"kind": "line", "line": -9}),
        (False, {"kind": "memo", "cards": [0, 25], "value": 1}),
        (False, {"kind": "memo", "cards": [0], "value": 4}),
        (False, {"kind": "deal"}),
        (True, {"kind": "turn", "card": 1}),
        (True, {"kind": "collect"}),
    ],
)
def test_a_refused_move_changes_nothing(is_over, move):
    game = game_at()
    if is_over:
        win(game)
    before = CODEC.write_game(game)
    with pytest.raises(DemineError):
        play(game, **move)
    assert CODEC.write_game(game) == before
