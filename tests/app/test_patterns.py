"""The time spent on each pattern, and the bests among imported games."""

import random
from dataclasses import asdict, replace
from datetime import UTC, datetime

import pytest
from app_support import LocalHost, add_games, query
from backup_support import backup_of, restore
from review_support import played, random_game

import demine
from demine.app.importing import ImportedGame
from demine.coach.patterns import pattern_times
from demine.coach.puzzles import wishes
from demine.game.ranking import Category
from demine.game.record import Mover
from demine.game.statistics.patterns import PATTERNS, summaries

ONE_TWO_ONE = ["*.*", "...", "..."]


def times_of(replay):
    return pattern_times(replay, demine.review(replay))


@pytest.mark.parametrize(
    ("rows", "script", "times"),
    [
        (ONE_TWO_ONE, "o0,2 f0,0@1 o1,0@3", {"1-2-1": [3000]}),
        ([".**.", "....", "...."], "o0,2 o0,0@2 o3,0@3", {"1-2-2-1": [2000], "one-number": [1000]}),
        (["*..*.", ".....", "....."], "o0,2 o2,0@4", {"1-1": [4000]}),
        ([".*.."], "o0,0 o2,0@1 o3,0@3", {"mine-total": [1000], "one-number": [2000]}),
        (ONE_TWO_ONE, "o0,2 o0,0@1 u o1,0@3", {}),
    ],
)
def test_a_move_is_timed_under_its_pattern(rows, script, times):
    assert times_of(played(rows, script)) == times


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_every_proven_move_is_timed_once(shape):
    for seed in range(5):
        review = demine.review(replay := random_game(shape, seed, cells=64, density=0.2, care=1))
        proven = [move.think_ms for move in review.moves if move.grade == "safe"]
        assert sorted(ms for times in pattern_times(replay, review).values() for ms in times) == sorted(
            proven
        )


def test_every_pattern_that_is_timed_can_be_practised():
    assert set(PATTERNS) == set(wishes.PATTERNS)


def test_the_trend_is_of_dated_moves_and_a_long_break_does_not_move_it():
    games = [
        ({"1-1": [900] * 4 + [10**6]}, True),
        ({"1-1": [5]}, False),
        ({"1-1": [400] * 5, "1-2": [7]}, True),
    ]
    assert [asdict(each) for each in summaries(games)] == [
        {"pattern": "1-1", "moves": 11, "total_ms": 1_005_605, "median_ms": 400, "trend": [900, 400]},
        {"pattern": "1-2", "moves": 1, "total_ms": 7, "median_ms": 7, "trend": []},
    ]


def test_games_that_were_reviewed_before_count_and_a_backup_keeps_the_times(host, tmp_path):
    for day in range(1, 11):
        replay = played(ONE_TWO_ONE, f"o0,2 o1,0@{12 - day}")
        replay = replace(replay, player="Player", date=datetime(2024, 1, day, tzinfo=UTC))
        ImportedGame.of(replay, 2 * 10**12).add_to(host.player().store.history)
    query("INSERT INTO reviews (id, accuracy) SELECT id, 1 FROM history")
    category = asdict(Category.of(replay.record))
    assert host.call("history.progress", category=category)["unreviewed"] == 10
    assert host.call("drills.queue")["unreviewed"] == 0
    while host.call("drills.find", category=category):
        pass
    found = host.call("history.progress", category=category)
    expected = {
        "pattern": "1-2-1",
        "moves": 10,
        "total_ms": 65_000,
        "median_ms": 6_500,
        "trend": [9000, 4000],
    }
    assert (found["patterns"], found["unreviewed"]) == ([expected], 0)
    assert host.call("history.progress", category=category, latest=2)["patterns"][0]["total_ms"] == 5_000
    with LocalHost(folder=tmp_path / "other") as other:
        restore(other, backup_of(host))
        assert other.call("history.progress", category=category) == found


def test_bests_are_of_one_player_s_unaided_imports(host, monkeypatch):
    monkeypatch.setattr("demine.storage.history.ROWS_AT_ONCE", 2)
    counted = [("won", ms, "imported") for ms in random.Random(1).sample(range(5000, 9000), 6)]
    passed_over = [("won", 1), ("lost", 1, "imported"), ("won", 1, "imported", "known_board")]
    placings = add_games([*counted, ("won", 4000, "imported", "undated"), *passed_over, *counted[:1]])
    add_games([("won", 4000, "imported")])
    add_games([("won", 3, "imported")], player="Bob")
    [board] = host.call("history.imported_bests", whose="Ada")
    first = placings[6].id
    assert (board["name"], board["wins"], board["bests"]["time"]) == (
        "Beginner",
        9,
        {"value": 4, "id": first},
    )
    assert board["bests"]["bbbv_per_second"] == {"value": 5, "id": first}
    assert host.call("history.imported_bests") == []
    host.call("history.set_own_name", name="Ada", is_own=True)
    assert host.call("history.imported_bests") == [board]


def test_a_practice_game_on_part_of_a_board_has_no_best_time(host):
    replay = played(ONE_TWO_ONE, "o0,2 o1,0@2")
    given, own = replay.record.moves
    replay = replace(replay, record=replace(replay.record, moves=(replace(given, by=Mover.SETUP), own)))
    ImportedGame.of(replay, 0).add_to(host.player().store.history)
    [board] = host.call("history.imported_bests", whose="")
    assert set(board["bests"]) == {"bbbv_per_second", "efficiency"}
