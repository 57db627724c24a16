"""`exec:` bots, well and badly behaved."""

import asyncio
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support import ROOT, run_demine, run_demine_process

import demine
from demine.lab.executor import executor_for
from demine.lab.match import Match
from demine.processes import child, program
from demine.processes.bot import WatchedBot
from demine.shell import typed

BOARD = demine.Board.parse("5x5/5")
BOT = """\
import os, subprocess, sys, time
for line in sys.stdin:
    word, *rest = line.split()
    if word in ("demine", "game"):
        print("ready", flush=True)
        is_chosen = word == "game" and int(rest[0]) % 4 == 0
    elif word == "move":
        cell = rest.index("-1")
        if is_chosen:
            {misdeed}
        print(cell, flush=True)
"""


def bot_in(folder, misdeed="pass"):
    (folder / "a, bot.py").write_text(BOT.format(misdeed=misdeed))
    return "exec:" + typed(sys.executable, "-IS", str(folder / "a, bot.py"))


def first_covered(position):
    return position.numbers.index(None)


def chosen(games):
    return [game for game in range(games) if program.rng_for(game).getrandbits(31) % 4 == 0]


@pytest.mark.parametrize(
    ("misdeed", "words"),
    [
        ("time.sleep(60)", "did not answer within the time limit of 2 s"),
        ("sys.exit(3)", "ended its process, with status 3"),
        ("os.abort()", "its process"),
        ("os.close(1); time.sleep(60)", "closed its output"),
        ("print('thinking')", "answered 'thinking', but"),
        ("os.write(1, b'\\xff\\x00\\n')", "but a move is a cell's number"),
        ("cell = 25", "cell 25 is off the board"),
        ("while True: print('x' * 999, end='')", "answered 'xxx"),
        ("while True: print(cell)", "already open"),
    ],
)
def test_a_misdeed_costs_only_its_own_game(tmp_path, misdeed, words):
    games = chosen(99)[0] + 3
    match = Match(bot_in(tmp_path, misdeed), BOARD, 0, demine.FirstClick.SAFE, time_limit=2)
    with executor_for(1):
        standing, losses = match.play_keeping(range(games), games)
    expected = replace(match, player=first_covered).play_keeping(range(games), games)[1]
    assert [loss.seed for loss in losses if loss.forfeit] == chosen(games)
    assert [loss for loss in losses if not loss.forfeit] == [
        e for e in expected if e.seed not in chosen(games)
    ]
    assert words in standing.faults[0].message


def test_a_program_that_never_reads_cannot_hold_up_a_large_board(monkeypatch):
    monkeypatch.setattr(program, "LEAST_SECONDS_TO_START", 2)
    name = "exec:" + typed(sys.executable, "-uISc", "import time; print('ready'); time.sleep(60)")
    with executor_for(1):
        standing = Match(name, demine.Board.parse("99x99/9"), 0, demine.FirstClick.SAFE, None, 1).play(
            range(1)
        )
    assert "time limit" in standing.faults[0].message


def test_windows_is_asked_to_end_the_whole_tree_while_the_program_still_runs(monkeypatch):
    running, asked = child.Program([sys.executable, "-ISc", "input()"]), []
    monkeypatch.setattr(child, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(subprocess, "run", lambda words, **_: asked.append((words[:4], running.is_running)))
    running.close()
    assert asked == [(["taskkill", "/F", "/T", "/PID"], True)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot find the children of an ended process")
def test_what_a_program_started_ends_with_it(tmp_path):
    name = bot_in(tmp_path, "subprocess.Popen(['sleep', '600']); sys.exit()")
    # The pipes close only once every process that shares them has ended.
    done = run_demine_process("bench", BOARD, "--player", name, "--only", chosen(99)[0], "--json")
    assert json.loads(done.stdout)["forfeits"] == 1


KILLED_AS_IT_STARTS = """
import os, subprocess
from demine.processes.child import Program

def start(command, start=subprocess.Popen, **options):
    process = start(command, **options)
    return os._exit(0) if command[0] == "sleep" else process

subprocess.Popen = start
Program(["sleep", "60"])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows runs nothing between a fork and its program")
def test_a_program_ends_though_demine_is_killed_in_the_moment_that_it_starts():
    # The pipe for errors closes only once the program has ended.
    done = subprocess.run([sys.executable, "-c", KILLED_AS_IT_STARTS], capture_output=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "name the command too"),
        ("no-such-program x.py", "there is no program called no-such-program"),
        ("a 'b", "no closing quotation"),
        (typed(sys.executable, "-ISc", "print('hello')"), "answered 'hello' in place of 'ready'"),
        (typed(sys.executable, "-ISc", "pass"), "when greeted, it ended its process"),
    ],
)
def test_a_program_that_cannot_start_is_refused(command, cause):
    done = run_demine("bench", "beginner", "--player", f"exec:{command}", "--workers", 1)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


def test_a_watched_program_plays_on_after_a_failure(tmp_path):
    async def watch(bot):
        position = demine.Game(BOARD).position
        try:
            await bot.check()
            with pytest.raises(demine.DemineError, match="answered 'oops'"):
                await bot.move(position, "a", chosen(99)[0])
            return await bot.move(position, "b", min({*range(99)} - {*chosen(99)}))
        finally:
            await bot.close()

    assert asyncio.run(watch(WatchedBot(bot_in(tmp_path, "print('oops', 7, sep='\\n')")))) == 0


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_example_in_c_clears_every_easy_board_on_any_grid(tmp_path):
    subprocess.run(["cc", "-o", tmp_path / "bot", ROOT / "examples" / "one_number.c"], check=True)
    line = "sweep --size beginner --shape square,hex,ring --difficulty easy --games 10 --workers 1 --json"
    done = run_demine(*line.split(), "--player", "exec:./bot", cwd=tmp_path)
    assert [json.loads(row)["wins"] for row in done.stdout.splitlines()] == [10, 10, 10]
