"""How long the history takes to list and to chart once it holds 100,000 games of one category."""

import os
import random
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from app_support import LocalHost

from demine.game.ranking import Category, Entry
from demine.storage.entries import StoredGame

GAMES = 100_000
EXPERT = Category("30x16/99", "classic", "safe")
CALLS = {
    "a page of the list": ("history.scores", {"before": GAMES // 2}),
    "charts of the last 1,000": ("history.progress", {"latest": 1000}),
    "charts of all": ("history.progress", {}),
}


def main() -> None:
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


if __name__ == "__main__":
    main()
