"""No-guess dealing beside Simon Tatham's Mines (Debian's sgt-puzzles), in CPU time.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/generate.py

Both sides are whole commands that deal the same number of boards and print them, so start-up counts against
each. Both choose their own start and make it an opening. Each of our boards is verified from scratch.
"""

import json
import os
import shutil
import subprocess
import sys
import time

import demine
from demine.board.build import COMPILED

# The board, how many to deal, how many times as fast we must be, and whether they must be uniform.
RACES = ("30x16/99", 1000, 2, True), ("30x16/170", 200, 3, False), ("100x100/2000", 60, 3, False)
BOARDS = 1000
EVIL_SECONDS = 1


def timed(*command: object) -> tuple[float, list[str]]:
    """A command's CPU seconds and its lines."""
    before = os.times()
    output = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, output.splitlines()


def race(peer: str, board: str, count: int, target: int, must_be_uniform: bool) -> bool:
    options = "--no-guess", "--count", count, "--seed", 0, "--json"
    ours, lines = timed(sys.executable, "-m", "demine", "generate", board, *options)
    theirs, their_lines = timed(peer, "--generate", count, board.replace("/", "n"))
    assert len(lines) == len(their_lines) == count
    uniform = sum(json.loads(line)["uniform"] for line in lines)
    print(
        f"{board}: {1000 * ours / count:.2f} ms a board against {1000 * theirs / count:.1f} ms, "
        f"{theirs / ours:.1f} times as fast (target {target}); {uniform:,} of {count:,} uniform",
        flush=True,
    )
    return theirs >= target * ours and (uniform == count or not must_be_uniform)


def is_won_by_logic(deal: demine.Deal) -> bool:
    """Replayed through the public solver, which sees only the position."""
    game = demine.Game.from_layout(deal.layout)
    game.open(deal.start)
    while not game.is_over and (safe := demine.analyze(game.position).safe):
        for cell in safe:
            game.open(cell)
    return game.status == "won"


def deal_many(text: str, difficulty: str | None) -> tuple[int, float]:
    """The failures, and the slowest deal's seconds."""
    board, failures, seconds = demine.Board.parse(text), 0, []
    for seed in range(BOARDS):
        began = time.process_time()
        try:
            deal = demine.generate(board, seed=seed, no_guess=True, difficulty=difficulty)
        except demine.DemineError:
            deal = None
        seconds.append(time.process_time() - began)
        failures += deal is None or not is_won_by_logic(deal)
    print(
        f"{text}, {difficulty or 'any difficulty'}: {failures} failures in {BOARDS:,}; "
        f"mean {1000 * sum(seconds) / BOARDS:.2f} ms, slowest {1000 * max(seconds):.0f} ms",
        flush=True,
    )
    return failures, max(seconds)


def main() -> int:
    print("compiled" if COMPILED else "uncompiled")
    peer = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")
    if peer is None:
        print("sgt-mines is not installed, so there is no race")
    met = [race(peer, *entry) for entry in RACES] if peer else [False]
    met += [deal_many(board, None)[0] == 0 for board in ("30x16/99", "30x16/170")]
    failures, slowest = deal_many("30x16/99", "evil")
    return int(not all(met) or failures > 0 or slowest >= EVIL_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
