"""CPU time and peak memory as inputs grow. Usage: python benchmarks/scaling.py [JOB...]

The first table has an expert board, and boards of 10 and 100 times its cells. The second has other inputs,
at their usual size and at 10 times it. A job that grows in step with its input has ratios of about 10.
Time includes child processes. Memory is what Python and NumPy allocate in this process, so it leaves out
Pillow's pixels and SQLite's cache.
"""

import gc
import os
import sys
import tempfile
import time
import tracemalloc
from itertools import pairwise
from pathlib import Path

from scaling_inputs import INPUTS, Job

import demine

# Square, since other programs' files hold at most 255 cells a side.
BOARDS = "30x16/99", "70x69/996", "219x219/9892"
SEED = 1
LEAST_RUNS, LEAST_SECONDS, MOST_SECONDS = 3, 0.2, 1.0


def won_game(layout: demine.Layout) -> tuple[demine.Game, list[int], demine.Position]:
    """Played by logic, and with luck where that fails. Also its clicks, and the position half-way."""
    game, clicks, halfway = demine.Game.from_layout(layout), [], None
    safe = [cell for cell in range(len(layout.grid)) if cell not in layout.mines]
    unopened, cells = set(safe), [layout.start]
    while True:
        for cell in cells:
            if opened := game.open(cell):
                clicks.append(cell)
                unopened.difference_update(opened)
        if halfway is None and len(unopened) < len(safe) / 2:
            halfway = game.position
        if game.is_over:
            return game, clicks, halfway
        cells = sorted(demine.analyze(game.position).safe) or [min(unopened)]


def jobs_on(board: demine.Board, folder: Path) -> dict[str, Job]:
    layout = demine.generate(board, seed=SEED).layout
    game, clicks, position = won_game(layout)
    for name in "game.evf", "game.rawvf", "game.json":
        demine.write(game, folder / name)
    demine.write(position, folder / "position.mine")
    replay = demine.read(folder / "game.evf")

    def play() -> None:
        again = demine.Game.from_layout(layout)
        for cell in clicks:
            again.open(cell)

    return {
        "play": play,
        "analyze": lambda: demine.analyze(position),
        "explain": lambda: demine.explain(position),
        "no-guess": lambda: demine.generate(board, seed=SEED, no_guess=True),
        "read-mine": lambda: demine.read(folder / "position.mine"),
        "read-evf": lambda: demine.read(folder / "game.evf"),
        "read-rawvf": lambda: demine.read(folder / "game.rawvf"),
        "read-json": lambda: demine.read(folder / "game.json"),
        "review": lambda: demine.review(replay),
        "statistics": lambda: demine.statistics(replay),
        "write-evf": lambda: demine.write(replay, folder / "out.evf"),
        "write-rawvf": lambda: demine.write(replay, folder / "out.rawvf"),
        "write-json": lambda: demine.write(replay, folder / "out.json"),
        "svg": lambda: demine.write(position, folder / "out.svg"),
        "png": lambda: demine.write(position, folder / "out.png"),
    }


def cpu_so_far() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def cpu_seconds(job: Job) -> float:
    """The least of several runs, since the first fills caches and the machine is noisy."""
    times: list[float] = []
    while sum(times) < (MOST_SECONDS if len(times) < LEAST_RUNS else LEAST_SECONDS):
        start = cpu_so_far()
        job()
        times.append(cpu_so_far() - start)
    return min(filter(None, times))


def peak_bytes(job: Job) -> int:
    gc.collect()
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def columns(values: list[float]) -> str:
    ratios = (f"{large / small:7.1f}" for small, large in pairwise(values))
    return "".join([*(f"{value:9.2f}" for value in values), *ratios])


def print_heading(sizes: int) -> None:
    heads = "".join(f"{10**size:8}x" for size in range(sizes)) + f"{'ratio':>7}" * (sizes - 1)
    print(f"\n{'':12}{'CPU time, ms':^{len(heads)}}{'Peak memory, MB':^{len(heads)}}\n{'':12}{heads}{heads}")


def print_row(name: str, jobs: list[Job]) -> None:
    # Or the garbage collector would charge each job for walking the others' inputs.
    gc.freeze()
    times = [1000 * cpu_seconds(job) for job in jobs]
    print(f"{name:12}{columns(times)}{columns([peak_bytes(job) / 1e6 for job in jobs])}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:

        def new_folder() -> Path:
            return Path(tempfile.mkdtemp(dir=scratch))

        on_boards = [*jobs_on(demine.Board.parse(BOARDS[0]), new_folder())]
        wanted = sys.argv[1:] or [*on_boards, *INPUTS]
        if unknown := set(wanted) - {*on_boards, *INPUTS}:
            sys.exit(f"no job is called {min(unknown)}; they are {', '.join([*on_boards, *INPUTS])}")
        if names := [name for name in wanted if name in on_boards]:
            print_heading(len(BOARDS))
            sizes = [jobs_on(demine.Board.parse(text), new_folder()) for text in BOARDS]
            for name in names:
                print_row(name, [jobs[name] for jobs in sizes])
        if names := [name for name in wanted if name in INPUTS]:
            print_heading(2)
            for name in names:
                print_row(name, [INPUTS[name](scale, new_folder()) for scale in (1, 10)])


if __name__ == "__main__":
    main()
