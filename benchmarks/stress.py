"""Puts demine through its ordeals at full size. Linux only. Usage: python benchmarks/stress.py [ORDEAL...]

It exits with 1 if anything is lost or doubled, a bystander stalls, an error is unclear or a process is left.
"""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil
from websockets.exceptions import ConnectionClosed

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from app_support import COVERED, LocalHost, query, saved_start
from guests import Guest, GuestServer
from ordeals import backups, bots, races, storage, uploads
from ordeals.crowd import FIELD_SEED, Crowd, Digger, Sweeper
from ordeals.mishaps import check_no_crash, leaving_no_process
from support import partly_open, wait_until

from demine.server.sockets import LONGEST_JAM_SECONDS
from demine.storage.store import Store

STALL_SECONDS = 1.0
GAMES, DRILLS = 100_000, 20_000
SENDERS, LARGEST_SCREEN = 6, (7680, 4320)
REFUSAL_SECONDS, MOST_MEMORY = 5.0, 1_500_000_000
SMALL_DISK_BYTES = 16 * 2**20
ROOMS = "classic", "flip", "vines"
EXPERT = {"board": "30x16/99", "rules": "classic", "first_click": "safe", "mode": "plain"}


def beside(home: Path, server: GuestServer, trial: Callable[[], str]) -> str:
    """Run a trial while the crowd plays, and time the clicks of those who need no worker."""
    with Crowd(server) as crowd:
        timed = {one: len(one.waits) for one in crowd.players if isinstance(one, Sweeper | Digger)}
        told = trial()
        crowd.play_on()
    check_no_crash(server)
    waits = [wait for player, before in timed.items() for wait in player.waits[before:]]
    slow = quantiles(waits, n=100, method="inclusive")[-1]
    told += (
        f"; others' clicks {1000 * slow:.0f} ms at the 99th percentile, {1000 * max(waits):.0f} ms at worst"
    )
    assert max(waits) < STALL_SECONDS, told
    return f"{told}; {crowd.audit(home):,} moves"


def calm(home: Path) -> str:
    """The figures that the others are to be compared with."""
    with GuestServer() as server:
        return beside(home, server, lambda: time.sleep(10) or "the crowd alone")


def full_disk(home: Path) -> str:
    """On a small file system of its own, which only the superuser may mount."""
    mount = ["mount", "-t", "tmpfs", "-o", f"size={SMALL_DISK_BYTES}", "tmpfs", home]
    if subprocess.run(mount, capture_output=True).returncode:
        return "NOT RUN, as no tmpfs could be mounted"

    @contextmanager
    def filled(server: GuestServer) -> Iterator[None]:
        with suppress(OSError):
            (home / "filler").write_bytes(bytes(SMALL_DISK_BYTES))
        yield
        (home / "filler").unlink()

    try:
        return storage.no_space(home, 200, filled)
    finally:
        subprocess.run(["umount", "--lazy", home], check=True)


def bad_network(home: Path, **options: float) -> str:
    with GuestServer() as server, Crowd(server, **options) as crowd:
        crowd.play_on(300)
    return f"{crowd.audit(home):,} moves"


@contextmanager
def terminal(*arguments: str) -> Iterator[Callable[[bytes], object]]:
    """Gives a way to type."""
    ours, theirs = os.openpty()

    def look() -> None:
        with suppress(OSError):
            while os.read(ours, 65536):
                is_drawn.set()

    is_drawn = threading.Event()
    command = [sys.executable, "-m", "demine", "play", "--terminal", *arguments]
    environment = os.environ | {"TERM": "xterm-256color"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            threading.Thread(target=look, daemon=True).start()
            assert is_drawn.wait(60)
            yield partial(os.write, ours)
        finally:
            process.kill()
            os.close(theirs)


def one_history(home: Path, games: int = 100) -> str:
    def trial() -> str:
        with GuestServer() as second, terminal("3x3/0") as press:
            others = [Sweeper(second.owner(), "owner-too"), Sweeper(second.join(), "guest-too")]
            for game in range(games):
                press(b"n ")
                while (
                    query(
                        "SELECT count(*) FROM history WHERE bbbv = 1 AND category = "
                        "(SELECT id FROM categories WHERE board = '3x3/0')"
                    )[0][0]
                    <= game
                ):
                    for player in others:
                        player.move()
            with second.join().connect(f"/ws?room=vines&seed={FIELD_SEED}&client=late") as late:
                assert "another demine server" in late.recv(60)
        for player in others:
            player.audit(home)
        assert query("SELECT won FROM tallies JOIN categories ON id = category WHERE board = '3x3/0'") == [
            (games,)
        ]
        return f"{games} terminal games, {sum(len(one.waits) for one in others):,} moves on the other server"

    with GuestServer() as server:
        return beside(home, server, trial)


def write_long_history() -> None:
    """Copies of one whole expert game, and of a drill from a game that was guessed away."""
    rng = random.Random(0)
    with LocalHost() as host, host.page() as page:
        page.ask("new", board="expert", first_click="safe")
        page.ask("open", 0)
        mines = saved_start(page.state["game"]).layout.mines
        for cell in range(480):
            page.ask("flag" if cell in mines else "open", cell)
        while not query("SELECT id FROM drills"):
            page.ask("new")
            while page.state["status"] in ("ready", "playing"):
                page.ask("open", rng.randrange(480))
            host.call("drills.find")
    with closing(Store()) as store, store.transaction():
        history = store.of().history
        first = history.game(1)
        for game in range(GAMES):
            status, ms = rng.choice(["won", "lost"]), rng.randrange(40_000, 200_000)
            entry = replace(first.entry, ended=game * 600_000, status=status, ms=ms)
            history.add(str(game), replace(first, entry=entry, layout=rng.randbytes(12)))
        store.database.execute(
            "INSERT INTO drills SELECT 1, id, id, 1, NULL, (SELECT data FROM drills) FROM history LIMIT ?",
            DRILLS,
        )


def long_history(home: Path) -> str:
    def timed(method: str, **arguments: object) -> str:
        began = time.monotonic()
        response, answer = owner.request(f"/api/{method}", arguments)
        assert response.status == 200, answer
        return f"{method} {1000 * (time.monotonic() - began):.0f} ms"

    def trial() -> str:
        assert owner.call("history.scores", category=EXPERT)["tally"]["games"] > GAMES
        assert owner.call("drills.queue")["drills"]["ready"] > DRILLS
        history = timed("history.scores", category=EXPERT), timed("history.progress", category=EXPERT)
        return ", ".join([*history, timed("drills.queue"), timed("drills.play", id="9")])

    write_long_history()
    began = time.monotonic()
    with GuestServer() as server:
        owner = server.owner()
        start = f"first page after {time.monotonic() - began:.1f} s"
        start += f" ({sum(psutil.Process(server.process.pid).cpu_times()[:2]):.1f} s of CPU)"
        return (
            f"{(home / 'games.sqlite3').stat().st_size / 1e6:.0f} MB, {start}, {beside(home, server, trial)}"
        )


def send_nonsense(guest: Guest) -> str:
    keys = {str(key): 0 for key in range(22_000)}
    texts = ["", "[" * 100_000, b"\xff", '{"seq":1e999}', '{"seq":' + "9" * 50_000 + "}", '"\\ud800"']
    texts += [json.dumps({"seq": 1, "type": "new", **keys}), '{"seq":1,"type":"new","seed":"\\ud800"}']
    for room in ROOMS:
        for text in texts:
            with guest.connect(f"/ws?room={room}&client=odd") as page:
                page.recv(60)
                page.send(text)
                while (reply := json.loads(page.recv(60)))["type"] != "error":
                    pass
                assert reply["message"]
        with guest.connect(f"/ws?room={room}&client=odd") as page, suppress(ConnectionClosed):
            page.send("x" * 2**20)
            while True:
                page.recv(60)
    bodies = [b"[" * 300_000, b"\xff", bytes(3_000_000), keys]
    bodies += [{"part": "odds", "position": {"board": "9x9/10", "cells": [-1] * 95_000}}]
    bodies += [{"id": "", "moves": [{}] * 95_000}]
    for shape in "penrose:220x220", "1000x1000", "9" * 9000:
        bodies += [
            {"board": f"{shape}/1"},
            {"part": "odds", "position": {"board": f"{shape}/1", "cells": []}},
        ]
    paths = ["analysis.study", "analysis.empty", "drills.play", "lessons.play", "boards.outline"]
    paths += ["profile.rename", 'review.upload?arguments={"name":""}', "relatives.ask"]
    for path in paths:
        for body in bodies:
            # A body that is refused unread may be cut off.
            with suppress(ConnectionError):
                response, answer = guest.request(f"/api/{path}", body)
                assert response.status == 400, (path, answer)
                assert json.loads(answer)["message"]
    return f"{len(ROOMS) * (len(texts) + 1) + len(paths) * len(bodies)} refused"


def nonsense(home: Path) -> str:
    with GuestServer() as server:
        return beside(home, server, lambda: send_nonsense(server.join()))


def huge_solve(home: Path) -> str:
    _, position = partly_open("100x100/2500", lambda x, y: x % 2 == y % 2 == 0)
    cells = [COVERED if number is None else number for number in position.numbers]

    def solve(player: Guest) -> object:
        return player.call(
            "analysis.study", part="odds", position={"board": "100x100/2500", "cells": cells}
        ).get("message")

    def watch(guest: Guest) -> None:
        with guest.play() as page:
            page.ask("new", board="200x200/6000")
            for _ in range(200):
                page.post("step")
            page.until(lambda reply: reply.get("ack") == page.seq)

    def trial() -> str:
        began = time.monotonic()
        with ThreadPoolExecutor(5) as threads:
            watching = threads.submit(watch, server.join())
            refusals = set(threads.map(solve, [server.owner(), *(server.join() for _ in range(3))]))
            watching.result()
        told = ", ".join(refusal or "answered" for refusal in refusals)
        return f"four lattices ({told}) and a watched game in {time.monotonic() - began:.0f} s"

    with GuestServer() as server:
        return beside(home, server, trial)


def deaf_page(home: Path) -> str:
    def trial() -> str:
        process, narrow = psutil.Process(server.process.pid), socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", server.port))
        address, began, memory = narrow.getsockname(), time.monotonic(), process.memory_info().rss
        route = f"/ws?room=vines&seed={FIELD_SEED}&client=deaf"
        with server.join().connect(
            route, sock=narrow, max_queue=1, ping_interval=None, close_timeout=0
        ) as page:
            for seq in range(1, 300):
                page.send(
                    json.dumps(
                        {"seq": seq, "type": "look", "x": seq % 2 * 20, "y": 6, "width": 9, "height": 9}
                    )
                )
            wait_until(
                lambda: time.sleep(0.5) or all(one.raddr != address for one in process.net_connections()),
                3 * LONGEST_JAM_SECONDS,
            )
        growth = (process.memory_info().rss - memory) / 1e6
        return f"let go after {time.monotonic() - began:.0f} s, {growth:.0f} MB more memory"

    with GuestServer() as server:
        return beside(home, server, trial)


def pictures_and_archives(home: Path) -> str:
    def trial() -> str:
        guests = [server.join() for _ in range(SENDERS)]
        refusal, _ = uploads.send_together(server, guests, bad)
        _, peak = uploads.send_together(server, guests, large)
        for place, guest in enumerate(guests):
            uploads.abandon(guest, large[0], share=1 if place % 2 else 0.5)
        uploads.check_workers_rest(server)
        told = (
            f"{len(bad) * SENDERS} refused in {refusal:.1f} s at most, {len(large) * SENDERS} large files "
            f"in {peak / 1e6:,.0f} MB"
        )
        assert refusal < REFUSAL_SECONDS, told
        assert peak < MOST_MEMORY, told
        return told

    bad, large = [*uploads.bad_files(home)], [*uploads.large_files(home, LARGEST_SCREEN, games=100)]
    with GuestServer() as server:
        return beside(home, server, trial)


def counted(name: str, steps: Sequence[object]) -> Iterator[object]:
    for done, step in enumerate(steps):
        if done and done % max(1, len(steps) // 5) == 0:
            print(f"  {name}: {done} of {len(steps)}", flush=True)
        yield step


Ordeal = Callable[[Path], str]
# These run two at a time, so the longest come first.
UNTIMED: dict[str, Ordeal] = {
    "kills": partial(storage.kills, times=100, shown=partial(counted, "kills")),
    "bots": partial(bots.misbehaving, games=100, shown=partial(counted, "bots")),
    "races": partial(
        races.under_mishaps, times=15, races=3, each=4, shown=partial(counted, "races"), tabs=2, mishaps=0.2
    ),
    "restores": partial(backups.restores_broken_off, games=100, step=60_000),
    "bad-network": partial(bad_network, mishaps=0.3),
    "two-tabs": partial(bad_network, tabs=2),
    "backups": partial(backups.during_play, times=6, old_games=300),
    "size-limit": partial(storage.no_space, moves=200),
    "full-disk": full_disk,
    "read-only": storage.read_only_in_every_way,
    "bad-backups": partial(backups.refused, games=60),
    "older-backup": backups.backups_broken_off,
}
# These time a bystander's clicks, so each has the machine to itself.
TIMED: dict[str, Ordeal] = {
    "calm": calm,
    "one-history": one_history,
    "long-history": long_history,
    "nonsense": nonsense,
    "huge-solve": huge_solve,
    "uploads": pictures_and_archives,
    "deaf-page": deaf_page,
}
ORDEALS = UNTIMED | TIMED


def passes(name: str) -> bool:
    # A shell's background job ignores Ctrl-C, and so would every process that an ordeal interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with TemporaryDirectory() as folder:
        os.environ["DEMINE_HOME"], began = folder, time.monotonic()
        try:
            with leaving_no_process(Path(folder)):
                told, has_passed = ORDEALS[name](Path(folder)), True
        except Exception:
            told, has_passed = f"FAILED\n{traceback.format_exc()}", False
    print(f"{name} ({time.monotonic() - began:.0f} s): {told}", flush=True)
    return has_passed


def main() -> int:
    if unknown := set(sys.argv[1:]) - ORDEALS.keys():
        sys.exit(f"no ordeal is called {min(unknown)}; there are {', '.join(ORDEALS)}")
    failed, began = [], time.monotonic()
    for kind, at_once in (UNTIMED, 2), (TIMED, 1):
        names = [name for name in sys.argv[1:] or kind if name in kind]
        # Each has a process of its own, since the players of one that fails may play on.
        with ProcessPoolExecutor(at_once, max_tasks_per_child=1) as pool:
            failed += [
                name for name, passed in zip(names, pool.map(passes, names), strict=True) if not passed
            ]
    print(f"{time.monotonic() - began:.0f} s in all; failed: {', '.join(failed) or 'none'}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
