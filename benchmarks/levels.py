"""How often `safest` wins each level of each shape, beside the squares. Prints a table for the docs.

    .venv/bin/python benchmarks/levels.py [GAMES] [SHAPE[+NEIGHBOURHOOD]...]

The games are not those by which tools/calibrate_levels.py chose the mine counts.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import demine
from demine.board.levels import LEVELS
from demine.board.shapes import DEFAULT_SHAPE, kinds

GAMES = 2_000


def row(kind: str, games: int) -> str:
    cells = []
    for level in LEVELS:
        board = demine.Board.parse(f"{kind}:{level}")
        result = demine.benchmark(demine.player("safest"), board, games=games, seed=0)
        cells.append(f"{board.mines} in {len(board.grid)}: {result.win_rate:.1%}")
    return f"| `{kind}` | {' | '.join(cells)} |"


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    wanted = list(dict.fromkeys([DEFAULT_SHAPE, *(sys.argv[2:] or kinds())]))
    print(f"Mines, cells and wins in {games:,} games: ±{98 / games**0.5:.1f} points at most, at 95%.\n")
    print(f"| Shape | {' | '.join(map(str.title, LEVELS))} |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(row, wanted, [games] * len(wanted)):
            print(line, flush=True)


if __name__ == "__main__":
    main()
