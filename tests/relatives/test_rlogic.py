import pytest
from relative_support import Codec
from walking import steps_along

from demine import Board, DemineError, Position, analyze
from demine.relatives.rlogic import GOAL, Crossing, Options, needs_no_guess
from demine.relatives.walk import Step, Walk

WALL = list(range(7, 135, 15))


def game_with(mines):
    return Crossing(Options(path="any"), Walk("15x9", mines, [0]))


def cross(game, ms=0):
    for step in steps_along(game.walk.route(game.walk.at, [GOAL]), 15):
        game.play(step, ms)


def test_only_the_two_corners_are_kept_clear():
    layouts = [Crossing.start(Options(40, "any"), seed).walk.mines for seed in range(60)]
    assert {len(set(mines)) for mines in layouts} == {40}
    assert set().union(*layouts) == set(range(1, 134))
    assert Crossing.start(Options(40, "any"), 7).walk.mines == layouts[7]


@pytest.mark.parametrize("options", [{"mines": 9}, {"mines": 41}, {"path": "paved"}])
def test_bad_options_are_refused(options):
    with pytest.raises(DemineError, match=r"10 to 40|path"):
        Codec("rlogic").read_options(options)


def test_a_way_through_is_there_only_if_asked_for():
    def passable(path):
        return {bool(Crossing.start(Options(40, path), seed).walk.route(0, [GOAL])) for seed in range(40)}

    assert (passable("any"), passable("open")) == ({True, False}, {True})


@pytest.mark.parametrize("mines", [10, 25, 40])
def test_a_player_who_sees_only_the_view_never_has_to_guess(mines):
    game = Crossing.start(Options(mines), seed=2)
    numbers = [None] * 135
    while not game.outcome:
        view = game.view()
        numbers[view["trail"][-1]] = view["reading"]
        seen = Position(Board.parse(f"15x9/{mines}"), numbers, blank=[GOAL])
        fresh = analyze(seen).safe | {GOAL}
        unproven = set(range(135)) - fresh - set(view["trail"])
        route = Walk("15x9", [], [0]).route(view["trail"][-1], fresh, avoid=unproven)
        for step in steps_along(route, 15):
            game.play(step, 0)
    assert game.outcome.won


def test_a_first_reading_that_proves_nothing_is_a_guess():
    assert not needs_no_guess(Walk("15x9", [1, 60], [0]))
    assert needs_no_guess(Walk("15x9", [14, 60], [0]))


def test_the_view_holds_the_present_reading_and_no_other():
    games = game_with([2, 17, 100]), game_with([30, 31, 50])
    for game in games:
        game.play(Step(1, 1), 0)
    assert games[0].view() == games[1].view()
    assert games[0].view() == {"grid": "15x9", "goal": 134, "trail": [0, 16], "reading": 2, "ending": None}


def test_a_refused_step_changes_nothing_and_a_saved_game_goes_on():
    game, codec = Crossing.start(Options(), 1), Codec("rlogic")
    game.play(Step(1, 0), 5)
    saved = codec.write_game(game)
    for step in Step(0, -1), Step(2, 0), Step(0, 0), Step(0, 0, 1), Step(10**30, 0):
        with pytest.raises(DemineError):
            game.play(step, 9)
    assert codec.read_game(saved) == game


def test_scores_rank_by_steps_and_then_time():
    quick, slow, long = (game_with([14]) for _ in range(3))
    long.play(Step(0, 1), 0)
    for game, ms in (quick, 4000), (slow, 9000), (long, 1000):
        assert game.score is None
        cross(game, ms)
    assert quick.score.rank < slow.score.rank < long.score.rank
    assert (quick.score.category, quick.score.text) == ("20 mines, any field", "14 steps, 4.00 s")
    assert (quick.outcome.text, long.outcome.title) == ("There is no shorter way", "Across in 15 steps")


@pytest.mark.parametrize(("mines", "words"), [(WALL, "no way through"), (WALL[:-1], "a way through in 15")])
def test_a_mine_ends_the_game_and_shows_whether_there_was_a_way(mines, words):
    game = game_with(mines)
    for _ in range(7):
        game.play(Step(1, 0), 0)
    assert (game.outcome.won, game.score, game.view()["ending"]["mines"]) == (False, None, mines)
    assert words in game.outcome.text
