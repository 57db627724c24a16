"""Chooses the mine counts of the levels, src/demine/board/levels.json, for the shapes that have none yet.

    .venv/bin/python tools/calibrate_levels.py

A level gets the count at which `safest` wins most nearly as often as on the square level of that name.
benchmarks/levels.py measures the result on other games.
Best times are kept by size and mines, so a level that has been released must not change.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from rich.progress import track

import demine
from demine.board.levels import LEVELS, MINES_FILE
from demine.board.shapes import SHAPES, kinds

SEED = 1_000
# A rough search first, then a walk of single mines.
ROUGH_GAMES, GAMES = 200, 2_000
SQUARE_GAMES = 40_000


@cache
def win_rate(board: str, games: int) -> float:
    return demine.benchmark(
        demine.player("safest"), demine.Board.parse(board), games=games, seed=SEED
    ).win_rate


def mines_for(grid: str, target: float) -> int:
    # From below, since crowded boards of some shapes are slow to count.
    mines = 1
    while win_rate(f"{grid}/{mines}", ROUGH_GAMES) > target:
        mines += 1 + mines // 8

    def excess(count: int) -> float:
        return win_rate(f"{grid}/{count}", GAMES) - target

    mines -= mines // 16
    step = 1 if excess(mines) > 0 else -1
    while mines + step and excess(mines + step) * step > 0:
        mines += step
    return min(mines, mines + step or 1, key=lambda count: abs(excess(count)))


def calibrated(kind: str, targets: list[float]) -> list[int]:
    sizes = SHAPES[kind.partition("+")[0]].level_sizes
    return [mines_for(f"{kind}:{size}", target) for size, target in zip(sizes, targets, strict=True)]


def main() -> None:
    mines = json.loads(MINES_FILE.read_text("utf-8"))
    missing = [kind for kind in kinds() if kind not in mines]
    if not missing:
        return
    targets = [win_rate(level, SQUARE_GAMES) for level in LEVELS]
    with ProcessPoolExecutor() as pool:
        found = pool.map(calibrated, missing, [targets] * len(missing))
        for kind, counts in zip(missing, track(found, "Playing", len(missing)), strict=True):
            mines[kind] = counts
            lines = ",\n".join(f"  {json.dumps(name)}: {mines[name]}" for name in kinds() if name in mines)
            MINES_FILE.write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
