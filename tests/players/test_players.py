import hashlib
import pickle

import brute_force
import pytest
from hypothesis import assume, given

import demine
from demine.lab.match import Match
from demine.players.strategies import STRATEGIES, strategy_for

SIGNATURES = {"safest": "2741ca3ae3fd", "strong": "6737e8b9a2e5", "deep": "0c6a1b7b91c8"}

every_player = pytest.mark.parametrize("name", STRATEGIES)


@every_player
@given(position=brute_force.positions(), unbounded=brute_force.positions(with_total=False))
def test_a_player_takes_a_safe_cell_when_there_is_one_and_never_a_certain_mine(name, position, unbounded):
    for each in position, unbounded:
        chances = brute_force.probabilities(each)
        lowest = min((chance for chance in chances if chance is not None), default=1)
        if lowest == 1:
            with pytest.raises(demine.DemineError, match="no move to make"):
                demine.player(name)(each)
        else:
            chance = chances[demine.player(name)(each)]
            assert chance == lowest if lowest == 0 or name == "safest" else chance < 1


@given(brute_force.positions(most_unknown=8))
def test_safest_breaks_ties_towards_the_cell_likeliest_to_show_its_lowest_number(position):
    chances, fitting = brute_force.probabilities(position), brute_force.fitting_layouts(position)
    # Blanking the safe cells leaves a position that needs a guess.
    blank = position.blank | {cell for cell, chance in enumerate(chances) if chance == 0}
    position = demine.Position(
        position.board, position.numbers, known_mines=position.known_mines, blank=blank
    )
    unknown = {cell for cell, chance in enumerate(chances) if chance not in (None, 0, 1)}
    assume(unknown)

    def rating(cell):
        around = position.board.grid.neighbors[cell]
        shown = [len(mines.intersection(around)) for mines in fitting if cell not in mines]
        return -chances[cell], shown.count(min(shown)) if len(set(shown)) > 1 else 0

    assert rating(demine.player("safest")(position)) == max(map(rating, unknown))


@every_player
@pytest.mark.parametrize("first_click", demine.FirstClick)
@pytest.mark.parametrize("board", ["expert", "8x8/10", "hex:9x9/16", "triangle:10x7/12", "torus:8x8/12"])
def test_self_play_is_what_the_player_does_in_a_real_game(name, board, first_click):
    match, player = Match(name, demine.Board.parse(board), 0, first_click), demine.player(name)
    for seed in range(2 if board == "expert" else 8):
        replayed, played = (demine.Game(match.board, seed=seed, first_click=first_click) for _ in range(2))
        start = player(played.position)
        fast = match.self_play(seed, start)
        won = player.playing(match.board, first_click, start)(fast)
        for cell in fast.moves():
            replayed.open(cell)
        while not played.is_over:
            assert played.open(player(played.position))
        assert replayed.status == ("won" if won else "lost")
        assert played.position == replayed.position


@every_player
def test_a_player_refuses_an_impossible_position_and_can_be_pickled(name):
    player = pickle.loads(pickle.dumps(demine.player(name)))
    with pytest.raises(demine.ImpossiblePositionError, match="cannot both be right"):
        player(demine.Position.parse("2x2x1\n12\nHH"))


def test_an_unknown_player_is_refused():
    with pytest.raises(demine.DemineError, match="unknown player 'best'; the players are safest"):
        demine.player("best")


@pytest.mark.parametrize(("name", "games"), [("safest", 400), ("strong", 400), ("deep", 200)])
def test_the_signature_of_the_moves(name, games):
    """A refactoring must not change these. A change of strength must, once paired games have justified it."""
    digest = hashlib.sha256()
    match = Match(name, demine.Board.parse("expert"), 0, demine.FirstClick.SAFE)
    for seed in range(games):
        game = match.self_play(seed, 0)
        won = game.play(strategy_for(name, match.board), 0)
        digest.update(repr((won, game.moves())).encode())
    assert digest.hexdigest()[:12] == SIGNATURES[name]
