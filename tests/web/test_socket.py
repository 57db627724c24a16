import json
import random

import pytest
from app_support import COVERED, FLAG, Client, plant, query
from support import Server, wait_until
from websockets.exceptions import ConnectionClosed, InvalidStatus

import demine


@pytest.fixture
def client(server):
    with Client(server) as connected:
        connected.ask("new", board="expert", rules="classic", first_click="safe", seed="7")
        yield connected


def test_a_whole_game_and_its_best_time():
    plant()
    with Server() as server, Client(server) as client:
        client.ask("name", name="<i>Ada</i>")
        assert client.ask("open", 0)["move"] == {"kind": "open", "cell": 0, "by": "player"}
        client.ask("flag", 1)
        client.ask("open", 2, or_chord=True)
        result = client.ask("open", 4)["result"]
    assert list(client.cells) == [1, FLAG, 2, FLAG, 1]
    assert (result["rank"], result["is_best"], result["clicks"], result["seed"]) == (1, True, 4, "1")
    assert query("SELECT player, status, ms FROM history") == [("<i>Ada</i>", "won", result["ms"])]


def test_fast_clicks_are_all_made_in_order(client):
    game, rng = demine.Game(demine.Board.parse("expert"), seed=7), random.Random(1)
    game.open(200)
    first = client.ask("open", 200)["ack"]
    for _ in range(300):
        cell = rng.randrange(480)
        kind = "flag" if cell in game.layout.mines else rng.choice(["open", "flag"])
        getattr(game, kind)(cell)
        client.post(kind, cell)
    assert [client.receive()["ack"] for _ in range(300)] == list(range(first + 1, first + 301))
    assert tuple(None if code >= COVERED else code for code in client.cells) == game.position.numbers
    assert {cell for cell, code in enumerate(client.cells) if code == FLAG} == game.position.flags


def test_a_repeated_message_is_applied_once(server, client):
    seq = client.ask("flag", 3)["ack"]
    with Client(server) as again:
        assert again.seq == seq
        assert again.ask("flag", 3, seq=seq)["changes"] == []
        assert again.cells[3] == FLAG


def test_a_move_for_a_game_that_is_gone_is_dropped(client):
    old = client.state["game"]
    client.ask("replay")
    for kind, cell in ("open", 0), ("step", None):
        reply = client.ask(kind, cell, game=old)
        assert (reply["status"], reply["changes"]) == ("ready", [])


def test_every_tab_sees_every_move(server, client):
    with Client(server, "second") as other:
        client.ask("open", 200)
        assert "ack" not in other.receive()
        assert other.cells == client.cells
        other.ask("new", board="hex:beginner")
        assert client.receive()["grid"] == "hex:9x9"


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("open", {"cell": 480}, "off the board"),
        ("flag", {"cell": -(10**30)}, "off the board"),
        ("open", {"cell": "1"}, "cell"),
        ("open", {"cell": True}, "cell"),
        ("open", {"cell": 1.5}, "cell"),
        ("open", {}, "'cell' is missing"),
        ("close", {}, "'close'"),
        ("pause", {"extra": 1}, "extra"),
        ("new", {"board": "9x9/81"}, "no room"),
        ("new", {"board": "-3x9/1"}, "at least 1"),
        ("new", {"board": "100000x100000/1"}, "1,000,000"),
        ("new", {"board": "3x3/8", "first_click": "opening"}, "no room for an opening"),
        ("new", {"rules": "x"}, "unknown rules"),
        ("new", {"seed": "1e9"}, "whole number"),
        ("new", {"seed": "9" * 3000}, "40 digits"),
        ("name", {"name": "a\nb"}, "control character"),
        ("name", {"name": "\ud800"}, "malformed"),
    ],
)
def test_a_bad_message_gets_an_error_and_changes_nothing(client, kind, fields, cause):
    game = client.state["game"]
    reply = client.ask(kind, **fields)
    assert reply["type"] == "error"
    assert cause in reply["message"]
    after = client.ask("resume")
    assert (after["game"], after["status"], after["player"]) == (game, "ready", "Player")


@pytest.mark.parametrize("text", ["", "{", "[]", "null", "[" * 4000, b"\xff", '{"seq":0,"type":"replay"}'])
def test_nonsense_gets_an_error_and_play_goes_on(client, text):
    client.socket.send(text)
    assert client.receive().keys() == {"type", "message"}
    assert client.ask("flag", 0)["changes"] == [0, FLAG]


def test_thousands_of_faults_are_counted_and_not_described(client):
    reply = client.ask("flag", 0, **{str(key): 0 for key in range(2000)})
    assert "2,000 of its fields" in reply["message"]


def test_an_oversized_message_closes_only_its_connection(server, client):
    with Client(server, "wordy") as other:
        other.socket.send(json.dumps({"seq": 1, "type": "name", "name": "x" * 300_000}))
        with pytest.raises(ConnectionClosed, match="1009"):
            other.receive()
    assert client.ask("flag", 0)["flags"] == 1


def test_a_client_needs_a_short_id(server):
    for name in "", "x" * 65:
        with pytest.raises(InvalidStatus, match="403"):
            Client(server, name)


def test_a_million_cells_flood_and_a_page_that_stops_reading_holds_nobody_up(server, client):
    with Client(server, "asleep", max_queue=1, close_timeout=0):
        client.ask("new", board="1000x1000/1", seed="1")
        assert client.ask("open", 0)["status"] == "won"
        assert client.cells.count(0) == 10**6 - 9
        for _ in range(3):
            assert client.ask("replay")["status"] == "ready"
            assert client.ask("flag", 999_999)["changes"] == [999_999, FLAG]
        client.ask("new", board="beginner")


def test_the_clock_stops_while_no_page_is_connected():
    plant()
    with Server() as server:
        with Client(server) as client:
            client.ask("open", 0)

        def is_still():
            # A running clock is saved twice a second.
            [(updated, now)] = query("SELECT updated, (julianday('now') - 2440587.5) * 864e5 FROM seats")
            return now - updated > 1100

        wait_until(is_still)
        [(stopped_at,)] = query("SELECT clock_ms FROM seats")
        with Client(server) as client:
            assert (client.state["running"], client.state["paused"]) == (True, False)
            assert stopped_at <= client.state["clock_ms"] < stopped_at + 1100
