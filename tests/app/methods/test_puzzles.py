import asyncio
import zlib
from functools import partial
from itertools import count, pairwise

import pytest
from app_support import LocalHost
from backup_support import backup_of, file_of, parts_of, restore

import demine
from demine.app.methods import puzzles
from demine.app.methods.lessons import Call
from demine.coach.puzzles.puzzle import puzzle_named
from demine.coach.puzzles.scores import rating_after
from demine.coach.puzzles.search import search
from demine.coach.puzzles.wishes import wish_near

LINKED = search(wish_near(1300), 3)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(puzzles, "fresh_seed", partial(next, count(100)))


def opening(*cells):
    return [{"kind": "open", "cell": cell} for cell in cells]


def solve(host, code, **others):
    return host.call("puzzles.play", code=code, moves=opening(*puzzle_named(code).safe), **others)


def unsafe(code):
    puzzle = puzzle_named(code)
    return next(
        cell for cell, shown in enumerate(puzzle.position.codes) if shown == 253 and cell not in puzzle.safe
    )


def miss(host, code):
    return host.call("puzzles.play", code=code, moves=opening(unsafe(code)))


def scores(host, **others):
    return host.call("puzzles.play", code=LINKED.code, **others)["scores"]


def test_only_the_first_answer_counts_whichever_page_gives_it(host):
    code = host.call("puzzles.deal", mode="rated")
    host.call("puzzles.deal", mode="streak")
    assert host.call("puzzles.deal", mode="rated") == code
    assert host.call("puzzles.play", code=code)["dealt_in"] == "rated"
    host.jobs.gates["lesson"] = gate = asyncio.Event()
    moves = tuple(Call("open", cell) for cell in puzzle_named(code).safe)
    tabs = [host.start(puzzles.play(host.application.player(), code, moves)) for _ in range(2)]
    host.do(gate.set)
    assert [tab.result().first_try.is_this_one for tab in tabs] == [True, False]
    won = miss(host, code)["scores"]
    assert (won["rated"], won["solved"]) == (1, 1)
    assert won["rating"] > 1100

    second = host.call("puzzles.deal", mode="rated")
    assert abs(puzzle_named(second).rating - won["rating"]) <= 75
    # A slip is a miss, though all the right moves follow it.
    slipped = host.call(
        "puzzles.play", code=second, moves=opening(unsafe(second), *puzzle_named(second).safe)
    )
    assert slipped["scores"]["rating"] == won["rating"] + slipped["first_try"]["change"] < won["rating"]
    host.close()
    with LocalHost() as restarted:
        again = solve(restarted, second)
        assert (again["ending"]["is_solved"], again["first_try"]["is_solved"]) == (True, False)
        assert again["scores"] == slipped["scores"]
        assert restarted.store.of().puzzles.solved_count() == 1
        assert restarted.call("puzzles.deal", mode="rated") not in (code, second)


def test_nothing_is_given_away_before_the_end(host):
    puzzle = next(each for seed in count() if len((each := search(wish_near(1300), seed)).safe) > 1)
    played = host.call("puzzles.play", code=puzzle.code, moves=opening(min(puzzle.safe)))
    standing = played["standing"]
    assert (played["ending"], standing["reason"], standing["verdict"]["steps"]) == (None, [], [])
    assert (standing["found"], standing["wanted"]) == (1, len(puzzle.safe))
    ending = host.call("puzzles.play", code=puzzle.code, gives_up=True)["ending"]
    assert not ending["is_solved"]
    assert {cell for step in ending["solution"] for cell in step["safe"]} == puzzle.safe


def test_a_miss_gets_its_reason_and_returns_as_a_drill(host):
    code = host.call("puzzles.deal", mode="1-2")
    with pytest.raises(demine.DemineError, match="there is no drill"):
        host.call("drills.play", id=code)
    position = puzzle_named(code).position
    analysis = demine.analyze(position)
    mine = min(analysis.mines - position.flags)
    played = host.call("puzzles.play", code=code, moves=opening(mine))
    assert mine in played["standing"]["verdict"]["steps"][-1]["mines"]
    assert (played["scores"]["rating"], played["ending"]["pattern"]) == (1000, "1-2")
    guess = next(cell for cell, risk in enumerate(analysis.probabilities) if risk and risk < 1)
    verdict = host.call("puzzles.play", code=code, moves=opening(guess))["standing"]["verdict"]
    layout = demine.Layout(position.board.grid, {*verdict["example"], guess, *position.flags})
    assert layout.board == position.board
    assert all(number in (None, layout.codes[cell]) for cell, number in enumerate(position.numbers))

    for seconds in 5 * 60, 20 * 3600:
        assert host.call("drills.queue")["drills"]["queue"] == []
        host.ms += seconds * 1000
        assert host.call("drills.queue")["drills"]["queue"] == [code]
        standing = host.call("drills.play", id=code, moves=opening(*analysis.safe))["standing"]
        assert standing["found"] == standing["wanted"]
        drills = host.call("drills.note", id=code, clean=True)["drills"]
    assert (drills["solved"], drills["waiting"]) == (1, 0)


def test_a_streak_gets_harder_until_a_miss_and_each_puzzle_is_ready(host):
    ratings, code = [], host.call("puzzles.deal", mode="streak")
    for _ in range(19):
        host.call("puzzles.prepare", mode="streak")
        ratings.append(solve(host, code)["ending"]["rating"])
        searches = len(host.jobs.asked)
        code = host.call("puzzles.deal", mode="streak")
        assert len(host.jobs.asked) == searches
        # The latest answer is still the latest after the clock is put back.
        host.epoch_ms -= 60_000
    assert all(earlier < later for earlier, later in pairwise(ratings))
    assert (round(ratings[0], -2), round(ratings[-1], -2)) == (600, 2400)
    played = miss(host, code)
    assert played["first_try"]["change"] == -19
    assert played["scores"] == {"rating": 1000, "rated": 0, "streak": 0, "best_streak": 19, "solved": 19}
    assert puzzle_named(host.call("puzzles.deal", mode="streak")).rating < 650


def test_a_link_is_unrated_and_guests_have_their_own_scores(host):
    guest = host.store.guests.admit("token")
    assert solve(host, LINKED.code, profile=guest)["scores"]["rating"] == 1000
    assert (scores(host)["solved"], scores(host, profile=guest)["solved"]) == (0, 1)
    miss(host, LINKED.code)
    with pytest.raises(demine.DemineError, match="there is no drill"):
        host.call("drills.note", id=LINKED.code, clean=True, profile=guest)
    for mode in "1-3-1", "link":
        with pytest.raises(demine.DemineError, match="the patterns are one-number, 1-1"):
            host.call("puzzles.deal", mode=mode)


def test_a_backup_carries_the_answers_and_takes_no_miss_back(host, tmp_path):
    for mode in "rated", "rated", "streak":
        host.ms += 1000
        solve(host, host.call("puzzles.deal", mode=mode))
    code = host.call("puzzles.deal", mode="rated")
    early = backup_of(host)
    after_miss = miss(host, code)["scores"]
    assert "Already here: 3 puzzles" in restore(host, early)
    assert scores(host) == after_miss
    backup = backup_of(host)
    with LocalHost(folder=tmp_path / "other") as other:
        other.ms += 60_000
        own = solve(other, other.call("puzzles.deal", mode="rated"))["ending"]["rating"]
        assert "Added: 4 puzzles" in restore(other, backup)
        expected = 1 / (1 + 10 ** ((own - after_miss["rating"]) / 400))
        rating = after_miss["rating"] + round(700 / 5 * (1 - expected))
        assert scores(other) == after_miss | {"rating": rating, "rated": 4, "solved": 4}
        assert other.call("drills.queue")["drills"]["waiting"] == 1
        parts = parts_of(backup)
        next(part for part in parts if part["kind"] == "puzzles")["puzzles"][0]["code"] += "0"
        with pytest.raises(demine.DemineError, match="backup is damaged"):
            restore(other, file_of(parts))


def test_restoring_many_answers_writes_each_at_most_twice(host):
    """Counting the rating again after every part held up everyone's clicks, for longer each time."""
    rows, rating = [], 1000
    for number in range(2500):
        body = f"5x2x1-{number:010o}"
        code, is_solved = f"{body}-{zlib.crc32(body.encode()):08x}", number % 3 > 0
        facts = {"code": code, "mode": "rated", "rating": 1500, "ended": number // 7, "solved": is_solved}
        rows.append(facts | {"score": 1, "change": 0, "owed": 0, "due": None if is_solved else 0})
        rating = rating_after(rating, number, 1500, is_solved)
    parts = parts_of(backup_of(host)) + [{"kind": "puzzles", "puzzles": rows[n::5]} for n in range(5)]
    restore(host, file_of(parts))
    assert scores(host)["rating"] == rating
    assert host.store.database.value("SELECT total_changes()") < 2 * len(rows) + 20
