"""What a room does with a page's messages, good and bad."""

import pytest
from app_support import FLAG, plant, query

from demine import DemineError


@pytest.fixture
def page(host):
    page = host.page()
    page.ask("new", board="expert", rules="classic", first_click="safe", seed="7")
    return page


def test_a_whole_game_and_its_best_time(host):
    plant()
    page = host.page()
    host.call("profile.rename", name="<i>Ada</i>")
    assert page.ask("open", 0)["move"] == {"kind": "open", "cell": 0, "by": "player"}
    page.ask("flag", 1)
    host.wait(1.25)
    page.ask("open", 2, or_chord=True)
    result = page.ask("open", 4)["result"]
    assert list(page.cells) == [1, FLAG, 2, FLAG, 1]
    assert (result["rank"], result["is_best"], result["clicks"], result["seed"]) == (1, True, 4, "1")
    assert query("SELECT player, status, ms FROM history") == [("<i>Ada</i>", "won", 1250)]


def test_a_repeated_message_is_applied_once(host, page):
    seq = page.ask("flag", 3)["ack"]
    again = host.page()
    assert again.seq == seq
    assert again.ask("flag", 3, seq=seq)["changes"] == []
    assert again.cells[3] == FLAG


def test_a_move_for_a_game_that_is_gone_is_dropped(page):
    old = page.state["game"]
    page.ask("replay")
    for kind, cell in ("open", 0), ("step", None):
        reply = page.ask(kind, cell, game=old)
        assert (reply["status"], reply["changes"]) == ("ready", [])


def test_every_tab_sees_every_move(host, page):
    other = host.page("second")
    page.ask("open", 200)
    assert "ack" not in other.replies[-1]
    assert other.cells == page.cells
    other.ask("new", board="hex:beginner")
    assert page.state["grid"] == "hex:9x9"


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("open", {"cell": 480}, "off the board"),
        ("flag", {"cell": -(10**30)}, "off the board"),
        ("open", {"cell": "1"}, "cell"),
        ("open", {"cell": True}, "cell"),
        ("open", {"cell": 1.5}, "cell"),
        ("open", {}, "'cell' is missing"),
        ("close", {}, "'type' is of no known kind"),
        ("pause", {"extra": 1}, "extra"),
        ("new", {"board": "9x9/81"}, "no room"),
        ("new", {"board": "-3x9/1"}, "at least 1"),
        ("new", {"board": "100000x100000/1"}, "1,000,000"),
        ("new", {"board": "3x3/8", "mode": "no-guess"}, "no room for an opening"),
        ("new", {"rules": "x"}, "unknown rules"),
        ("new", {"seed": "1e9"}, "whole number"),
        ("new", {"seed": "9" * 3000}, "40 digits"),
        ("new", {"board": "\ud800"}, "malformed"),
    ],
)
def test_a_bad_message_gets_an_error_and_changes_nothing(page, kind, fields, cause):
    game = page.state["game"]
    reply = page.ask(kind, **fields)
    assert reply["type"] == "error"
    assert cause in reply["message"]
    after = page.ask("resume")
    assert (after["game"], after["status"], after["player"]) == (game, "ready", "Player")


@pytest.mark.parametrize("text", ["", "{", "[]", "null", "[" * 4000, b"\xff", '{"seq":0,"type":"replay"}'])
def test_nonsense_gets_an_error_and_play_goes_on(page, text):
    assert [reply.keys() for reply in page.say(text)] == [{"type", "message"}]
    assert page.ask("flag", 0)["changes"] == [0, FLAG]


def test_of_thousands_of_faults_only_the_first_is_described(page):
    reply = page.ask("flag", 0, **{str(key): 0 for key in range(2000)})
    assert reply["message"] == "malformed message: '0' is not expected"


@pytest.mark.parametrize(
    ("name", "cause"), [("a\nb", "control character"), ("\ud800", "damaged"), (" ", "1 to 40")]
)
def test_a_bad_name_is_refused(host, page, name, cause):
    with pytest.raises(DemineError, match=cause):
        host.call("profile.rename", name=name)
    assert page.ask("resume")["player"] == "Player"


@pytest.mark.parametrize(("client", "room"), [("", "classic"), ("x" * 65, "classic"), ("a", "chess")])
def test_a_page_needs_a_short_id_and_a_game_that_there_is(host, client, room):
    page = host.page(client, room)
    assert ([reply["type"] for reply in page.replies], page.visit.done()) == (["error"], True)


def test_the_clock_stops_while_no_page_is_connected(host):
    plant()
    with host.page() as page:
        page.ask("open", 0)
        host.wait(0.7)
    host.wait(5)
    assert query("SELECT clock_ms FROM seats") == [(700,)]
    state = host.page().state
    assert (state["running"], state["paused"], state["clock_ms"]) == (True, False, 700)


@pytest.mark.parametrize("room", ["classic", "vines"])
def test_a_lock_that_may_not_be_made_is_put_down_to_the_folder(host, monkeypatch, room):
    def refuse(lock):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    assert "its folder is read-only" in host.page(room=room).replies[0]["message"]
