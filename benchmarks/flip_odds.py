"""How long the odds of Fortune Cards take, on dealt boards and on the slowest clues that a search finds.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/flip_odds.py [BOARDS A LEVEL]
"""

import sys
import time
from statistics import median

from demine.board.rng import Rng
from demine.errors import ImpossiblePositionError
from demine.relatives.flip.cards import CARDS, clues_of, deal
from demine.relatives.flip.levels import LEVELS
from demine.relatives.flip.odds import odds_of

TARGET_MS = 200
CLIMBED, SWAPS = 3, 60


def milliseconds(cards: list[int]) -> float:
    """With nothing turned and the level unknown, which leave the most boards."""
    start = time.process_time()
    try:
        odds_of(clues_of(cards), [None] * CARDS, None)
    except ImpossiblePositionError:
        return 0
    return 1000 * (time.process_time() - start)


def climb(cards: list[int], rng: Rng) -> tuple[float, list[int]]:
    """Swap cards for as long as that makes the odds slower."""
    worst = milliseconds(cards), cards
    for _ in range(SWAPS):
        swapped, one, other = list(worst[1]), rng.below(CARDS), rng.below(CARDS)
        swapped[one], swapped[other] = swapped[other], swapped[one]
        worst = max(worst, (milliseconds(swapped), swapped))
    return min(milliseconds(worst[1]) for _ in range(3)), worst[1]


def main(count: int) -> int:
    rng = Rng(0)
    timed = []
    for level in LEVELS:
        boards = [deal(level, rng) for _ in range(count)]
        times = [milliseconds(cards) for cards in boards]
        timed += zip(times, boards, strict=True)
        print(f"level {level}: median {median(times):.1f} ms, slowest {max(times):.1f} ms", flush=True)
    slowest, cards = max(climb(cards, rng) for _, cards in sorted(timed)[-CLIMBED:])
    boards_left = odds_of(clues_of(cards), [None] * CARDS, None).boards
    print(f"searched: {slowest:.1f} ms for the {boards_left:,} boards like {''.join(map(str, cards))}")
    return int(slowest > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100))
