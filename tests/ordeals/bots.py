"""`exec:` bots that misbehave, in `bench` and in a server, while demine is killed or interrupted."""

import json
import re
import signal
import subprocess
import sys
from itertools import count
from typing import NamedTuple

from app_support import Client
from support import Server, wait_until

import demine
from demine.shell import typed
from ordeals.mishaps import SECONDS_TO_END, leaving_no_process

BOARD = "12x12/2"
SIGNALS = signal.SIGKILL, signal.SIGINT, signal.SIGTERM
# It opens the first covered cell. Where the corner shows a 1, it leaves a mark and misbehaves.
BOT = """\
import os, signal, subprocess, sys, time
for name in "SIGINT", "SIGTERM", "SIGPIPE":
    signal.signal(getattr(signal, name), signal.SIG_IGN)
for line in sys.stdin:
    word, *rest = line.split()
    if word in ("demine", "game"):
        print("ready", flush=True)
    elif word == "move":
        cell = rest.index("-1")
        if cell == 1 and rest[0] == "1":
            is_first = not os.path.exists({mark!r})
            open({mark!r}, "w").close()
            {deed}
        print(cell, flush=True)
time.sleep(600)
"""


class Misdeed(NamedTuple):
    code: str
    complaint: str | None
    """None if it costs no game."""
    seconds: int = 60


CHILD = "subprocess.Popen(['sh', '-c', 'sleep 600 & sleep 600'])"
MISDEEDS = {
    "hangs": Misdeed("time.sleep(600)", "time limit", 1),
    "crashes": Misdeed(f"{CHILD}; os.kill(os.getpid(), signal.SIGKILL)", "crashed"),
    "floods its output": Misdeed("while True: os.write(1, b'x' * 65536)", "answered"),
    "answers without reading": Misdeed("while True: print(0, flush=True)", "already open"),
    "stops reading": Misdeed("os.close(0); time.sleep(600)", "time limit", 1),
    "floods its errors": Misdeed("while True: os.write(2, b'x' * 999); time.sleep(0.0001)", "time limit", 1),
    "starts children": Misdeed(f"{CHILD}; time.sleep(600 * is_first)", None),
}


def own_account(seed):
    """Whether the bot misbehaves in this game, and whether it would otherwise win."""
    game = demine.Game(demine.Board.parse(BOARD), seed=seed)
    while not game.is_over:
        game.open(game.position.numbers.index(None))
    return game.position.numbers[0] == 1, game.status == "won"


def _options(home, misdeed):
    """Those that name the bot, and its mark."""
    home.mkdir(exist_ok=True)
    script, mark = home / "bot.py", home / "mark"
    script.write_text(BOT.format(mark=str(mark), deed=misdeed.code))
    player = "exec:" + typed(sys.executable, "-IS", str(script))
    return ["--player", player, "--time-limit", str(misdeed.seconds)], mark


def _check_no_crash(errors):
    """The bot's own traceback may be there."""
    assert not re.search(r'File ".*demine/', errors), errors


def in_bench(home, misdeed, signals, games, workers=2):
    """It is stopped in mid-misdeed by each signal, and resumed. Gives how often it was stopped."""
    options, mark = _options(home, misdeed)
    command = [sys.executable, "-m", "demine", "bench", BOARD, "--seed", "0", "--games", str(games), *options]
    command += ["--workers", str(workers), "--json", "--resume"]
    stops = 0
    for stop in *signals, None:
        if stop:
            mark.unlink(missing_ok=True)
        with leaving_no_process(home), (home / "errors").open("w+") as errors:
            bench = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors)
            with bench.stdout:
                if stop:
                    wait_until(lambda bench=bench: mark.exists() or bench.poll() is not None)
                    bench.send_signal(stop)
                status = bench.wait(SECONDS_TO_END if stop else 120)
                # A run that ended before the signal came is judged like the last.
                result = json.loads(bench.stdout.readline()) if status == 0 else None
            errors.seek(0)
            told = errors.read()[-5_000:]
        assert status in (0, -stop, 128 + stop) if stop else status == 0, (status, told)
        _check_no_crash(told)
        stops += result is None
        if result:
            _check_result(result, misdeed, games)
    return stops


def _check_result(result, misdeed, games):
    accounts = [own_account(seed) for seed in range(games)]
    lost = [misbehaves and bool(misdeed.complaint) for misbehaves, _ in accounts]
    wins = sum(wins and not is_lost for (_, wins), is_lost in zip(accounts, lost, strict=True))
    assert (result["games"], result["wins"], result["forfeits"]) == (games, wins, sum(lost)), result
    assert all(misdeed.complaint in fault["message"] for fault in result["faults"]), result


def _watch(page, seed):
    """The game's status, or the complaint that stopped it."""
    page.ask("new", board=BOARD, seed=str(seed))
    while not page.state["result"]:
        if complaint := page.ask("step").get("message"):
            return complaint
    return page.state["status"]


def in_server(home, misdeed, stop):
    """A misdeed costs the next games nothing, and the server can be stopped in the middle of another."""
    options, mark = _options(home, misdeed)
    bad_seed = next(seed for seed in count() if own_account(seed)[0])
    mark.touch()
    with leaving_no_process(home), Server("serve", "--port", 0, *options) as server, Client(server) as page:
        for seed in range(bad_seed, bad_seed + 5):
            misbehaves, wins = own_account(seed)
            expected = (misbehaves and misdeed.complaint) or ("won" if wins else "lost")
            assert expected in (told := _watch(page, seed)), f"game {seed}: {told}, and not {expected}"
        mark.unlink()
        page.ask("new", board=BOARD, seed=str(bad_seed))
        page.ask("step")
        page.post("step")
        wait_until(mark.exists)
        server.process.send_signal(stop)
        server.process.wait(SECONDS_TO_END)
        _check_no_crash(server.errors()[-5_000:])


def misbehaving(home, games, shown=iter):
    """Each bot meets every signal: two in `bench`, and the third in a server."""
    stops = 0
    for place, misdeed in shown(list(enumerate(MISDEEDS.values()))):
        *for_bench, for_server = (SIGNALS * 2)[place % 3 :][:3]
        stops += in_bench(home, misdeed, for_bench, games) + 1
        in_server(home, misdeed, for_server)
    return f"{len(MISDEEDS)} bots, and demine stopped {stops} times"
