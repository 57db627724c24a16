"""What the best guess loses against perfect play, and how long `solve` and a hint take to find it.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/guesses.py [--site FOLDER]     after python3 run.py site FOLDER, to time its hints

The search was tuned on the file's even lines, counted from 0, so the odd ones are the fair test.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from rich.progress import track

import demine
from demine.board.build import COMPILED
from demine.coach.hints import hint
from demine.players.solution import solution_of

ROOT = Path(__file__).resolve().parents[1]
MOST_POINTS, MOST_SECONDS, MOST_HINT_SECONDS = 0.15, 2, 1
GAMES = {"beginner": 30, "intermediate": 15, "expert": 15, "hex:20x16/70": 5, "60x36/450": 2}
MOVERS: dict[str, Callable[[demine.Position], int | None]] = {
    "strong": demine.player("strong"),
    "hint": lambda position: hint(position).move,
    "solve": lambda position: solution_of(position).move,
}
# Pyodide's own process_time is the time on the clock.
TIMING_ON_THE_SITE = """
import json, demine
from demine.coach.hints import hint
from js import process

def seconds(text):
    position, began = demine.Position.parse(text), process.cpuUsage()
    return hint(position).move, process.cpuUsage(began).user / 1e6

json.dumps([seconds(text) for text in {texts!r}])
"""


def losses(file: Path, name: str) -> Iterator[tuple[int, float, float]]:
    """For each line, its number, the points lost and the CPU seconds."""
    for line, text in enumerate(track(file.read_text().splitlines(), name, transient=True)):
        entry = json.loads(text)
        wins, layouts = entry["wins"], entry["layouts"]
        # Two lines repeat a position with more wins than it has layouts.
        if max(wins.values()) <= layouts:
            began = time.process_time()
            move = MOVERS[name](demine.Position.parse(entry["position"]))
            yield line, 100 * (max(wins.values()) - wins[str(move)]) / layouts, time.process_time() - began


def forced_guesses() -> Iterator[demine.Position]:
    """From games that never die, so that there are endgames too."""
    for board, games in GAMES.items():
        for seed in range(games):
            game = demine.Game(demine.Board.parse(board), seed=seed, first_click="safe")
            game.open(0)
            while not game.is_over:
                assert game.layout is not None
                analysis = demine.analyze(position := game.position)
                if not analysis.safe:
                    yield position
                risks = enumerate(analysis.probabilities)
                clear = [(risk, cell) for cell, risk in risks if risk and cell not in game.layout.mines]
                for cell in analysis.safe or [min(clear)[1]]:
                    game.open(cell)


def timed_hint(position: demine.Position) -> tuple[int | None, float]:
    began = time.process_time()
    return hint(position).move, time.process_time() - began


def hints_on_the_site(site: Path, positions: list[demine.Position]) -> list[tuple[int | None, float]]:
    script, pyodide = ROOT / "tests/site/under_pyodide.mjs", ROOT / "build/site/node_modules/pyodide"
    with TemporaryDirectory() as folder:
        code = Path(folder, "timing.py")
        code.write_text(TIMING_ON_THE_SITE.format(texts=list(map(str, positions))))
        done = subprocess.run(
            ["node", script, pyodide, site, ROOT / "tests", code], stdout=subprocess.PIPE, check=True
        )
    return [(move, seconds) for move, seconds in json.loads(done.stdout)]


def show_hints(where: str, hints: list[tuple[int | None, float]]) -> float:
    times = sorted(1000 * seconds for _, seconds in hints)
    print(f"{len(times)} hints {where}: median {median(times):.1f} ms, longest {times[-1]:.0f} ms")
    return times[-1] / 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--file", type=Path, default=ROOT.parent / "shared" / "positions" / "guesses.jsonl")
    parser.add_argument("--site", type=Path)
    parser.add_argument("--only-hints", action="store_true", help="Leave out the file, which takes minutes")
    options = parser.parse_args()
    print(f"CPU time, {'compiled' if COMPILED else 'uncompiled'}")
    missed = False
    for name in () if options.only_hints else MOVERS:
        lines, points, seconds = zip(*losses(options.file, name), strict=True)
        even, odd = (
            mean(lost for line, lost in zip(lines, points, strict=True) if line % 2 == half)
            for half in (0, 1)
        )
        print(
            f"{name:>6} loses {mean(points):.3f} points (even lines {even:.3f}, odd {odd:.3f}, worst "
            f"{max(points):.2f}) in {mean(seconds):.3f} s a position (longest {max(seconds):.2f})",
            flush=True,
        )
        missed |= name == "solve" and (max(odd, mean(points)) > MOST_POINTS or mean(seconds) > MOST_SECONDS)
    positions = list(forced_guesses())
    show_hints("here", here := list(map(timed_hint, positions)))
    if options.site:
        longest = show_hints("under Pyodide", there := hints_on_the_site(options.site, positions))
        differing = sum(one != other for (one, _), (other, _) in zip(here, there, strict=True))
        print(f"{differing} of their moves differ")
        missed |= longest > MOST_HINT_SECONDS or differing > 0
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
