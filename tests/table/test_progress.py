"""Charts, and the drills that are found in the history."""

import random
from contextlib import closing
from statistics import fmean

import pytest
from review_support import random_game
from app_support import add_games, query

import demine
from demine.coach.drills import drills_of
from demine.table import charts, drills, importing, profile, reviewing
from demine.table.database import OWNER, Database
from demine.table.history import Category

BEGINNER = Category("9x9/10", "classic", "safe")
MINUTE, HOUR = 60_000, 3_600_000


@pytest.fixture
def database():
    with closing(Database()) as database:
        yield database


def charts_of(database, latest=None):
    with database.reading() as connection:
        return charts.charts(connection, OWNER, BEGINNER, latest)


def test_charts_of_no_game_and_of_one_that_took_no_time(database):
    assert {(chart.games, chart.own, chart.imported) for chart in charts_of(database).values()} == {
        (0, None, None)
    }
    add_games([("won", 0)])
    found = charts_of(database)
    assert {name: chart.own and chart.own.recent for name, chart in found.items()} == {
        "time": 0,
        "bbbv_per_second": None,
        "efficiency": 20 / 30,
        "win_rate": 1,
        "accuracy": None,
    }


@pytest.mark.parametrize("latest", [None, 100])
def test_charts_match_a_recount(database, latest):
    rng, kinds = random.Random(1), [(), (), ("imported",), ("hint",), ("imported", "undated")]
    games = [
        (rng.choice(["won", "won", "lost"]), rng.randrange(1, 9999), *rng.choice(kinds)) for _ in range(1500)
    ]
    add_games(games, player="Player")
    counted = [game for game in games if game[2:] in kinds[:3]][-(latest or 1500) :]
    found = charts_of(database, latest)
    for source, kind in ("own", ()), ("imported", ("imported",)):
        own = [game[:2] for game in counted if game[2:] == kind]
        expected = {
            "time": [ms / 1000 for status, ms in own if status == "won"],
            "bbbv_per_second": [20_000 / ms for status, ms in own if status == "won"],
            "win_rate": [status == "won" for status, _ in own],
        }
        for name, values in expected.items():
            series, end = getattr(found[name], source), 0
            assert len(series.points) <= charts.MOST_POINTS
            for point in series.points:
                start, end = end, end + point.games
                assert point.value == pytest.approx(fmean(values[start:end]))
                assert point.average == pytest.approx(fmean(values[:end][-found[name].averaged :]))
            assert end == len(values) == series.games
            assert series.recent == pytest.approx(fmean(values[-20:]))
            assert series.before == (pytest.approx(fmean(values[-40:-20])) if len(values) >= 40 else None)


@pytest.fixture
def reviewed(database):
    """Games that have been searched for drills, by their ids."""
    games = [
        random_game(shape, seed, cells=49, density=0.18) for shape in ("square", "hex") for seed in range(3)
    ]
    with database.writing() as connection:
        profile.set_own_name(connection, OWNER, games[0].player, True)
    numbered = {importing.add(database, OWNER, importing.Arrival.of(game))[0]: game for game in games}
    assert [reviewing.review_some(database, OWNER, None, 4) for _ in range(3)] == [2, 0, 0]
    return numbered


def test_reviews_and_drills_are_kept_as_they_were_found(database, reviewed):
    accuracies = [(number, demine.review(game).accuracy) for number, game in reviewed.items()]
    assert query("SELECT * FROM reviews") == accuracies
    expected = {drill.id: (drill, n, False) for n, game in reviewed.items() for drill in drills_of(game)}
    assert len(expected) > 3
    with database.reading() as connection:
        assert {
            name: drills.load(connection, OWNER, name) for name in drills.standing(connection, OWNER, 0).queue
        } == expected


def test_a_failed_drill_comes_back_until_it_is_solved_twice(database, reviewed):
    with database.writing() as connection:

        def after(name, clean, now):
            drills.note_try(connection, OWNER, name, clean=clean, now=now)
            return drills.standing(connection, OWNER, now)

        easy, *others, hard = drills.standing(connection, OWNER, 0).queue
        after(easy, True, 0)
        waiting = drills.Standing(others, len(others), 1, 1, 5 * MINUTE)
        assert after(hard, False, 0) == waiting
        assert after(hard, True, MINUTE) == waiting
        assert drills.standing(connection, OWNER, HOUR).queue == [hard, *others]
        assert after(hard, True, HOUR).next_due == 21 * HOUR
        assert after(hard, True, 21 * HOUR) == drills.Standing(others, len(others), 0, 2, None)


def test_only_the_latest_games_are_reviewed_and_a_bad_one_holds_up_nothing(database):
    add_games([("lost", 1)] * 210)  # Their records have no mines.
    assert reviewing.review_some(database, OWNER, BEGINNER, 3) == 197
    assert query("SELECT * FROM reviews") == [(208, None), (209, None), (210, None)]
