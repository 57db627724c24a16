import pytest
from gardener import TOTAL, Sight, brute_force, reasoning
from relative_support import Codec

from demine import DemineError
from demine.board.rng import Rng
from demine.dealing.difficulty import Difficulty
from demine.relatives.moles import LawnPatrol, dealing
from demine.relatives.moles.game import Move, Options
from demine.relatives.moles.lawn import Lawn
from demine.relatives.moles.levels import LEVELS, Garden, open_lawn
from demine.relatives.walk import Walk


def patrol(game, prove, lawns=1):
    """Play until the game ends, so many lawns are cleared, or nothing more is certain."""
    while not game.outcome and game.lawns_cleared < lawns:
        lawn, moves = game.lawn, Sight(game.view()).moves(prove)
        if not moves:
            return
        for move in moves:
            if game.lawn is lawn and not game.outcome:
                game.play(Move(*move), 0)


def yard(mode="puzzle", moles=(2, 8, 12, 14)):
    """S . . . =
    . T . . .
    + . . . ."""
    lawn = Lawn("Yard", "S...=.T...+....", Walk("5x3", list(moles), [0], [6]))
    return LawnPatrol(Options(mode), 1, lawn)


def play(game, *moves, ms=0):
    """A negative cell is extracted from."""
    for cell in moves:
        game.play(Move("drive" if cell >= 0 else "extract", abs(cell)), ms)
    return game.view()


@pytest.mark.parametrize("level", range(1, len(LEVELS) + 1))
def test_a_level_needs_just_the_reasoning_that_it_names(level):
    garden, game = LEVELS[level - 1], LawnPatrol.start(Options(level=level), dealing.SURE_SEED)
    assert game.lawn.walk.mines == dealing.draw(garden, Rng(dealing.SURE_SEED))
    assert game.view()["left"] == garden.moles
    needs = list(Difficulty).index(garden.needs)
    if needs:
        patrol(game, reasoning(needs - 1))
        assert not game.outcome
    patrol(game, reasoning(needs))
    assert (game.outcome.won, game.mistakes, game.caught) == (True, 0, garden.moles)


@pytest.mark.parametrize("level", [1, 2, 3, 6])
def test_brute_force_clears_the_small_levels(level):
    layouts = set()
    for seed in range(1, 5):
        game = LawnPatrol.start(Options(level=level), seed)
        layouts.add(tuple(game.lawn.walk.mines))
        patrol(game, brute_force)
        assert (game.outcome.won, game.mistakes) == (True, 0)
    assert len(layouts) == 4


def test_a_proven_square_out_of_reach_is_no_use():
    # The total alone places the mole, in a square that has no way in.
    neighbors = Garden("", 1, None, "S.H.").grid(without="H").neighbors
    assert not dealing._Patrol(neighbors, [2], [0]).clears(TOTAL)


def test_a_seed_that_finds_no_lawn_falls_back_on_the_sure_one(monkeypatch):
    unlucky, draw = Rng(9), dealing.draw
    monkeypatch.setattr(dealing, "draw", lambda garden, rng: None if rng is unlucky else draw(garden, rng))
    for garden in LEVELS[0], *map(open_lawn, range(10, 25, 2)):
        assert len(dealing.deal(garden, unlucky)) == garden.moles


def test_numbers_stay_and_count_the_moles_still_in_the_ground():
    game = yard()
    assert play(game, 1, 7)["numbers"][:8] == [0, 1, None, None, None, None, None, 3]
    view = play(game, -2)
    assert (view["numbers"][:3], view["numbers"][7], view["at"], view["left"]) == ([0, 0, None], 2, 7, 3)
    assert play(game, 2)["numbers"][2] == 1


def test_hovering_reaches_paving_and_the_edge_of_cleared_ground():
    game = yard()
    assert play(game, 4)["last"] == ("hovered", 4)
    play(game, 5, -8)
    assert game.lawn.walk.trail == [0, 5, 4]
    assert game.caught == 1


def test_the_third_mistake_wrecks_the_buggy_and_shows_the_moles():
    game = yard()
    view = play(game, -1, 2)
    assert (view["repairs"], view["left"], view["moles"], game.outcome) == (1, 3, [], None)
    assert play(game, 8)["moles"] == [12, 14]
    assert (game.outcome.won, game.score) == (False, None)


def test_a_spare_allows_one_more_mistake_once():
    game = yard()
    assert play(game, 5, 10, 5, 10)["repairs"] == 4
    play(game, -1, 2, 8, -12, 13, -14, ms=12_340)
    assert game.outcome.won
    assert (game.score.category, game.score.rank, game.score.text) == (
        "Level 1",
        (3, 12_340),
        "12.3 s, 3 mistakes",
    )


def test_wrecking_on_the_last_mole_is_a_loss():
    game = yard(moles=[2])
    play(game, -5, -1, 2)
    assert not game.outcome.won


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(0, "there already"), (6, "in the way"), (-6, "in the way"), (-4, "already clear"),
     (12, "cannot reach"), (-12, "cannot reach"), (15, "off the board")],
)  # fmt: skip
def test_a_refused_move_changes_nothing(cell, cause):
    game = yard()
    with pytest.raises(DemineError, match=cause):
        play(game, cell)
    assert game == yard()


@pytest.mark.parametrize("level", [0, len(LEVELS) + 1])
def test_there_is_no_such_level(level):
    with pytest.raises(DemineError, match="from 1 to 20"):
        Codec("moles").read_options({"level": level})


def test_time_attack_scores_as_the_notes_say():
    game = yard("time", moles=[1, 2, 3, 5, 7, 8, 9, 14])
    assert game.deadline_ms == 120_000
    points = [play(game, -cell)["attack"]["points"] for cell in (1, 2, 3, 5, 7, 8)]
    assert (points, game.deadline_ms) == ([100, 300, 600, 1000, 1500, 2000], 150_000)
    assert play(game, -10, -11, -12, -9)["attack"] == {"points": 2100, "streak": 1, "lawn": 1}
    assert (game.deadline_ms, game.outcome) == (110_000, None)
    assert game.is_slow(Move("extract", 14))
    play(game, -13, ms=96_000)
    assert game.outcome.title == "Time is up: 2,100 points"
    assert (game.view()["moles"], game.score.rank[0]) == ([14], -2100)


def test_time_attack_deals_ever_fuller_lawns_that_need_no_guess():
    game, sizes = LawnPatrol.start(Options("time"), 3), []
    for lawn in range(1, 10):
        sizes.append((game.view()["grid"], game.view()["left"]))
        patrol(game, reasoning(TOTAL), lawn)
    assert sizes == [("9x9", moles) for moles in (10, 12, 14, 16, 18, 20, 22, 24, 24)]
    assert (game.lawns_cleared, game.mistakes) == (9, 0)


def test_the_view_holds_no_secret():
    assert play(yard(), 1, -2) == play(yard(moles=[2, 9, 11, 13]), 1, -2)


@pytest.mark.parametrize("options", [Options(level=4), Options("time")])
def test_a_saved_game_plays_on_alike(options):
    codec, game = Codec("moles"), LawnPatrol.start(options, 2**53)
    for move in Sight(game.view()).moves(reasoning(TOTAL)):
        game.play(Move(*move), 5)
    resumed = codec.read_game(codec.write_game(game))
    for each in game, resumed:
        patrol(each, reasoning(TOTAL))
    assert resumed == game
    assert game.view() == resumed.view()


def test_driving_to_and_fro_adds_nothing_to_the_saved_game():
    game = LawnPatrol.start(Options(), 1)
    walk = game.lawn.walk
    ends = walk.grid.neighbors[walk.at][0], walk.at
    for cell in ends * 20:
        game.play(Move("drive", cell), 0)
    assert walk.trail == list(ends)
