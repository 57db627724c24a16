from copy import deepcopy
from itertools import cycle, islice

import pytest
from relative_support import Codec
from walking import clear_level, hiding_places, walk_to

from demine import DemineError
from demine.board.rng import Rng
from demine.relatives.mined_out import levels
from demine.relatives.mined_out.field import Field
from demine.relatives.mined_out.game import BehindTheFence, Onward, Options
from demine.relatives.walk import Step

UP, DOWN, LEFT, RIGHT = Step(0, -1), Step(0, 1), Step(-1, 0), Step(1, 0)
ONWARD = Onward("onward")


def at(row, column):
    return 32 * row + column


def start(level, seed=1):
    return BehindTheFence(Options(min(level, 8)), seed, Field.deal(level, 0, Rng(seed)))


def play(game, steps):
    for step in steps:
        if not game.field.ending:
            game.play(step, 0)
    return game.view()


@pytest.fixture
def empty(monkeypatch):
    """Gives a level with only the mines asked for, to which no spreader comes."""
    monkeypatch.setattr(levels, "SPREADER_PERCENT", 0)

    def empty(level, mines=(), ducklings=()):
        game = start(level)
        game.field.walk.mines, game.field.ducklings = list(mines), list(ducklings)
        return game

    return empty


def snake():
    """Steps that wind up the field, and never cross their trail."""
    yield from [UP] * 2 + [LEFT] * 14
    for way in cycle([RIGHT, LEFT]):
        yield from [UP] + [way] * 29


def test_the_screen_is_the_originals():
    view = start(1).view()
    rows = ["".join(".#"[at(row, column) in view["fence"]] for column in range(32)) for row in range(22)]
    top, bottom, outside = "#" * 15 + ".." + "#" * 15, "#" * 14 + "..." + "#" * 15, "." * 32
    assert rows == [outside, top, *["#" + "." * 30 + "#"] * 18, bottom, outside]
    assert (view["at"], view["reading"], view["mines"]) == (at(21, 15), 0, [])


@pytest.mark.parametrize(("level", "drops"), list(enumerate([50, 60, 70, 80, 90, 100, 20, 50], 1)))
def test_mines_and_ducklings_fall_as_the_table_says(level, drops):
    fields = [start(level, seed).field for seed in range(20)]
    for field in fields:
        assert {at(10, 1), at(10, 30), at(11, 15), at(11, 16)} <= set(field.walk.mines)
        assert all(3 <= mine // 32 <= 18 and 1 <= mine % 32 <= 30 for mine in field.walk.mines)
        assert len(field.ducklings) == (0 if level == 1 else 2)
        if level > 1:
            (row, left), (same, right) = (divmod(cell, 32) for cell in field.ducklings)
            assert (4 <= row == same <= 15, 6 <= left <= 11, 19 <= right <= 24) == (True, True, True)
            assert not set(field.ducklings) & set(field.walk.mines)
    # Drops may coincide.
    expected = 4 + 476 * (1 - (479 / 480) ** drops)
    assert sum(len(field.walk.mines) for field in fields) / 20 == pytest.approx(expected, abs=2)


def test_the_last_level_has_fewer_mines_for_more_points():
    assert [levels.mines_dropped(9, points) for points in (0, 999, 1000, 12_345)] == [102, 102, 101, 90]
    assert levels.mines_dropped(8, 5000) == 50


def test_the_detector_counts_four_sides_with_fence_and_ducklings(empty):
    game = empty(2, mines=[at(18, 14), at(18, 16), at(17, 17)], ducklings=[at(17, 15)])
    assert [play(game, [step])["reading"] for step in (UP, RIGHT, LEFT, UP, UP, UP, DOWN)] == [
        0,
        1,
        0,
        0,
        3,
        0,
        2,
    ]
    assert play(game, [UP, DOWN])["points"] == 120
    assert game.view()["ducklings"] == []


@pytest.mark.parametrize(("steps", "ending"), [([UP] * 3, "mine"), ([UP, LEFT, LEFT], "fence")])
def test_there_is_one_life_and_no_bonus_without_clearing_the_level(empty, steps, ending):
    game = empty(8, mines=[at(18, 15)])
    assert play(game, steps)["ending"] == ending
    assert (game.outcome.won, game.points, game.score) == (False, 0, None)


def test_speed_points():
    assert [levels.speed_points(3, steps) for steps in (21, 25, 26, 150, 400)] == [525, 525, 510, 150, 150]


@pytest.mark.parametrize(("level", "bonus"), list(enumerate([0, 250, 750, 1500, 2200, 2700, 3500], 1)))
def test_a_late_start_earns_its_bonus(empty, level, bonus):
    assert play(empty(level), [UP] * 21)["points"] == 175 * level + bonus


@pytest.mark.parametrize(
    ("level", "after", "every"),
    [(3, 10**9, 1), (4, 850, 10), (5, 590, 7), (6, 330, 4), (7, 70, 10), (8, 1630, 19), (9, 1370, 16)],
)
def test_the_bug_moves_as_one_that_is_run_tick_by_tick(empty, level, after, every):
    game, along, pace = empty(level), 0, 7 if level == 6 else 10
    game.field.fence, game.field.worm = [], None
    for steps, step in enumerate(islice(snake(), 205), 1):
        view = play(game, [step])
        ticks = range(pace * (steps - 1) + 1, pace * steps + 1)
        along += sum(tick > after and tick % every == 0 for tick in ticks)
        assert view["ending"] == ("bug" if along >= steps else None)
        if view["ending"]:
            break
        assert view["bug"] == (game.field.walk.trail[along] if along else None)
        assert (view["trail"] == []) == (level >= 5 and steps > 200)
    assert steps == {5: 196, 6: 110}.get(level, 205)


@pytest.mark.parametrize("aside", [[], [LEFT, DOWN, RIGHT]])
def test_the_bug_cannot_be_walked_through(empty, aside):
    game = empty(7)
    assert play(game, [UP] * 7)["bug_in"] == 1
    assert play(game, [UP] * 3 + aside + [DOWN] * 6)["ending"] == "bug"
    assert len(game.view()["replay"]["bug"]) == len(game.view()["trail"])


def test_the_spreader_comes_once_in_fifty_steps_from_level_3():
    def spreads(level):
        games = [start(level, seed) for seed in range(20)]
        for game in games:
            play(game, [LEFT, RIGHT] * 40)
        return [spread for game in games for spread in game.field.spreads]

    assert spreads(2) == spreads(9) == []
    # Of 1,500 steps.
    found = spreads(3)
    assert 18 <= len(found) <= 44
    assert min(spread.step for spread in found) > 5


def test_the_spreader_clears_a_row_and_drops_mines_in_sight(monkeypatch):
    monkeypatch.setattr(levels, "SPREADER_PERCENT", 100)
    for seed in range(30):
        game = start(3, seed)
        walk = game.field.walk
        before = walk.mines = [mine for mine in walk.mines if mine % 32 != 15]
        assert play(game, [UP] * 5)["mines"] == []
        view = play(game, [UP])
        row, dropped = view["spread"], set(view["mines"])
        assert len(dropped) > 20
        assert {mine // 32 - row for mine in dropped} == {-1, 0, 1}
        assert set(walk.mines) == {mine for mine in before if mine // 32 != row} | dropped
        assert not dropped & {*walk.trail, *walk.grid.neighbors[walk.at], *view["ducklings"]}


@pytest.mark.parametrize("level", [3, 8])
def test_the_spreader_never_leaves_a_level_that_cannot_be_finished(monkeypatch, level):
    monkeypatch.setattr(levels, "SPREADER_PERCENT", 100)
    games = [start(level, seed) for seed in range(3)]
    for game in games:
        for step in [LEFT, RIGHT] * 15:
            game.play(step, 0)
            field, walk = game.field, game.field.walk
            deadly = [*walk.mines, *field.fence]
            assert walk.route(walk.at, [at(0, 15)], deadly)
            assert level == 3 or walk.route(walk.at, hiding_places(field), deadly)
    # It was called 25 times in each game.
    assert 30 < sum(len(game.field.spreads) for game in games) < 75


def test_the_gate_of_level_8_opens_at_a_reading_of_three(empty):
    shut = empty(8)
    assert play(shut, [UP] * 19)["reading"] == 1
    assert play(shut, [UP])["ending"] == "fence"

    game = empty(8, mines=[at(18, 16), at(17, 17), at(18, 18)])
    assert not play(game, [UP, UP, RIGHT, RIGHT])["is_gate_open"]
    assert play(game, [UP])["is_gate_open"]
    assert play(game, [DOWN, LEFT, LEFT] + [UP] * 19)["earnings"] == {"speed": 8 * 170, "start": 4200}
    for seed in range(20):
        field = start(8, seed).field
        assert field.walk.route(field.walk.at, hiding_places(field), [*field.walk.mines, *field.fence])


def test_all_nine_levels_saved_and_resumed_on_the_way():
    codec, game, points = Codec("mined-out"), BehindTheFence.start(Options(), 3), 0
    for level in range(1, 10):
        if level in (2, 3):
            for duckling in game.field.ducklings:
                walk_to(game, [duckling])
        resumed = codec.read_game(codec.write_game(game))
        assert resumed == game
        game = resumed
        clear_level(game)
        view = game.view()
        rescued = len(set(view["replay"]["ducklings"]) & set(view["trail"]))
        points += (
            level * max(50, 5 * ((2000 - 10 * view["steps"]) // 50)) + 120 * rescued + 2000 * (level == 9)
        )
        assert (view["level"], view["points"], view["mines"]) == (level, points, game.field.walk.mines)
        if level < 9:
            assert (view["ending"], game.outcome) == ("through", None)
            game.play(codec.read_move({"kind": "onward"}), 0)
    assert game.outcome.won
    assert game.score.text == f"{points:,} points, levels 1 to 9, won"


def test_the_view_keeps_hidden_mines_hidden(empty):
    views = [play(empty(4, mines), [UP] * 3) for mines in ([at(18, 14), at(5, 5)], [at(17, 15)])]
    assert views[0] == views[1]
    assert views[0]["reading"] == 1


def test_refusals_change_nothing(empty):
    game = empty(1)
    for moves in [DOWN, Step(1, -1), Step(0, -2), ONWARD], [DOWN]:
        before = deepcopy(game)
        for move in moves:
            with pytest.raises(DemineError):
                game.play(move, 0)
        assert game == before
        play(game, [UP] * 21)
    for level in 0, 9:
        with pytest.raises(DemineError, match="level 1 to 8"):
            Codec("mined-out").read_options({"level": level})
