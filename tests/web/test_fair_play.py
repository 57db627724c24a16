"""Dealing, hints and odds over the WebSocket."""

import signal
import sys
import time

import pytest
from support import Server, wait_until
from app_support import FLAG, Client, get, plant, query

import demine
from demine import Mode

# Python runs this at start-up in the server and its workers. Solving waits for as long as a file is there.
GATED_SOLVER = """
import pathlib, sys, time
import demine
import demine.game.deals as deals
import demine.solver.analysis as analysis

def solver_for(*arguments):
    assert sys.orig_argv[-1] == "demine.table.worker", "the solver ran in the server"
    gate = pathlib.Path(__file__).with_name("gate")
    gate.with_name("waiting").touch()
    while gate.exists():
        time.sleep(0.01)
    return real(*arguments)

def deal_no_guess(*arguments):
    solver_for(demine.Game(arguments[0]).position, 0)
    return real_deal(*arguments)

real_deal, deals.deal_no_guess = deals.deal_no_guess, deal_no_guess
real = analysis.solver_for
for name, module in list(sys.modules.items()):
    if name.startswith("demine") and getattr(module, "solver_for", None) is real:
        module.solver_for = solver_for
"""


@pytest.fixture
def gate(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(GATED_SOLVER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return tmp_path / "gate"


def close(gate):
    gate.with_name("waiting").unlink(missing_ok=True)
    gate.touch()


def is_odds(reply):
    return reply["type"] == "odds"


def test_clicks_wait_in_order_for_the_dealer_and_the_clock_does_not(gate):
    plant("8x1", (1, 2), mode=Mode.MERCIFUL)
    with Server() as server, Client(server) as client, Client(server, "other") as other:
        client.ask("open", 0)
        close(gate)
        for kind, cell in ("open", 2), ("flag", 1), ("mark", 1), ("mark", 1), ("flag", 1):
            client.post(kind, cell)
        wait_until(gate.with_name("waiting").exists)
        other.post("undo")
        with Client(server, "late") as late:
            held_at = late.state["clock_ms"]
        time.sleep(0.6)
        assert query("SELECT bookmark, clock_ms FROM seats") == [("test:1", held_at)]
        gate.unlink()
        replies = [client.receive() for _ in range(6)]
    assert [reply["ack"] for reply in replies if "ack" in reply] == [2, 3, 4, 5, 6]
    assert [reply["move"]["kind"] for reply in replies[:2]] == ["open", "undo"]
    assert (replies[0]["status"], client.cells[1]) == ("playing", FLAG)


def test_a_click_that_waited_for_the_dealer_when_the_server_was_killed_is_sent_again(gate):
    plant("8x1", (1, 2), mode=Mode.MERCIFUL)
    with Server() as server, Client(server) as client:
        client.ask("open", 0)
        close(gate)
        client.post("open", 2)
        wait_until(gate.with_name("waiting").exists)
        server.kill()
    gate.unlink()
    with Server() as server, Client(server) as client:
        assert client.seq == 1
        assert client.ask("open", 2)["status"] == "playing"


def test_a_long_deal_holds_up_neither_a_new_game_nor_ctrl_c(gate):
    with Server() as server, Client(server) as client:
        close(gate)
        client.ask("new", mode="no-guess")
        for cell in 0, 1:
            client.post("open", cell)
        client.post("new")
        replies = [client.receive() for _ in range(3)]
        assert [(reply["ack"], reply["status"]) for reply in replies] == [(n, "ready") for n in (2, 3, 4)]
        close(gate)
        client.post("open", 0)
        wait_until(gate.with_name("waiting").exists)
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert (server.process.wait(), "Traceback" in server.errors()) == (0, False)


def test_advice_delays_no_click_and_is_dropped_when_it_is_stale(gate):
    plant("9x1", (1, 4, 7))
    with Server() as server, Client(server) as client:
        client.ask("open", 0)
        close(gate)
        assert client.ask("hint")["thinking"]
        client.ask("overlay", on=True)
        wait_until(gate.with_name("waiting").exists)
        assert not client.ask("open", 2)["thinking"]
        gate.unlink()
        odds = client.until(is_odds)
        assert (odds["safe"], odds["mines"], odds["rest"], odds["exact"]) == ([3], [1], 0.4, True)
        assert (client.ask("flag", 1)["hint"], client.state["unranked"]) == (None, ["overlay"])
        with Client(server, "late") as late:
            assert late.receive() == odds
        client.ask("undo")
        client.ask("undo")
        assert client.until(is_odds)["safe"] == []
    assert sum('"odds"' in text for text in client.received) == 2


def test_a_hint_comes_in_stages_and_unranks_the_game(server):
    with Client(server) as client:
        client.ask("new", board="intermediate", difficulty="hard")
        client.ask("open", 100)
        client.ask("hint")
        stages = [client.until(lambda reply: reply["hint"])["hint"]]
        assert client.state["unranked"] == ["hint"]
        stages += [client.ask("hint")["hint"] for _ in range(4)]
        assert [stage["stage"] for stage in stages] == [1, 2, 3, 4, 4]
        assert [stage["move"] is None for stage in stages] == [True, True, True, False, False]
        reply = client.ask("open", stages[-1]["move"])
        assert (reply["status"], reply["hint"]) == ("playing", None)


def test_the_daily_board_starts_on_its_mark_and_has_its_own_scores(server):
    with Client(server) as client:
        view = client.ask("new", board="hex:intermediate", daily=True)
        assert view["daily"] == get(server, "api/options").json()["today"]
        assert "marked cell" in client.ask("open", view["start"] - 1)["message"]
        client.ask("hint")
        assert client.until(lambda reply: reply["hint"])["hint"]["move"] == view["start"]
        assert client.ask("open", view["start"])["unranked"] == []
        client.ask("new")
    asked = "api/scores?" + "&".join(f"{key}={value}" for key, value in view["category"].items())
    assert [entry["status"] for entry in get(server, asked).json()["history"]] == ["abandoned"]
    assert get(server, asked.replace("daily", "no-guess")).json()["history"] == []
    assert get(server, asked.replace("daily", "kind")).status_code == 400


def test_a_large_board_goes_round_as_a_link(server):
    with Client(server) as client:
        client.ask("new", board="triangle:120x120/2500", mode="plain")
        client.ask("open", 77)
        cells, code = bytes(client.cells), client.ask("share")["code"]
        assert client.ask("new", code=f"http://elsewhere:1/#code={code}")["start"] == 77
        client.ask("open", 77)
        assert client.cells == cells
        assert "mistyped" in client.ask("new", code=code[:-3])["message"]


def test_the_dealers_refusal_reaches_the_page(server):
    with Client(server) as client:
        client.ask("new", board="3x3/1", difficulty="evil")
        with pytest.raises(demine.DemineError) as refusal:
            demine.Game(demine.Board.parse("3x3/1"), mode="no-guess", difficulty="evil").open(0)
        assert client.ask("open", 0)["message"] == str(refusal.value)
        assert client.ask("flag", 0)["status"] == "ready"
