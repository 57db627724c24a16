"""Exact counting beside ms-toollib, and the players' cost. Needs `pip install ms-toollib` and ../shared.

    .venv/bin/python benchmarks/solver.py

Times are CPU times. Y is the median time of ms-toollib's probabilities over the expert positions.
"""

import json
import random
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import ms_toollib

import demine

POSITIONS = Path(__file__).resolve().parents[2] / "shared" / "positions"
PEER_COVERED = 10


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return median(times)


def read(name: str) -> list[demine.Position]:
    lines = (POSITIONS / f"{name}.jsonl").read_text().splitlines()
    return [demine.Position.parse(json.loads(line)["position"]) for line in lines]


def ours(position: demine.Position, repeats: int = 3) -> float:
    board, numbers = position.board, list(position.numbers)
    return cpu_seconds(lambda: demine.analyze(demine.Position(board, numbers)), repeats)


def peer(position: demine.Position) -> float:
    width = position.board.grid.width
    cells = [PEER_COVERED if number is None else number for number in position.numbers]
    view = [cells[start : start + width] for start in range(0, len(cells), width)]
    return cpu_seconds(lambda: ms_toollib.cal_probability_onboard(view, position.board.mines), 3)


def dealt_around(board: demine.Board, shown: list[int]) -> demine.Position:
    """Random mines that avoid some cells, and the position in which those cells are open."""
    mines = set(random.Random(0).sample(sorted(set(range(len(board.grid))) - set(shown)), board.mines))
    numbers = [None] * len(board.grid)
    for cell in shown:
        numbers[cell] = len(mines.intersection(board.grid.neighbors[cell]))
    return demine.Position(board, numbers)


def lattice(side: int) -> demine.Position:
    board = demine.Board.parse(f"{side}x{side}/{side * side // 5}")
    return dealt_around(board, [x + side * y for x in range(1, side, 2) for y in range(1, side, 2)])


def scattered() -> demine.Position:
    board = demine.Board.parse("1000x1000/150000")
    return dealt_around(board, random.Random(1).sample(range(len(board.grid)), 300_000))


def mid_game() -> demine.Position:
    """Lucky clicks all over the board, with their openings, until half of it is open."""
    game = demine.Game(demine.Board.parse("1000x1000/150000"), seed=0)
    rng, opened = random.Random(0), len(game.open(0))
    while opened < 500_000:
        cell = rng.randrange(1_000_000)
        opened += 0 if cell in game.layout.mines else len(game.open(cell))
    return game.position


def measure_alone(position: demine.Position) -> str:
    started = time.process_time()
    analysis = demine.analyze(position)
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    kind = "exact" if analysis.exact else "estimated"
    return (
        f"{seconds:.2f} s, {peak:.0f} MB, {kind}, {len(analysis.safe) + len(analysis.mines):,} cells proven"
    )


def main() -> None:
    pairs = [(ours(position), peer(position)) for position in read("expert")]
    mine, y = (median(times) for times in zip(*pairs, strict=True))
    print(f"Y = {1000 * y:.3f} ms")
    print(f"Expert positions: {1e6 * mine:.1f} us, {y / mine:.1f} times as fast (target 15)")
    pairs = [(ours(each), peer(each)) for each in read("large") if len(each.board.grid) == 10_000]
    mine, theirs = (median(times) for times in zip(*pairs, strict=True))
    print(f"100x100 positions: {1000 * mine:.2f} ms, {theirs / mine:.0f} times as fast (target 100)")
    print(f"Slowest lattice: {max(map(ours, read('lattices'))) / y:.1f} Y (target 100)")
    for name, games, target in ("safest", 20_000, 0.5), ("strong", 5_000, 2), ("deep", 1_000, 40):
        cost = demine.benchmark(
            demine.player(name), demine.Board.parse("expert"), games=games
        ).cpu_ms_per_game
        print(f"{name}: {cost:.2f} ms a game, {cost / (1000 * y):.2f} Y (target {target})")
    hard = {"21x21 lattice": lambda: lattice(21), "41x41 lattice": lambda: lattice(41)}
    hard |= {"1000x1000 in mid-game": mid_game, "1000x1000 with scattered clues": scattered}
    for name, make in hard.items():
        # A process of its own, started before the position is made, so that the peak memory is this job's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(int).result()
            print(f"{name}: {pool.submit(measure_alone, make()).result()}")


if __name__ == "__main__":
    main()
