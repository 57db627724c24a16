import json
import os
import secrets
from contextlib import contextmanager

import pytest
from support import Server, wait_until
from websockets.sync.client import connect


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(env=os.environ | {"DEMINE_HOME": str(tmp_path_factory.mktemp("home"))}) as server:
        yield server
        assert "Traceback" not in server.errors()


@contextmanager
def tab(server, name):
    """Gives the function that sends a message and returns its reply."""
    origin = server.url.rstrip("/")
    address = f"{origin.replace('http', 'ws')}/ws/games/{name}?client={secrets.token_hex()}"
    with connect(address, origin=origin, proxy=None) as socket:
        game, seq = json.loads(socket.recv(60))["game"], 0

        def send(kind, **fields):
            nonlocal game, seq
            seq += 1
            about = {} if kind in ("new", "name") else {"game": game}
            socket.send(json.dumps({"seq": seq, "type": kind, **about, **fields}))
            while (reply := json.loads(socket.recv(60))).get("ack") != seq:
                pass
            game = reply.get("game", game)
            return reply

        yield send


@pytest.mark.parametrize(
    ("name", "kind", "field"),
    [
        ("rlogic", "step", "dx"),
        ("mined-out", "step", "dy"),
        ("cube", "bet", "amount"),
        ("moles", "extract", "cell"),
        ("tentaizu", "star", "cell"),
        ("flip", "line", "line"),
    ],
)
def test_a_bad_move_is_refused_briefly_for_its_own_fault(server, name, kind, field):
    with tab(server, name) as send:
        before = send("show")["view"]
        refusal = send("move", move={"kind": kind, field: "1"})["message"]
        assert refusal == f"malformed move: '{field}' must be a whole number"
        odd = [{"kind": kind, field: number} for number in (-5, 2**63, -(10**30))]
        for move in *odd, {"kind": "x" * 9000}, {"kind": kind, field: 1, "x" * 9000: 1}, None:
            assert len(send("move", move=move)["message"]) < 250
        assert send("show")["view"] == before


def test_a_puzzle_is_timed_from_when_it_is_shown_and_only_while_a_tab_shows_it(server):
    with tab(server, "tentaizu") as first:
        dealt = first("new")
        assert (dealt["running"], dealt["started"]) == (True, False)
        with tab(server, "tentaizu") as second:
            assert first("hide")["running"]
            assert not second("hide")["running"]
            assert second("show")["running"]
        wait_until(lambda: first("name", name="Ada")["paused"])
        assert first("show")["running"]
        assert first("move", move={"kind": "star", "cell": dealt["view"]["numbers"].index(None)})["started"]
