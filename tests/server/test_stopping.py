"""Solving happens in a worker, which neither keeps the server from stopping nor outlives it."""

import os
import signal
import subprocess
import sys

import pytest
from app_support import FLAG, Client
from support import Server

# Python runs this at start-up in the server and its workers.
STUCK_SOLVER = """
import os, sys, time
import demine.coach.computer as computer
import demine.game.deals as deals

def think(*arguments):
    print("thinking in", os.getpid(), file=sys.stderr, flush=True)
    time.sleep(120)

computer.think = deals.deal_no_guess = think
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize(("name", "kind"), [("SIGINT", "step"), ("SIGINT", "open"), ("SIGKILL", "step")])
def test_the_solver_ends_with_the_server(tmp_path, monkeypatch, name, kind):
    (tmp_path / "sitecustomize.py").write_text(STUCK_SOLVER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with Server(stderr=subprocess.PIPE) as server, server.process.stderr, Client(server) as client:
        client.ask("new", mode="no-guess")
        assert client.ask("flag", 1)["changes"] == [1, FLAG]
        client.post(kind, 0 if kind == "open" else None)
        thinking = next(line for line in server.process.stderr if line.startswith("thinking"))
        assert int(thinking.split()[-1]) != server.process.pid
        server.process.send_signal(getattr(signal, name))
        # The worker shares standard error, so it is read to its end only when the worker has gone.
        assert server.process.communicate(timeout=60) == ("", "")
        assert server.process.returncode == (0 if name == "SIGINT" else -signal.SIGKILL)
