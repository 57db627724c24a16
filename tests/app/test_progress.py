"""Charts, and the drills that are found in the history."""

import random
from dataclasses import asdict
from statistics import fmean

import msgspec
import pytest
from app_support import add_games, query
from review_support import random_game

import demine
from demine.app.importing import ImportedGame
from demine.coach.drills import Drill, drills_of
from demine.game.ranking import Category
from demine.game.statistics import charts
from demine.storage.drills import DrillQueue
from demine.storage.entries import inflate

BEGINNER = Category("9x9/10", "classic", "safe")
MINUTE, HOUR = 60_000, 3_600_000


def charts_of(host, latest=None):
    found = host.call("history.progress", category=asdict(BEGINNER), latest=latest)["charts"]
    return msgspec.convert(found, dict[str, charts.Chart])


def test_charts_of_no_game_and_of_one_that_took_no_time(host):
    assert {(chart.games, chart.own, chart.imported) for chart in charts_of(host).values()} == {
        (0, None, None)
    }
    add_games([("won", 0)])
    found = charts_of(host)
    assert {name: chart.own and chart.own.recent for name, chart in found.items()} == {
        "time": 0,
        "bbbv_per_second": None,
        "efficiency": 20 / 30,
        "win_rate": 1,
        "accuracy": None,
    }


@pytest.mark.parametrize("latest", [None, 100])
def test_charts_match_a_recount(host, latest):
    rng, kinds = random.Random(1), [(), (), ("imported",), ("hint",), ("imported", "undated")]
    games = [
        (rng.choice(["won", "won", "lost"]), rng.randrange(1, 9999), *rng.choice(kinds)) for _ in range(1500)
    ]
    add_games(games, player="Player")
    counted = [game for game in games if game[2:] in kinds[:3]][-(latest or 1500) :]
    found = charts_of(host, latest)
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
def reviewed(host):
    """Games that have been searched for drills, by their ids."""
    games = [
        random_game(shape, seed, cells=49, density=0.18) for shape in ("square", "hex") for seed in range(3)
    ]
    store = host.store.of()
    store.profile.set_own_name(games[0].player, True)
    numbered = {ImportedGame.of(game, 0).add_to(store.history)[0]: game for game in games}
    assert [host.call("drills.find") for _ in range(3)] == [2, 0, 0]
    return numbered


def test_reviews_and_drills_are_kept_as_they_were_found(host, reviewed):
    accuracies = [(number, demine.review(game).accuracy) for number, game in reviewed.items()]
    assert query("SELECT id, accuracy FROM reviews") == accuracies
    expected = {drill.id: (drill, n, False) for n, game in reviewed.items() for drill in drills_of(game)}
    assert len(expected) > 3
    drills = host.store.of().drills
    loaded = {name: drills.load(name) for name in drills.queue(0).queue}
    assert {
        name: (Drill.from_json(inflate(data)), *rest) for name, (data, *rest) in loaded.items()
    } == expected


def test_a_failed_drill_comes_back_until_it_is_solved_twice(host, reviewed):
    drills = host.store.of().drills

    def after(name, clean, now):
        drills.note_try(name, clean=clean, now=now)
        return drills.queue(now)

    easy, *others, hard = drills.queue(0).queue
    after(easy, True, 0)
    waiting = DrillQueue(others, len(others), 1, 1, 5 * MINUTE)
    assert after(hard, False, 0) == waiting
    assert after(hard, True, MINUTE) == waiting
    assert drills.queue(HOUR).queue == [hard, *others]
    assert after(hard, True, HOUR).next_due == 21 * HOUR
    assert after(hard, True, 21 * HOUR) == DrillQueue(others, len(others), 0, 2, None)


def test_only_the_latest_games_are_reviewed_and_a_bad_one_holds_up_nothing(host):
    add_games([("lost", 1)] * 210)  # Their records have no mines.
    assert host.call("drills.find", category=asdict(BEGINNER)) == 196
    assert query("SELECT id, accuracy FROM reviews") == [(number, None) for number in range(207, 211)]
