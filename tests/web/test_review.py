"""Every request here goes to the test's own server; only its headers name other sites."""

import base64

import httpx
import pytest
from app_support import COVERED, FLAG, Client
from brute_force import probabilities
from review_support import played, random_game

import demine
from demine.formats import LARGEST_FILE, read_all
from demine.game.recorder import Recorder
from demine.game.timeline import Timeline

LOST = played(["....", "....", "*.*.", "...*"], "o0,0 f0,2@1 o1,2@2 o2,2@5")
FILE = str(LOST).encode()


@pytest.fixture(scope="module")
def post(server):
    with httpx.Client(base_url=f"{server.url}api/review/", trust_env=False, timeout=60) as client:

        def post(route, data=FILE, headers=None, **query):
            return client.post(route, content=data, params={"name": "game"} | query, headers=headers)

        yield post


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


def test_a_file_is_reviewed_and_downloaded(post):
    reply = post("open").json()
    assert [move["grade"] for move in reply["review"]["moves"]] == ["start", "safe", "mine"]
    assert reply["timeline"]["opened"] == [8, 8, 9, 9]
    for extension in "evf", "rawvf", "json":
        [copy] = read_all(base64.b64decode(post("download", format=extension).json()["data"]), "copy")
        assert (copy.layout.mines, copy.time, copy.status) == (LOST.layout.mines, 5, "lost")


def test_a_moment_has_its_odds_and_proof(post):
    then = Recorder(LOST.record.cut_at(2))
    odds = post("odds", then.codes(), board="4x4/3").json()
    chances = probabilities(then.position)
    assert odds["safe"] == [cell for cell, chance in enumerate(chances) if chance == 0]
    assert odds["rest"] == chances[12] == 0.25
    assert 9 in post("proof", then.codes(), board="4x4/3", cells="9").json()["steps"][-1]["safe"]


def test_bad_requests_are_refused_with_their_cause(post):
    for reply, cause in [
        (post("open", b""), "empty"),
        (post("open", FILE[:-9]), "record"),
        (post("open", bytes(LARGEST_FILE + 1)), "limit"),
        (post("open", pick=2), "no game 2"),
        (post("open", game=10**30), "game"),
        (post("odds", b"\0", board="4x4/3"), "16"),
        (post("play", b"2x1x1\n1H\n", moves=0), "position"),
    ]:
        assert reply.status_code == 400
        assert cause in reply.json()["message"]
    for headers in {"origin": "http://other.example"}, {"host": "other.example"}:
        assert post("play", headers=headers, moves=1).status_code == 403


def test_playing_on_is_unranked_asks_first_and_is_not_reviewable_until_over(server, post):
    with Client(server) as page:
        assert post("play", moves=4).json() == {"started": True}
        view = page.until(lambda reply: reply["type"] == "view")
        assert (view["status"], view["unranked"], view["running"]) == ("playing", ["known_board"], True)
        assert view["clock_ms"] >= 2000
        assert list(page.cells[8:11]) == [FLAG, 2, COVERED]
        assert post("open", game=1).status_code == 400
        assert post("play", moves=1).json() == {"started": False}
        game = page.ask("open", 8 + 2)["result"]["id"]
    assert post("open", game=game).json()["review"]["outcome"] == "mistake"
