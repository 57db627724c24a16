"""How quickly a class of 30 is answered on loopback, alone and beside guests who ask for too much."""

import asyncio
import json
import os
import random
import sys
import time
from collections import defaultdict
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from guests import Guest, GuestServer

PUPILS = 30
CLICKS_A_SECOND = 3
CLICKS_A_HINT = 15
SECONDS = 15
Waits = defaultdict[str, list[float]]


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.seq, self.game = socket, 0, ""

    async def post(self, kind: str, **fields: object) -> None:
        self.seq += 1
        game = {} if kind == "new" else {"game": self.game}
        await self.socket.send(json.dumps({"seq": self.seq, "type": kind, **game, **fields}))

    async def ask(self, kind: str, **fields: object) -> dict[str, Any]:
        await self.post(kind, **fields)
        reply: dict[str, Any] = {}
        while reply.get("ack") != self.seq or (kind == "hint" and reply.get("thinking")):
            reply |= json.loads(await self.socket.recv())
        self.game = reply.get("game", self.game)
        return reply


async def pupil(page: Page, rng: random.Random, waits: Waits) -> None:
    await page.ask("new", board="expert", mode="plain")
    await page.ask("open", cell=255)
    for click in count(rng.randrange(CLICKS_A_HINT)):
        await asyncio.sleep(rng.uniform(0, 2 / CLICKS_A_SECOND))
        kind, fields = ("flag", {"cell": rng.randrange(480)}) if click % CLICKS_A_HINT else ("hint", {})
        began = time.perf_counter()
        reply = await page.ask(kind, **fields)
        waits[kind].append(time.perf_counter() - began)
        assert reply["type"] != "error", reply


async def flood(page: Page) -> None:
    await page.ask("new", board="expert")
    while True:
        for _ in range(2000):
            await page.post("flag", cell=0)
        await page.ask("flag", cell=0)


async def lay_out_boards(page: Page) -> None:
    for width in count():
        await page.ask("new", board=f"penrose:{24 + width % 20}x45/10")


async def deal_for_ever(page: Page) -> None:
    while True:
        await page.ask("new", board="200x200/9000", difficulty="evil")
        await page.ask("open", cell=20100)


async def lesson(server: GuestServer, guests: list[Guest], nuisances: list[Any]) -> str:
    waits: Waits = defaultdict(list)
    client = f"/ws?client={len(nuisances)}"
    pages = [Page(await guest.connect(client, connect)) for guest in guests]
    jobs = [pupil(page, random.Random(seed), waits) for seed, page in enumerate(pages[:PUPILS])]
    jobs += [nuisance(page) for nuisance, page in zip(nuisances, pages[PUPILS:], strict=False)]
    tasks = [asyncio.create_task(job) for job in jobs]
    for failed in (await asyncio.wait(tasks, timeout=SECONDS, return_when=asyncio.FIRST_COMPLETED))[0]:
        failed.result()
    process = psutil.Process(server.process.pid)
    workers = sum("demine.processes.worker" in str(child.cmdline()) for child in process.children())
    for task in tasks:
        task.cancel()
    for page in pages:
        page.socket.transport.abort()
    figures = (
        f"{kind} median {1000 * median(times):.1f} ms, "
        f"99th percentile {1000 * quantiles(times, n=100)[-1]:.0f} ms"
        for kind, times in sorted(waits.items())
    )
    return f"{'; '.join(figures)}; {workers} workers; server {process.memory_info().rss / 1e6:.0f} MB"


def main() -> None:
    nuisances = [flood, lay_out_boards, deal_for_ever]
    with TemporaryDirectory() as home, GuestServer(env=os.environ | {"DEMINE_HOME": home}) as server:
        guests = [server.join() for _ in range(PUPILS + len(nuisances))]
        print("alone:", asyncio.run(lesson(server, guests, [])), flush=True)
        print("with a flood, huge boards and endless deals:", asyncio.run(lesson(server, guests, nuisances)))
        assert "Traceback" not in server.errors(), server.errors()
        server.process.terminate()
        server.process.wait()


if __name__ == "__main__":
    main()
