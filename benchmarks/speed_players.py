"""What the mouse's path adds to a click and to a stored game, and how long a 3BV range takes. In CPU time."""

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from app_support import LocalHost, query

import demine
from demine.errors import InvalidBoardError

GAMES, POINTS_A_CLICK = 20, 18
"""A screen's 60 points a second, at a little over three clicks a second."""
STEPS = "ABCDEFGHIJKLMNOP"
RANGES = ("150-160", False), ("1-125", False), ("1-125", True), ("1-95", False), ("1-20", False)


def clicks() -> None:
    rng = random.Random(0)
    ordinary: dict[bool, list[float]] = {False: [], True: []}
    last: dict[bool, list[float]] = {False: [], True: []}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DEMINE_HOME"] = folder
        with LocalHost() as host:
            page = host.page()
            for number in range(GAMES):
                has_path, seed = bool(number % 2), number // 2
                game = demine.Game(demine.Board.parse("expert"), seed=seed, first_click="opening")
                page.ask("new", board="expert", seed=str(seed), first_click="opening")
                for cell in range(480):
                    if not (game.layout and cell in game.layout.mines) and game.open(cell):
                        way = ("gB" + "".join(rng.choices(STEPS, k=2)) for _ in range(POINTS_A_CLICK))
                        path, start = "".join(way) if has_path else "", time.process_time()
                        page.ask("open", cell, path=path)
                        (last if game.is_over else ordinary)[has_path].append(time.process_time() - start)
            sizes = query("SELECT avg(length(data)) FROM records GROUP BY id % 2 ORDER BY id % 2 DESC")
    for has_path, (size,) in enumerate(sizes):
        click, end = (1000 * median(times[bool(has_path)]) for times in (ordinary, last))
        kind = "with" if has_path else "without"
        print(f"{kind} a path: a click {click:.3f} ms, the last {end:.2f} ms, stored {size / 1000:.1f} KB")


def ranges() -> None:
    board = demine.Board.parse("expert")
    for bbbv, no_guess in RANGES:
        times = []
        try:
            for seed in range(10):
                start = time.process_time()
                demine.generate(board, seed=seed, bbbv=bbbv, no_guess=no_guess)
                times.append(1000 * (time.process_time() - start))
            outcome = f"the first in {times[0]:.1f} ms, then a median of {median(times[1:]):.1f} ms"
        except InvalidBoardError:
            outcome = f"refused in {1000 * (time.process_time() - start):.0f} ms"
        print(f"expert{', no guess' if no_guess else ''}, 3BV {bbbv}: {outcome}")


if __name__ == "__main__":
    clicks()
    ranges()
