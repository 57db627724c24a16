"""Returning to a game, sharing the file, and writes that fail."""

import random
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from app_support import LocalHost, plant, query, settings

from demine.errors import StorageError
from demine.game.recorder import Recorder
from demine.storage.entries import unpack
from demine.storage.store import database_path

TESTS = Path(__file__).parents[1]
ENDLESS_PLAYER = """
import random, sys
from app_support import LocalHost
session, rng = LocalHost().classic(), random.Random(sys.argv[1])
while True:
    if session.state.result:
        session.undo() if session.state.can_undo and rng.random() < 0.3 else session.new()
    rng.choice([session.open, session.open, session.mark, session.chord])(rng.randrange(16))
    if not session.state.trouble:
        print(session.game_id, len(session.recorder.moves), session.state.status, flush=True)
"""


@contextmanager
def locked(monkeypatch):
    monkeypatch.setattr("demine.app.session.MOVE_PATIENCE_SECONDS", 0.001)
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


def test_a_game_comes_back_with_its_marks_clock_name_and_undo(host):
    plant()
    first = host.classic()
    first.rename("  Zoë 👩‍🚀 ")
    first.open(0)
    first.mark(1)
    first.mark(1)
    host.ms += 4321
    before = first.game_id, first.codes(), first.state
    first.close()
    host.ms += 99_999
    second = host.classic()
    assert (second.game_id, second.codes(), second.state) == before
    assert (second.state.clock_ms, second.state.running, second.state.unranked) == (4321, True, ())
    assert (second.state.player, second.undo().cells) == ("Zoë 👩‍🚀", [1])


def test_a_restart_clears_neither_a_pause_nor_an_undo(host):
    plant()
    first = host.classic()
    first.open(0)
    first.open(1)
    first.undo()
    first.pause()
    first.close()
    second = host.classic()
    assert (second.state.paused, second.state.unranked) == (True, ("undo",))


def test_a_tick_saves_the_clock(host):
    plant()
    session = host.classic()
    session.open(0)
    host.ms += 800
    session.tick()
    assert query("SELECT clock_ms FROM seats") == [(800,)]


def test_after_a_finished_game_comes_a_fresh_one_like_it(host):
    first = host.classic(settings("hex:4x4/0", seed=5))
    first.open(0)
    first.close()
    second = host.classic()
    assert (str(second.board), second.state.status, second.state.unranked) == ("hex:4x4/0", "ready", ())


def test_asking_for_another_board_leaves_the_game_in_progress_waiting(host):
    plant()
    first = host.classic()
    first.open(0)
    first.close()
    for other in settings("expert"), settings("5x1/2", seed=1), settings("5x1/2", rules="netlogo"):
        second = host.classic(other)
        assert second.game_id != first.game_id
        second.close()
    for same in None, settings("5x1/2"):
        third = host.classic(same)
        assert third.game_id == first.game_id
        third.close()
    assert query("SELECT count(*), (SELECT count(*) FROM history) FROM seats") == [(2, 0)]


def test_a_second_session_does_not_take_the_first_one_s_game(host):
    plant()
    first = host.classic()
    first.open(0)
    second = host.classic()
    assert second.game_id != first.game_id
    assert (second.board, second.state.status) == (first.board, "ready")
    second.start(settings("4x4/0"))
    second.open(0)
    first.open(1)
    assert query("SELECT status FROM history ORDER BY id") == [("won",), ("lost",)]


def test_a_saved_game_of_an_unknown_kind_is_kept(host):
    plant()
    query("UPDATE seat_records SET format = 'other game', data = x'00'")
    assert host.classic().game_id != "planted"
    assert query("SELECT format, data FROM seat_records WHERE seat = 1") == [("other game", b"\0")]


def test_what_could_not_be_written_is_reported_and_saved_later(host, monkeypatch):
    plant()
    session = host.classic()
    session.rename("Ada")
    with locked(monkeypatch):
        session.open(0)
        with pytest.raises(StorageError, match="keeps it locked"):
            session.rename("Bob")
        assert f"{database_path()}: another program keeps it locked" in session.state.trouble
        session.start(settings("4x4/0"))
        session.open(0)
        assert (session.state.status, session.state.result.is_best) == ("won", False)
    session.tick()
    assert (session.state.trouble, session.state.result.is_best) == (None, True)
    assert query("SELECT player, status FROM history ORDER BY id") == [("Ada", "abandoned"), ("Ada", "won")]
    assert query("SELECT name FROM profiles") == [("Ada",)]


def test_closing_says_what_could_not_be_saved(host, monkeypatch):
    session = host.classic(settings("4x4/0"))
    with locked(monkeypatch):
        session.open(0)
        with pytest.raises(StorageError, match="1 finished game could not be saved"):
            session.close()


def test_two_processes_killed_at_any_moment_lose_nothing():
    with LocalHost() as host:
        host.classic(settings("4x4/2"))
    rng, reported = random.Random(1), []
    for attempt in range(10):
        commands = [[sys.executable, "-c", ENDLESS_PLAYER, f"{attempt} {n}"] for n in range(2)]
        processes = [
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=TESTS) for command in commands
        ]
        try:
            outputs = [[p.stdout.readline() for _ in range(rng.randrange(1, 150))] for p in processes]
        finally:
            for process in processes:
                process.kill()
        for process, lines in zip(processes, outputs, strict=True):
            with process:
                lines += process.stdout.readlines()
            assert lines[0], "the player did not start"
            reported += [line.split() for line in lines if line.endswith("\n")]

        ended = dict(query("SELECT fingerprint, status FROM history"))
        reached = dict(query("SELECT game, move_count FROM seats"))
        for game, _, moves in (fingerprint.partition(":") for fingerprint in ended):
            reached[game] = max(reached.get(game, 0), int(moves))
        for game, moves, status in reported:
            assert reached[game] >= int(moves)
            assert status not in ("won", "lost") or ended[f"{game}:{moves}"] == status

    assert {"won", "lost"} == set(ended.values())
    assert query("PRAGMA integrity_check") == [("ok",)]
    assert query("SELECT sum(games) FROM tallies") == [(len(ended),)]
    for status, data in query("SELECT status, data FROM history JOIN records USING (id)"):
        assert Recorder(unpack(data)).game.status == status
