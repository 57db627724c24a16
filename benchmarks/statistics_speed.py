"""How long the statistics of a whole game take, and a folder of 1,000 replays.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/statistics_speed.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import demine
from demine.game.record import Move, MoveKind, Record
from demine.lab.pool import core_count

RUNS = {"expert": 200, "100x100/2000": 5, "1000x1000/50000": 1, "1000x1000/200000": 1}
FILES = 1000
TARGET_EXPERT_MS = 10


def won_game(board: demine.Board, seed: int) -> demine.Replay:
    """Every safe cell that is still covered is opened in turn, four a second."""
    game = demine.Game(board, seed=seed)
    game.open(0)
    assert game.layout is not None
    cells = [
        0,
        *(cell for cell in range(len(board.grid)) if cell not in game.layout.mines and game.open(cell)),
    ]
    moves = tuple(Move(250 * place, MoveKind.OPEN, cell) for place, cell in enumerate(cells))
    return demine.Replay.of(Record(board, "classic", demine.FirstClick.SAFE, None, game.layout, moves=moves))


def milliseconds(replay: demine.Replay) -> float:
    began = time.process_time()
    assert demine.statistics(replay).won
    return 1000 * (time.process_time() - began)


def folder_seconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(FILES):
            demine.write(won_game(demine.Board.parse("expert"), seed), Path(folder, f"{seed}.evf"))
        began = time.perf_counter()
        command = [sys.executable, "-m", "demine", "inspect", "--json", folder]
        assert len(subprocess.check_output(command).splitlines()) == FILES
        return time.perf_counter() - began


def main() -> int:
    taken = {}
    for name, runs in RUNS.items():
        replays = [won_game(demine.Board.parse(name), seed) for seed in range(runs)]
        taken[name] = median(map(milliseconds, replays))
        clicks = median(len(replay.record.moves) for replay in replays)
        print(f"{name:>16}: {taken[name]:,.1f} ms of CPU for a game of {clicks:,.0f} clicks", flush=True)
    print(f"demine inspect on {FILES:,} expert replays: {folder_seconds():.1f} s on {core_count()} cores")
    return int(taken["expert"] >= TARGET_EXPERT_MS)


if __name__ == "__main__":
    sys.exit(main())
