import base64

import pytest
from app_support import COVERED, FLAG
from brute_force import probabilities
from review_support import played, random_game, replay_of

import demine
from demine.app.methods.analysis import LEVELS
from demine.coach.review import guesses
from demine.formats import read_all
from demine.game.record import Move, MoveKind
from demine.game.recorder import Recorder
from demine.game.timeline import Timeline

LOST = played(["....", "....", "*.*.", "...*"], "o0,0 f0,2@1 o1,2@2 o2,2@5")
FILE = str(LOST).encode()


def dropped(host, data=FILE):
    return {"file": host.call("review.upload", name="game", data=data)["file"]}


@pytest.mark.parametrize("mode", ["plain", "merciful"])
@pytest.mark.parametrize("seed", range(5))
def test_the_timeline_shows_what_the_game_showed_after_every_move(seed, mode):
    record = random_game("hex", seed, cells=25, density=0.2, mode=demine.Mode(mode)).record
    timeline = Timeline(record)
    for count, end in enumerate(timeline.ends, 1):
        shown = dict(zip(timeline.cells[:end], timeline.looks[:end], strict=True))
        then = Recorder(record.cut_at(count))
        assert bytes(shown.get(cell, COVERED) for cell in range(25)) == then.game.visible_codes()
        assert timeline.over[count - 1] == then.game.is_over


def test_a_file_is_reviewed_and_downloaded(host):
    source = dropped(host)
    reply = host.call("review.show", source=source)
    assert [move["grade"] for move in reply["review"]["moves"]] == ["start", "safe", "mine"]
    assert reply["timeline"]["opened"] == [8, 8, 9, 9]
    for extension in "evf", "rawvf", "json":
        data = host.call("review.download", source=source, format=extension)["data"]
        [copy] = read_all(base64.b64decode(data), "copy")
        assert (copy.layout.mines, copy.time, copy.status) == (LOST.layout.mines, 5, "lost")


def test_a_moment_has_its_odds_and_proof(host):
    then = Recorder(LOST.record.cut_at(2))
    odds = host.call("review.odds", data=then.codes(), board="4x4/3")
    chances = probabilities(then.position)
    assert odds["safe"] == [cell for cell, chance in enumerate(chances) if chance == 0]
    assert odds["rest"] == chances[12] == 0.25
    assert 9 in host.call("review.proof", data=then.codes(), board="4x4/3", opened=[9])["steps"][-1]["safe"]


def test_thinking_longer_grades_a_guess_as_an_effort_does(host, monkeypatch):
    game = demine.Game(demine.Board.parse("expert"), seed=1, first_click="safe")
    game.open(0)
    # The middle of the board is as safe as a corner, but tells far less.
    replay = replay_of(game.layout, [Move(0, MoveKind.OPEN, cell) for cell in (0, 255)])
    source = dropped(host, str(replay).encode())
    assert host.call("review.show", source=source)["review"]["moves"][1]["grade"] == "best-guess"

    position = {"board": "expert", "cells": list(game.position.codes)}
    rated = host.call("analysis.think", position=position, level=1, played=[255])["guesses"]
    again = host.call("review.regrade", source=source, ratings=[{"index": 1, "guesses": rated}])
    monkeypatch.setattr(guesses, "SOLVE_STEPS", LEVELS[1])
    expected = demine.review(replay, effort=1)
    assert (again["moves"][1]["grade"], again["moves"][1]["text"]) == ("worse-guess", expected.moves[1].text)
    assert (again["verdict"], again["accuracy"]) == (expected.verdict, 0)

    outside = [{"index": 1, "guesses": [rated[0] | {"cell": 480}]}]
    with pytest.raises(demine.DemineError, match="480"):
        host.call("review.regrade", source=source, ratings=outside)


def test_bad_requests_are_refused_with_their_cause(host):
    for ask, cause in [
        (lambda: dropped(host, b""), "empty"),
        (lambda: dropped(host, FILE[:-9]), "record"),
        (lambda: host.call("review.show", source=dropped(host) | {"pick": 2}), "no game 2"),
        (lambda: host.call("review.show", source={"game": 10**30}), "game"),
        (lambda: host.call("review.odds", data=b"\0", board="4x4/3"), "16"),
        (lambda: host.call("review.play_on", source=dropped(host, b"2x1x1\n1H\n"), moves=0), "position"),
    ]:
        with pytest.raises(demine.DemineError, match=cause):
            ask()


def test_playing_on_is_unranked_asks_first_and_is_not_reviewable_until_over(host):
    page, source = host.page(), dropped(host)
    assert host.call("review.play_on", source=source, moves=4) is True
    view = page.latest("view")
    assert (view["status"], view["unranked"], view["running"]) == ("playing", ["known_board"], True)
    assert view["clock_ms"] == 2000
    assert list(page.cells[8:11]) == [FLAG, 2, COVERED]
    with pytest.raises(demine.DemineError, match="no game 1"):
        host.call("review.show", source={"game": 1})
    assert host.call("review.play_on", source=source, moves=1) is False
    game = page.ask("open", 8 + 2)["result"]["id"]
    assert host.call("review.show", source={"game": game})["review"]["outcome"] == "mistake"
