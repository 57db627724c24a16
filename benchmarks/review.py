"""How long it takes to read and review each replay in a folder, and simulated games on larger boards.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/review.py [FOLDER]     by default ../shared/replays
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import demine
from demine.board.build import COMPILED
from demine.formats.registry import format_named_by
from demine.game.record import Move, MoveKind, Record

RUNS = 3
TARGET_SECONDS = 1
EXPERT_CELLS = 480
SIMULATED = "30x16/99", "hex:60x36/400", "200x200/6500"


def timed(load: Callable[[], object]) -> tuple[float, float, demine.Review]:
    """The median CPU seconds to read and to review."""
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        replay = load()
        read = time.process_time()
        review = demine.review(replay)
        times.append((read - began, time.process_time() - read))
    reading, reviewing = zip(*times, strict=True)
    return median(reading), median(reviewing), review


def clairvoyant_game(name: str) -> demine.Replay:
    """Opens the safe cells in a scattered order, so that a great many moves are needless guesses."""
    board = demine.Board.parse(name)
    game = demine.Game(board, seed=1)
    cells = sorted(range(len(board.grid)), key=lambda cell: cell * 7919 % len(board.grid))
    opened = [cell for cell in cells if not (game.layout and cell in game.layout.mines) and game.open(cell)]
    moves = tuple(Move(300 * place, MoveKind.OPEN, cell) for place, cell in enumerate(opened))
    return demine.Replay.of(Record(board, "classic", demine.FirstClick.SAFE, 1, game.layout, moves=moves))


def show(name: str, reading: float, reviewing: float, review: demine.Review) -> None:
    guesses = sum(move.grade != "safe" for move in review.moves)
    print(
        f"{name:>28} {review.board!s:>13}: read in {reading:.3f} s, reviewed in {reviewing:.3f} s "
        f"({len(review.moves):,} moves, {guesses:,} of them unproven)",
        flush=True,
    )


def main() -> int:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[2] / "shared" / "replays"
    build = "compiled" if COMPILED else "uncompiled"
    print(f"CPU time, {build}; the target is under {TARGET_SECONDS} s for a real replay up to expert")
    missed = False
    for path in sorted(folder.glob("*")):
        if path.suffix not in (".json", ".md") and format_named_by(path.name):
            reading, reviewing, review = timed(partial(demine.read, path))
            show(path.name, reading, reviewing, review)
            missed |= len(review.board.grid) <= EXPERT_CELLS and reading + reviewing >= TARGET_SECONDS
    for name in SIMULATED:
        replay = clairvoyant_game(name)
        show("scattered clicks", *timed(lambda replay=replay: replay))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
