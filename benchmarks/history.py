"""How long the history takes to list and to chart once it holds 100,000 games of one category.

Then how long 10,000 expert games take to back up and to restore, and how long a click could wait meanwhile.
"""

import asyncio
import os
import random
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from app_support import LocalHost
from ordeals.backups import random_game

from demine.app.backup.steps import backing_up, restoring
from demine.app.player import Host, Player
from demine.game.ranking import Category, Entry, entry_of
from demine.storage.entries import StoredGame
from demine.storage.profiles import OWNER
from demine.storage.store import Store

GAMES = 100_000
BACKED_UP_GAMES = 10_000
EXPERT = Category("30x16/99", "classic", "safe")
CALLS = {
    "a page of the list": ("history.scores", {"before": GAMES // 2}),
    "charts of the last 1,000": ("history.progress", {"latest": 1000}),
    "charts of all": ("history.progress", {}),
}


def list_and_chart() -> None:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DEMINE_HOME"] = folder
        with LocalHost() as host:
            history = host.player().store.history
            with host.store.transaction():
                for game in range(GAMES):
                    status, ms = rng.choice(["won", "lost"]), rng.randrange(40_000, 200_000)
                    entry = Entry("Player", game * 600_000, status, ms, 170, 170, 250, False, ())
                    history.add(str(game), StoredGame(entry, EXPERT, rng.randbytes(12), b""))
            for name, (method, arguments) in CALLS.items():
                host.call(method, category=asdict(EXPERT), **arguments)  # Loads its module.
                start = time.process_time()
                host.call(method, category=asdict(EXPERT), **arguments)
                print(f"{name}: {1000 * (time.process_time() - start):.1f} ms of CPU")


class TimedJobs:
    """Runs jobs at once, and notes the longest stretch of CPU between two of them, which is on the loop."""

    def __init__(self) -> None:
        self.longest, self._since = 0.0, time.process_time()

    def pause(self) -> None:
        self.longest, self._since = max(self.longest, time.process_time() - self._since), time.process_time()

    async def run(
        self, guest: int | None, work: str, function: Callable[..., Any], *arguments: object
    ) -> Any:  # noqa: ANN401
        self.pause()
        result = function(*arguments)
        self._since = time.process_time()
        return result


async def timed(name: str, store: Store, steps: Callable[[Player], AsyncIterator[Any]]) -> Any:  # noqa: ANN401
    async def whenever_free() -> None:
        while True:
            jobs.pause()
            await asyncio.sleep(0)

    jobs, start = TimedJobs(), time.process_time()
    watching = asyncio.create_task(whenever_free())
    states = [state async for state in steps(Player(Host(store, jobs, print), OWNER))]
    jobs.pause()
    watching.cancel()
    print(
        f"{name}: {time.process_time() - start:.1f} s of CPU, and {1000 * jobs.longest:.0f} ms at a stretch"
    )
    return states[-1]


async def back_up_and_restore(folder: Path) -> None:
    rng, moves = random.Random(0), 0
    with closing(Store(folder / "from")) as source, closing(Store(folder / "to")) as target:
        for number in range(BACKED_UP_GAMES):
            game = random_game(rng)
            entry, moves = entry_of(game, "Ada", number * 600_000, game.moves[-1].ms), moves + len(game.moves)
            source.of().history.add(str(number), StoredGame.of(entry, game.record))
        data = (await timed("backup", source, backing_up)).data
        print(f"{BACKED_UP_GAMES:,} games of {moves / BACKED_UP_GAMES:.0f} moves: {len(data) / 1e6:.1f} MB")
        for name in "restore", "the same restore again":
            await timed(name, target, lambda player: restoring(player, data))
        assert target.of().history.tallies() == source.of().history.tallies()


def main() -> None:
    list_and_chart()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(back_up_and_restore(Path(folder)))


if __name__ == "__main__":
    main()
