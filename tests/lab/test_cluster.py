"""Runs on Dask, against the same runs here."""

import json
import pickle
import platform
import socket
import subprocess
import sys
from collections import deque
from functools import partial
from itertools import count, islice

import pytest
from distributed import Client
from local_cluster import Cluster
from support import wait_until

import demine
from demine.errors import InvalidPlayerError, WorkerError
from demine.lab import cluster as cluster_module
from demine.lab.executor import InProcess, executor_for, in_order
from demine.lab.match import Match
from demine.lab.packed_bot import files_of
from demine.lab.runner import run

BOARD = demine.Board.parse("4x4/2")
GAMES = 300

# On the worker that has STALL set, it stops for good after a few games, and says so.
BOT = """\
import itertools, os, pathlib, time
from tactics import blind
moves = itertools.count()
def choose(position, rng):
    if next(moves) == 10 and "STALL" in os.environ:
        pathlib.Path(os.environ["STALL"]).touch()
        time.sleep(600)
    return blind(position, rng)
"""
TACTICS = """\
def blind(position, rng):
    assert rng.random() > 0.02
    return rng.choice([cell for cell, number in enumerate(position.numbers) if number is None])
"""


def result_of(name, executor):
    return deque(run(Match(name, BOARD, 0, demine.FirstClick.SAFE), GAMES, executor), maxlen=1)[0].result


def test_a_cluster_gives_the_local_wins_as_its_workers_come_and_go(tmp_path, tmp_path_factory, monkeypatch):
    """One story, since each of Dask's processes takes seconds to start."""
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "tactics.py").write_text(TACTICS)
    bot, stalled = f"{tmp_path / 'bot.py'}:choose", tmp_path / "stalled"
    with executor_for(1) as here:
        local, local_strong = result_of(bot, here), result_of("strong", here)
    assert local.wins > 0
    assert local.forfeits > 0

    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        options = "--player", bot, "--games", str(GAMES), "--time-limit", "600", "--json"
        command = [sys.executable, "-m", "demine", "bench", "4x4/2", *options, "--scheduler", cluster.address]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as bench, Client(cluster.address) as client:
            try:
                assert any("waiting for a worker" in line for line in bench.stderr)
                (tmp_path / "bot.py").unlink()
                victim = cluster.add_worker(STALL=str(stalled))
                wait_until(stalled.exists)
                cluster.add_worker()
                client.wait_for_workers(2, timeout=60)
                victim.kill()
                found = json.loads(bench.communicate(timeout=120)[0])
            finally:
                bench.kill()
            assert (found["games"], found["wins"], found["forfeits"]) == (GAMES, local.wins, local.forfeits)
            assert [fault["message"] for fault in found["faults"]] == [f.message for f in local.faults]

            with executor_for(1, cluster.address) as executor:
                assert result_of("strong", executor).wins == local_strong.wins
                wait_until(
                    lambda: not client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))
                )
                with pytest.raises(InvalidPlayerError, match="json has no function named 'choose'"):
                    result_of("json:choose", executor)
                with monkeypatch.context() as patch:
                    patch.setattr(cluster_module, "fingerprint", lambda: "demine 9")
                    with pytest.raises(WorkerError, match=r"127.0.0.1:\d+ has demine .* this is demine 9"):
                        result_of("strong", executor)
                with monkeypatch.context() as patch:
                    patch.setattr(cluster_module, "PYTHON", "3.99.1")
                    both = f"runs Python {platform.python_version()}, but this is Python 3.99.1"
                    with pytest.raises(WorkerError, match=both):
                        result_of("strong", executor)
                client.run(lambda: sys.modules.update({"demine.lab.fingerprint": None}))
                with pytest.raises(WorkerError, match="has no demine that fits"):
                    result_of("strong", executor)


def test_no_bytecode_is_unpickled_before_the_workers_python_is_known():
    # Unlike Dask's, the standard pickle refuses a function that it cannot send by name.
    call = pickle.loads(pickle.dumps(cluster_module._for_any_python(partial(abs, -1))))
    assert call.func is eval


def test_a_scheduler_that_is_not_there_is_refused(monkeypatch):
    monkeypatch.setattr(cluster_module, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        cause = f"cannot reach a Dask scheduler at {address}"
        with pytest.raises(WorkerError, match=cause), executor_for(1, address):
            pass


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorkerError, match="-m pip install distributed"), executor_for(1, ""):
        pass


def test_jobs_are_taken_only_as_there_is_room():
    executor, numbers = InProcess(), count()
    executor.room = 4
    results = in_order(executor, (partial(abs, number) for number in numbers))
    assert list(islice(results, 10)) == list(range(10))
    assert next(numbers) == 13


def test_a_bot_takes_along_what_it_imports_from_its_folder(tmp_path, monkeypatch):
    texts = {
        "bot.py": "import json, helper",
        "helper.py": "def late():\n    from kit.tools import saw",
        "kit/__init__.py": "from . import tools",
        "kit/tools.py": "import bot",
        "private.py": "",
    }
    (tmp_path / "kit").mkdir()
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    for name in "bot.py:choose", "bot:choose", "kit.tools:choose":
        assert set(dict(files_of(name))) == set(texts) - {"private.py"}
    assert files_of("json:loads") == ()
