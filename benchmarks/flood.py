"""How long one click takes to flood the largest board, and in how much memory. Each run is a new process.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/flood.py
"""

import ctypes
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import demine
from demine.board.build import COMPILED
from demine.board.shapes import SHAPES
from demine.board.shapes.lattice import MAX_CELLS

SHAPES_FLOODED = [name for name, shape in SHAPES.items() if shape.most_spots == MAX_CELLS]
BOARD = "1000x1000/1000"
RUNS = 5
TARGET_SECONDS, TARGET_MEGABYTES = 1, 300


def peak_bytes() -> int:
    if sys.platform == "win32":
        # PROCESS_MEMORY_COUNTERS: two 32-bit fields, then the peak working set and seven more sizes.
        counters = (ctypes.c_size_t * 10)()
        ctypes.windll.psapi.GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        return counters[8 // ctypes.sizeof(ctypes.c_size_t)]
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def flood(shape: str) -> tuple[float, float, int]:
    """The seconds to build the grid, deal and flood; the whole process's megabytes; the cells opened."""
    began = time.perf_counter()
    board = demine.Board.parse(f"{shape}:{BOARD}")
    opened = demine.Game(board, seed=1, first_click="opening").open(board.grid.cell(500, 500))
    return time.perf_counter() - began, peak_bytes() / 1e6, len(opened)


def main() -> int:
    build = "compiled" if COMPILED else "uncompiled"
    print(f"{BOARD}, {build}; the target is under {TARGET_SECONDS} s and {TARGET_MEGABYTES} MB")
    missed = False
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as fresh:
        for shape in SHAPES_FLOODED:
            seconds, megabytes, opened = zip(*fresh.map(flood, [shape] * RUNS), strict=True)
            print(
                f"{shape:>11}: {min(opened):,} cells in a median of {median(seconds):.2f} s "
                f"(slowest of {RUNS} {max(seconds):.2f} s), at most {max(megabytes):.0f} MB",
                flush=True,
            )
            missed |= median(seconds) >= TARGET_SECONDS or max(megabytes) >= TARGET_MEGABYTES
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
