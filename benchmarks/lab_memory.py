"""The peak memory of `demine bench` as the games grow, on local workers and on a Dask cluster on loopback.

It needs the dask extra, which brings psutil. Give other counts of games as arguments.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from local_cluster import Cluster

BOARD = "4x4/2"
BOT = "def choose(position):\n    return position.numbers.index(None)\n"


def megabytes(pids: Sequence[int]) -> float:
    """Of these processes and all that they started."""
    total = 0
    for process in map(psutil.Process, pids):
        for each in process, *process.children(recursive=True):
            with suppress(psutil.Error):
                total += each.memory_info().rss
    return total / 1e6


def peaks(player: str, games: int, options: Sequence[str], others: Sequence[int]) -> str:
    command = [sys.executable, "-m", "demine", "bench", BOARD, "--player", player, "--games", str(games)]
    own = rest = 0.0
    with subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL) as bench:
        while bench.poll() is None:
            own, rest = max(own, megabytes([bench.pid])), max(rest, megabytes(others))
            time.sleep(0.1)
    if bench.returncode:
        sys.exit("the run failed")
    return f"{own:6.1f} MB" + (f", and {rest:6.1f} MB in the cluster" if others else "")


def main() -> None:
    counts = list(map(int, sys.argv[1:])) or [10_000, 100_000, 1_000_000]
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder)) as cluster:
        (bot := Path(folder, "bot.py")).write_text(BOT)
        pids = [cluster.scheduler.pid, cluster.add_worker().pid, cluster.add_worker().pid]
        places = {"local": (["--workers", "2"], []), "Dask": (["--scheduler", cluster.address], pids)}
        for place, (options, others) in places.items():
            for kind, player in {"safest": "safest", "a bot": f"{bot}:choose"}.items():
                for games in counts:
                    print(f"{place:6}{kind:7}{games:>10,} games: {peaks(player, games, options, others)}")


if __name__ == "__main__":
    main()
