"""How long a server's leaderboards and its table of guests take, once it holds 100,000 games.

Half of the games are one guest's, who is removed at the end. The others' are spread over 300 guests.
"""

import asyncio
import random
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import astuple
from datetime import date, timedelta
from pathlib import Path

from history import TimedJobs

from demine.app.application import Application
from demine.app.methods import daily
from demine.app.player import Host
from demine.game.ranking import DAILY, Category
from demine.server import leaderboards, owner
from demine.server.guests import Browser, Browsers
from demine.storage.backfills import fill_standings
from demine.storage.entries import RECORD_FORMAT
from demine.storage.store import Store
from demine.storage.tallies import CATEGORY

GAMES, GUESTS = 100_000, 300
RECORD_BYTES = 1200
EXPERT, DAILY_EXPERT = (
    Category("30x16/99", "classic", "safe"),
    Category("30x16/99", "classic", "opening", DAILY),
)
FIRST_DAY = date(2024, 1, 1)


def fill(store: Store) -> int:
    """Gives the busy guest. A third of the others' games are daily ones, and a tenth of all are restored."""
    rng = random.Random(0)
    with store.database.writing() as file:
        busy, *others = (store.guests.admit(str(token)) for token in range(GUESTS + 1))
        file.execute("UPDATE profiles SET options = ?", ['{"knowsWhatIsSeen": true}'])
        for category in EXPERT, DAILY_EXPERT:
            file.execute(f"INSERT INTO categories ({CATEGORY}) VALUES (?, ?, ?, ?, ?)", astuple(category))
        for game in range(1, GAMES + 1):
            turn, place = divmod(game // 2, GUESTS)
            day = str(FIRST_DAY + timedelta(turn // 3)) if game % 2 and not turn % 3 else None
            who = game, game, others[place] if game % 2 else busy, 2 if day else 1, game * 600_000
            how = rng.choice(["won", "lost"]), rng.randrange(40_000, 200_000), rng.random() < 0.1, day
            file.execute(
                "INSERT INTO history (id, fingerprint, profile, category, ended, status, ms, restored, day, "
                "player, unranked) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'Guest', '')",
                [*who, *how],
            )
            file.execute("INSERT INTO records VALUES (?, ?, ?)", [game, RECORD_FORMAT, bytes(RECORD_BYTES)])
        fill_standings(file)
    return busy


async def timed(name: str, work: Callable[[], object]) -> None:
    async def whenever_free() -> None:
        while True:
            stretches.pause()
            await asyncio.sleep(0)

    stretches, start = TimedJobs(), time.process_time()
    watching = asyncio.create_task(whenever_free())
    if isinstance(answer := work(), Awaitable):
        await answer
    stretches.pause()
    watching.cancel()
    whole, longest = 1000 * (time.process_time() - start), 1000 * stretches.longest
    print(f"{name}: {whole:.1f} ms of CPU, and {longest:.1f} ms at a stretch")


async def main(folder: Path) -> None:
    with (
        closing(Store(folder)) as store,
        closing(Application(Host(store, TimedJobs(), print))) as application,
    ):
        busy = fill(store)
        browser = Browser(Browsers(application, "key", str), application.player(), None, "localhost")
        await timed("a category's leaderboard", lambda: leaderboards.places(browser, EXPERT))
        await timed("a daily board's", lambda: leaderboards.places(browser, DAILY_EXPERT, FIRST_DAY))
        await timed("a calendar", lambda: daily.calendar(application.player(busy + 1), FIRST_DAY))
        await timed("the table of guests", lambda: owner.guests(browser))
        await timed("removing the busy guest", lambda: owner.remove(browser, busy))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
