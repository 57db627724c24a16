"""Many racers in one race, over loopback. The server is then killed, and its file is checked.

It needs psutil, which the dask extra brings. Give the seconds to run for, and then the number of racers.
"""

import asyncio
import gc
import json
import os
import random
import re
import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from websockets.asyncio.client import ClientConnection, connect

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from guests import GuestServer

from demine.board.layout import Layout
from demine.storage.entries import unpack

MOVES_A_SECOND = 5
TARGET_MS = 50
# Large enough that nobody finishes in two minutes, with the density of expert.
SETTINGS = {"board": "50x40/412", "rounds": 1, "mine_seconds": 10, "minutes": 60}
FLAGS, MISTAKES = 0.25, 0.005
# A fifth of a second of a hand's movement, as the page sends it with each click.
PATH = "QED" * 12
ANSWER = re.compile(rb'"ack":(\d+)')


@dataclass
class Racer:
    socket: ClientConnection
    id: int = 0
    game: asyncio.Future[str] = field(default_factory=asyncio.Future)
    sent: list[tuple[str, int]] = field(default_factory=list)
    unanswered: dict[int, float] = field(default_factory=dict)
    waits: list[float] = field(default_factory=list)
    heard_bytes: int = 0

    async def hear(self) -> None:
        while True:
            reply = await self.socket.recv(decode=False)
            self.heard_bytes += len(reply)
            if reply.startswith(b'{"type":"update"'):
                if (answer := ANSWER.search(reply)) and (sent := self.unanswered.pop(int(answer[1]), None)):
                    self.waits.append(time.perf_counter() - sent)
            elif not self.game.done():
                message = json.loads(reply)
                self.id = message.get("you", self.id)
                if message.get("running"):
                    self.game.set_result(message["game"])

    async def play(self, layout: Layout, start: float, seconds: float) -> None:
        """Moves go out on time, whether or not the last has been answered. So busy a page sends no pings."""
        rng, game = random.Random(self.id), await self.game
        mines, safe = sorted(layout.mines), sorted(set(range(len(layout.grid))) - layout.mines)
        phase = rng.random()
        for step in range(round(seconds * MOVES_A_SECOND)):
            await asyncio.sleep(start + (step + phase) / MOVES_A_SECOND - time.perf_counter())
            luck, seq = rng.random(), step + 2
            kind = "flag" if MISTAKES <= luck < FLAGS else "open"
            # The last safe cells stay covered, so that the round goes on.
            cell = rng.choice(mines if luck < FLAGS else safe[: len(safe) * 9 // 10])
            self.sent.append((kind, cell))
            self.unanswered[seq] = time.perf_counter()
            await self.socket.send(
                f'{{"seq":{seq},"game":"{game}","type":"{kind}","cell":{cell},"path":"{PATH}"}}'
            )
        while self.unanswered and time.perf_counter() < start + seconds + 60:
            await asyncio.sleep(0.1)


def query(home: str, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(Path(home, "games.sqlite3"))) as file:
        return file.execute(sql).fetchall()


async def run(server: GuestServer, home: str, count: int, seconds: float) -> tuple[list[Racer], float]:
    guests = [server.join() for _ in range(count)]
    path = f"/ws?room=race&client=load&code={guests[0].call('races.create', settings=SETTINGS)}"
    async with AsyncExitStack() as stack:
        racers, hearing = [], []
        for guest in guests:
            socket = await stack.enter_async_context(guest.connect(path, connect, ping_interval=None))
            lobby = json.loads(await socket.recv())["game"]
            racers.append(Racer(socket))
            hearing.append(asyncio.create_task(racers[-1].hear()))
        await racers[0].socket.send(json.dumps({"seq": 1, "type": "start", "game": lobby}))
        await asyncio.gather(*(racer.game for racer in racers))
        layout = unpack(query(home, "SELECT start FROM race_rounds")[0][0]).layout
        process, start = psutil.Process(server.process.pid), time.perf_counter() + 0.5
        before = sum(process.cpu_times()[:2])
        for racer in racers:
            racer.heard_bytes = 0
        playing = asyncio.gather(*(racer.play(layout, start, seconds) for racer in racers))
        for part in range(1, 11):
            await asyncio.sleep(start + seconds * part / 10 - time.perf_counter())
            print(f"{seconds * part / 10:6.1f} s  {process.memory_info().rss / 1e6:6.1f} MB", flush=True)
        await playing
        used = sum(process.cpu_times()[:2]) - before
        for task in hearing:
            task.cancel()
        server.kill()
    return racers, used


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 120
    count = int(sys.argv[2]) if sys.argv[2:] else 200
    # The generator's own pauses would be counted as the server's.
    gc.disable()
    saved = defaultdict(list)
    with tempfile.TemporaryDirectory() as home, GuestServer(env=os.environ | {"DEMINE_HOME": home}) as server:
        racers, used = asyncio.run(run(server, home, count, seconds))
        # A mine that is hit adds an undo and a flag, which nobody sent.
        own = "SELECT entrant, kind, cell FROM race_moves WHERE cell NOTNULL AND mover = 'player'"
        for entrant, kind, cell in query(home, f"{own} ORDER BY rowid"):
            saved[entrant].append((kind, cell))
        errors = server.errors()
    waits = sorted(1000 * wait for racer in racers for wait in racer.waits)
    median, slow = waits[len(waits) // 2], waits[len(waits) * 99 // 100]
    sent, astray = (
        sum(len(racer.sent) for racer in racers),
        sum(saved[each.id] != each.sent for each in racers),
    )
    heard = sum(racer.heard_bytes for racer in racers) / count / seconds
    print(f"{count} racers sent {sent:,} moves, and {len(waits):,} were answered")
    print(f"wait: median {median:.1f} ms, 99th percentile {slow:.1f} ms, longest {waits[-1]:.1f} ms")
    print(
        f"server CPU: {1000 * used / sent:.3f} ms a move; each racer is sent {heard / 1000:.1f} KB a second"
    )
    print(
        f"after a kill: {sum(map(len, saved.values())):,} saved; {astray} racers have a move lost or doubled"
    )
    if "Traceback" in errors:
        sys.exit(errors)
    if astray or len(waits) != sent or slow >= TARGET_MS:
        sys.exit(f"missed: every move answered and saved once, and the 99th percentile under {TARGET_MS} ms")


if __name__ == "__main__":
    main()
