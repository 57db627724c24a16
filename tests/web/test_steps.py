import signal
import subprocess
import sys

import pytest
from support import Server
from app_support import FLAG, Client

# Stands in for a solve that takes for ever. Python runs it at start-up in the server and its worker.
STUCK_SOLVER = """
import sys, time
import demine.table.computer as computer

def think(position):
    print("thinking", file=sys.stderr, flush=True)
    while len(position.board.grid) == 81:
        time.sleep(1)
    return real(position)

real, computer.think = computer.think, think
"""


@pytest.fixture
def stuck(tmp_path, monkeypatch):
    """A server, and a page that has asked for a step which never comes."""
    (tmp_path / "sitecustomize.py").write_text(STUCK_SOLVER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Server(stderr=subprocess.PIPE) as server, server.process.stderr, Client(server) as client:
        with Client(server, "dealer") as dealer:
            # Opening cell 0 of this board leaves a move that takes no thought.
            dealer.ask("new", board="beginner", seed="2")
        client.until(lambda reply: reply["game"] == dealer.state["game"])
        client.post("step")
        assert "thinking\n" in server.process.stderr
        yield server, client


def test_the_computer_plays_a_game_to_its_end(server):
    with Client(server) as client:
        client.ask("new", board="hex:30x16/99", rules="classic", first_click="any", seed="1")
        first = client.ask("step")["move"]
        assert (first["by"], first["risk"], first["exact"]) == ("computer", pytest.approx(99 / 480), True)
        while not client.state["result"]:
            assert client.ask("step")["move"]["by"] == "computer"
        assert client.state["unranked"] == ["computer", "known_board"]
        assert "move" not in client.ask("step")


def test_steps_sent_together_are_all_made_in_order(server):
    with Client(server) as client:
        first = client.ask("new", board="30x30/130", rules="classic", first_click="opening", seed="2")["ack"]
        for _ in range(4):
            client.post("step")
        replies = [client.receive() for _ in range(4)]
    assert [(reply["ack"] - first, "move" in reply) for reply in replies] == [(n, True) for n in (1, 2, 3, 4)]


def test_a_slow_step_gives_way_to_the_player(stuck):
    server, client = stuck
    with Client(server, "other") as other:
        assert other.ask("flag", 1)["changes"] == [1, FLAG]
    client.post("flag", 0)
    given_up = client.until(lambda reply: "ack" in reply)
    assert (given_up["ack"], "move" in given_up, given_up["unranked"]) == (1, False, ["known_board"])
    assert client.receive()["changes"] == [0, FLAG]
    client.ask("new", board="expert")
    assert client.ask("step")["move"]["by"] == "computer"


def test_a_step_is_given_up_when_another_tab_changes_the_position(stuck):
    server, client = stuck
    with Client(server, "other") as other:
        other.ask("open", 0)
    assert "move" not in client.until(lambda reply: reply.get("ack") == 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_the_solver_ends_with_the_server(stuck, name):
    server, _ = stuck
    server.process.send_signal(getattr(signal, name))
    # The worker shares standard error, so it is read to its end only when the worker has gone.
    assert server.process.communicate(timeout=60) == ("", "")
    assert server.process.returncode == (0 if name == "SIGINT" else -signal.SIGKILL)
