"""The site's host, its loop, its jobs and its first screen, in this Python."""

import asyncio
import base64
import json
import time
from contextlib import closing

import pytest
from app_support import plant, query
from site_visit import RefusedError, Visit

from demine.app.room import CANCELLED
from demine.errors import UnusableFileError
from demine.site.host import files_for
from demine.site.loop import TurnLoop


@pytest.fixture
def start(home, monkeypatch):
    """Starts a host on the test's folder, and ends the one before."""
    monkeypatch.setattr("demine.site.host.REMEMBER_SECONDS", 0)
    visits = []

    def start():
        if visits:
            visits.pop().host.discard()
        visits.append(Visit(home))
        return visits[0]

    yield start
    for visit in visits:
        visit.host.discard()


def test_a_turn_runs_what_is_ready_and_says_when_to_return():
    with closing(TurnLoop()) as loop:
        done = []
        assert loop.turn() is None
        loop.call_later(60, done.append, "later")
        loop.call_soon(loop.call_soon, done.append, "soon")
        while (wait := loop.turn()) == 0:
            pass
        assert done == ["soon"]
        assert 30 < wait <= 60


def test_a_task_that_never_rests_leaves_time_for_messages():
    async def spin():
        while True:
            await asyncio.sleep(0)

    with closing(TurnLoop()) as loop:
        task = loop.create_task(spin())
        assert loop.turn() == 0
        task.cancel()
        while loop.turn() == 0:
            pass
        assert task.cancelled()


def test_a_move_is_in_the_file_before_it_is_answered(start):
    plant("5x1", (1, 3))
    visit, seen = start(), []
    visit.join()
    send = visit.send
    visit.send = lambda *sent: (seen.append(query("SELECT count(*) FROM seat_moves")), send(*sent))
    visit.ask("open", cell=0)
    assert seen == [[(1,)]]


def test_calls_are_answered_in_json_or_bytes_or_refused(start):
    visit = start()
    assert visit.call("profile.rename", name="Zoë") == "Zoë"
    assert isinstance(visit.call("boards.geometry", grid="3x3"), bytes)
    with pytest.raises(RefusedError, match="has no method"):
        visit.call("boards.nothing")
    with pytest.raises(RefusedError) as refusal:
        visit.call("history.add", file="gone")
    assert refusal.value.args[1]


def test_a_room_that_there_is_not_is_refused_and_hung_up_on(start):
    visit = start()
    assert visit.join("chess")["type"] == "error"
    assert visit.hung_up == ["chess"]
    visit.host.receive("chess", "ping")


def test_a_slow_job_holds_up_no_click_and_is_cancelled_with_its_call(start):
    plant("5x1", (1, 3))
    visit = start()
    visit.join()
    visit.holds_jobs = True
    call = visit.post("analysis.read", text="2x1x1\n1H")
    [job] = visit.jobs
    assert visit.ask("open", cell=0)["status"] == "playing"
    assert not visit.host.is_idle()
    visit.host.abort(call)
    visit.settle()
    visit.host.finish_job(job, memoryview(b"too late"))
    visit.settle()
    assert (visit.cancelled, visit.answers, visit.host.is_idle()) == ([job], {}, True)


def test_a_worker_that_fails_is_reported_and_the_click_can_be_made_again(start):
    visit = start()
    visit.join()
    visit.ask("new", mode="no-guess")
    visit.holds_jobs = True
    seq = visit.tell("open", cell=40)
    visit.host.finish_job(visit.jobs.popitem()[0], None)
    visit.settle()
    assert "stopped unexpectedly" in visit.reply_to(seq)["message"]
    visit.holds_jobs = False
    assert visit.ask("open", cell=40)["status"] != "ready"


def test_a_job_of_one_host_never_has_the_number_of_the_next_hosts(start):
    numbers = []
    for _ in range(2):
        visit = start()
        visit.holds_jobs = True
        visit.post("analysis.read", text="2x1x1\n1H")
        numbers += visit.jobs
    assert len(set(numbers)) == 2


def test_a_host_that_is_held_has_saved_its_clock(start):
    plant("5x1", (1, 3))
    visit = start()
    visit.join()
    visit.ask("open", cell=0)
    time.sleep(0.02)
    visit.host.hold()
    assert query("SELECT clock_ms >= 20 FROM seats") == [(1,)]


@pytest.mark.parametrize(
    "commands",
    [
        [],
        [("open", {"cell": 0}), ("flag", {"cell": 1}), ("hint", {})],
        [("open", {"cell": 0}), ("pause", {})],
        [("open", {"cell": 0}), ("open", {"cell": 1})],
        [("new", {"board": "hex:beginner", "mode": "no-guess"})],
        [("new", {"daily": True})],
        [("new", {"board": "3x1/1", "daily": True}), ("step", {}), ("step", {}), ("step", {})],
        [("new", {"rules": "netlogo"}), ("go", {})],
    ],
    ids=lambda commands: " ".join(kind for kind, _ in commands),
)
def test_the_first_screen_is_what_the_next_visit_is_greeted_with(start, commands):
    plant("5x1", (1, 3))
    visit = start()
    visit.join()
    for kind, fields in commands:
        visit.ask(kind, **fields)
    visit.settle()
    screen, geometry = visit.screens[-1], [one["geometry"] for one in visit.screens if "geometry" in one][-1]
    visit = start()
    greeting = visit.join()
    passing = dict.fromkeys(["game", "ack", "clock_ms", "running"])
    assert screen["view"] | passing == greeting | passing
    assert not screen["view"]["running"]
    assert screen["is_in_progress"] == (greeting["status"] == "playing")
    assert base64.b64decode(geometry) == visit.call("boards.geometry", grid=greeting["grid"])


def test_a_huge_board_leaves_no_first_screen(start):
    visit = start()
    visit.join()
    visit.ask("new", board="100x100/2000", seed="1")
    visit.ask("open", cell=0)
    visit.settle()
    assert visit.screens[-1] == {"is_in_progress": True}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(b"not a database" * 100), "games.sqlite3 is damaged"),
        (lambda file: query("PRAGMA user_version = 99"), "games.sqlite3 was written by a newer demine"),
    ],
)
def test_a_file_that_cannot_be_opened_is_left_alone_with_no_talk_of_folders(home, spoil, cause):
    plant()
    spoil(file := home / "games.sqlite3")
    before = file.read_bytes()
    with pytest.raises(UnusableFileError, match=f"^{cause}[^/]*$") as refusal:
        Visit(home)
    assert "DEMINE_HOME" not in str(refusal.value)
    assert file.read_bytes() == before


def test_the_browsers_own_reason_is_given_for_a_failed_save(start):
    plant("5x1", (1, 3))
    visit = start()
    visit.join()
    query("CREATE TRIGGER fail BEFORE INSERT ON seat_moves BEGIN SELECT raise(ABORT, 'no'); END")
    visit.fault = "the storage is full."
    assert visit.ask("open", cell=0)["trouble"].startswith("Not saved: the storage is full.")
    assert not visit.host.is_idle()
    query("DROP TRIGGER fail")
    assert visit.ask("flag", cell=1)["trouble"] is None
    assert visit.host.is_idle()


@pytest.mark.parametrize("seed", [None, "7", " -07 "])
def test_the_browser_is_told_beforehand_of_a_fields_file(start, home, seed):
    address = {"room": "vines"} | ({"seed": seed} if seed else {})
    start().join("field", **address)
    made = {path.name for path in home.glob("*.sqlite3")}
    assert made == {*json.loads(files_for("{}")), *json.loads(files_for(json.dumps(address)))}


def test_a_seed_that_is_no_number_names_no_file():
    assert files_for('{"room": "vines", "seed": "../x"}') == "[]"


def test_a_cancelled_deal_is_taken_from_its_worker(start):
    visit = start()
    game = visit.join()["game"]
    visit.holds_jobs = True
    slow = visit.tell("new", daily=True)
    [job] = visit.jobs
    assert visit.ask("cancel")["game"] == game
    assert (visit.reply_to(slow)["message"], visit.cancelled) == (CANCELLED, [job])
