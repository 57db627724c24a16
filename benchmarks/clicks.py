"""How long the fewest clicks take on the reference expert boards, and on random boards of other kinds.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/clicks.py [BOARD ...]
"""

import json
import random
import sys
import time
from pathlib import Path
from statistics import mean, median

import demine
from demine.board.build import COMPILED
from demine.formats import read_all

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "positions" / "clicks.jsonl"
TARGET_SECONDS = 0.5
# Each with how many layouts are tried.
BOARDS = {
    "16x16/40": 100,
    "30x16/99": 200,
    "hex:30x16/99": 10,
    "triangle:30x16/80": 3,
    "torus:30x16/99": 3,
    "100x100/2000": 1,
    "1000x1000/200000": 1,
}


def measure(name: str, layouts: list[demine.Layout]) -> tuple[list[demine.FewestClicks], float]:
    answers, times, gains = [], [], []
    for layout in layouts:
        began = time.process_time()
        answers.append(found := demine.fewest_clicks(layout))
        times.append(time.process_time() - began)
        game = demine.Game.from_layout(layout)
        if not all(getattr(game, kind)(cell) for kind, cell in found.moves) or game.status != "won":
            sys.exit(f"the moves do not clear a layout of {name}")
        if zini := demine.statistics(layout).eight_way_zini:
            gains.append(zini - found.clicks)
    print(
        f"{name:>18}: {sum(each.proven for each in answers)} of {len(answers)} proven, "
        f"median {median(times):.3f} s, at most {max(times):.3f} s, "
        f"{mean(each.clicks for each in answers):,.1f} clicks"
        + (f", {mean(gains):.1f} below 8-way ZiNi" if gains else ""),
        flush=True,
    )
    return answers, median(times)


def main() -> int:
    print(f"CPU time, {'compiled' if COMPILED else 'uncompiled'}; the reference target is {TARGET_SECONDS} s")
    missed = False
    if not sys.argv[1:]:
        entries = [json.loads(line) for line in REFERENCE.read_text().splitlines()]
        answers, seconds = measure("reference", [read_all(each["board"].encode(), "")[0] for each in entries])
        equal = sum(a.proven and a.clicks == each["clicks"] for a, each in zip(answers, entries, strict=True))
        print(f"{'':>18}  {equal} equal the published minimum")
        missed = equal < len(entries) or seconds > TARGET_SECONDS
    for name in sys.argv[1:] or BOARDS:
        board, seeds = demine.Board.parse(name), range(BOARDS.get(name, 1))
        cells = range(len(board.grid))
        measure(name, [demine.Layout(board.grid, random.Random(n).sample(cells, board.mines)) for n in seeds])
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
