"""The CPU time from a key to the finished frame in the terminal game, on a small board and a huge one.

.venv/bin/python benchmarks/terminal.py
"""

import asyncio
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from app_support import settings
from terminal_support import playing

REPEATS = 30
MOVES = {"nothing": ("z", "z"), "cursor": ("l", "h"), "flag": ("f", "f"), "99 rows": ("99j", "99k")}


async def measure(board: str, size: tuple[int, int]) -> None:
    async with playing(settings(board, seed=1), size) as player:
        await player.press("space", "0")
        figures = []
        for name, keys in MOVES.items():
            times = []
            for key in keys * REPEATS:
                began = process_time()
                await player.press(*key)
                times.append(process_time() - began)
            figures.append(f"{name} {1000 * median(times):.1f} ms")
        print(f"{board} at {size[0]}x{size[1]}: {', '.join(figures)}")


if __name__ == "__main__":
    for board, size in ("expert", (80, 24)), ("1000x1000/200000", (80, 24)), ("1000x1000/200000", (200, 60)):
        with TemporaryDirectory() as home:
            os.environ["DEMINE_HOME"] = home
            asyncio.run(measure(board, size))
