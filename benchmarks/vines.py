"""Many players on the shared field at once, over loopback, among a few slow and broken clients.

It needs psutil, which the dask extra brings. Give the seconds to run for, and then the number of players.
"""

import asyncio
import gc
import os
import random
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from guests import Guest, GuestServer

from demine.storage.fields import field_path

MOVES_A_SECOND = 5
TARGET_MS = 50
# Half of the players are in crowds of this size, each on one screenful of the field.
CROWD = 25
SCREEN = 40, 24
# In cells a second. Everyone keeps moving on to fresh ground, which is the most work for the server.
DRIFT = 3
MOVES = ["dig"] * 14 + ["chord"] * 2 + ["flag"] * 3 + ["inspect"]
ANSWER = re.compile(rb'"ack":(\d+)')


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    sent: int = 0
    taken: dict[int, int] = field(default_factory=dict)
    """By player: the moves that were acknowledged and not refused."""
    messages: int = 0
    dropped: int = 0


def join(guest: Guest, **options: object) -> connect:
    client = random.getrandbits(60)
    return guest.connect(f"/ws?room=vines&client={client}", connect, ping_interval=None, **options)


def look(seq: int, x: int, y: int, width: int = 5, height: int = 4) -> str:
    return (
        f'{{"seq":{seq},"type":"look","x":{x // 16 - 1},"y":{y // 16 - 1},"width":{width},"height":{height}}}'
    )


async def hear(socket: ClientConnection, player: int, unanswered: dict[int, float], tally: Tally) -> None:
    while True:
        reply = await socket.recv(decode=False)
        tally.messages += 1
        is_refusal = reply.startswith(b'{"type":"error"')
        answer = ANSWER.search(reply if is_refusal else reply[:32])
        if answer and (sent := unanswered.pop(int(answer[1]), None)):
            tally.waits.append(time.perf_counter() - sent)
            tally.taken[player] += not is_refusal


async def play(guest: Guest, number: int, top: int, start: float, seconds: float, tally: Tally) -> None:
    """Moves go out on time, whether or not the last has been answered. A page this busy sends no pings."""
    rng, seqs = random.Random(number), count(1)
    unanswered: dict[int, float] = {}
    async with join(guest) as socket:
        player = int(re.search(r'"is":"me","id":(\d+)', await socket.recv())[1])
        tally.taken[player] = 0
        hearing = asyncio.create_task(hear(socket, player, unanswered, tally))
        phase, first_column = rng.random(), rng.randrange(16)
        seen = first_column // 16
        await socket.send(look(next(seqs), first_column, top))
        for step in range(round(seconds * MOVES_A_SECOND)):
            await asyncio.sleep(start + (step + phase) / MOVES_A_SECOND - time.perf_counter())
            left = DRIFT * step // MOVES_A_SECOND + first_column
            if seen != left // 16:
                seen = left // 16
                await socket.send(look(next(seqs), left, top))
            x, y, seq = left + rng.randrange(SCREEN[0]), top + rng.randrange(SCREEN[1]), next(seqs)
            unanswered[seq] = time.perf_counter()
            tally.sent += 1
            await socket.send(f'{{"seq":{seq},"type":"work","tool":"{rng.choice(MOVES)}","x":{x},"y":{y}}}')
        while unanswered and time.perf_counter() < start + seconds + 10:
            await asyncio.sleep(0.1)
        hearing.cancel()


async def stop_reading(guest: Guest, tally: Tally) -> None:
    """Asks for the most that it may about the crowds, and reads none of it."""
    while True:
        socket = await join(guest)
        socket.transport.pause_reading()
        try:
            for seq in count(1):
                await socket.send(look(seq, seq % 2 * 144, 0, 9, 9))
                await asyncio.sleep(0.2)
        except ConnectionClosed:
            tally.dropped += 1
        finally:
            socket.transport.abort()


async def send_rubbish(guest: Guest, tally: Tally) -> None:
    while True:
        with suppress(ConnectionClosed):
            async with join(guest) as socket:
                while True:
                    await socket.send(random.choice(["{", "[]", b"\xff", '{"seq":1}'] * 5 + ["x" * 100_000]))
                    await asyncio.sleep(0.1)
        tally.dropped += 1


async def run(server: GuestServer, players: int, seconds: float) -> tuple[Tally, float]:
    guests = [server.join() for _ in range(players + 6)]
    process, tally = psutil.Process(server.process.pid), Tally()
    start = time.perf_counter() + 1 + players / 100
    tops = [64 * (number // CROWD if number < players // 2 else number) for number in range(players)]
    playing = asyncio.gather(*(play(guests[n], n, tops[n], start, seconds, tally) for n in range(players)))
    await asyncio.sleep(start - time.perf_counter())
    nuisances = [
        asyncio.create_task(nuisance(guest, tally))
        for nuisance, guest in zip([stop_reading, send_rubbish] * 3, guests[players:], strict=True)
    ]
    before = sum(process.cpu_times()[:2])
    for part in range(1, 11):
        await asyncio.sleep(start + seconds * part / 10 - time.perf_counter())
        print(f"{seconds * part / 10:6.1f} s  {process.memory_info().rss / 1e6:6.1f} MB", flush=True)
    used = sum(process.cpu_times()[:2]) - before
    await playing
    server.kill()
    for nuisance in nuisances:
        nuisance.cancel()
    await asyncio.gather(*nuisances, return_exceptions=True)
    return tally, used


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 120
    players = int(sys.argv[2]) if sys.argv[2:] else 200
    # The generator's own pauses would be counted as the server's.
    gc.disable()
    with tempfile.TemporaryDirectory() as home, GuestServer(env=os.environ | {"DEMINE_HOME": home}) as server:
        tally, used = asyncio.run(run(server, players, seconds))
        with closing(sqlite3.connect(field_path(Path(home)))) as file:
            saved = dict(file.execute("SELECT id, moves FROM players"))
            (chunks,) = file.execute("SELECT count(*) FROM chunks").fetchone()
        errors = server.errors()
    waits = sorted(1000 * wait for wait in tally.waits)
    median, slow = waits[len(waits) // 2], waits[len(waits) * 99 // 100]
    taken = sum(tally.taken.values())
    astray = sum(abs(saved[player] - moves) for player, moves in tally.taken.items())
    print(f"{players} players sent {tally.sent:,} moves, and {len(waits):,} were answered")
    print(f"wait: median {median:.1f} ms, 99th percentile {slow:.1f} ms, longest {waits[-1]:.1f} ms")
    print(f"server CPU: {1000 * used / tally.sent:.3f} ms a move, with {tally.messages:,} messages sent")
    print(f"after a kill: {taken:,} moves taken, {astray} lost or doubled, {chunks:,} chunks")
    print(f"broken clients were sent away {tally.dropped} times")
    if "Traceback" in errors:
        sys.exit(errors)
    if astray or len(waits) != tally.sent or slow >= TARGET_MS:
        sys.exit(f"missed: every move answered and saved, and the 99th percentile under {TARGET_MS} ms")


if __name__ == "__main__":
    main()
