"""The 3BV of uniform boards, against reference figures.

Those for 16x16/40 are from a published count of 10^12 boards, and expert's tails from one of 10^9. The rest
are from a separate count of 500,000 boards each.

python3 run.py compile     sets up .venv
.venv/bin/python benchmarks/mean_bbbv.py [BOARDS]
"""

import sys
from math import sqrt
from statistics import fmean, stdev

import demine
from demine.board.bbbv import bbbv
from demine.board.rng import Rng
from demine.dealing.plain import deal

REFERENCE_BOARDS = 500_000
MEANS_AND_DEVIATIONS = {
    "8x8/10": (17.20, 5.48),
    "9x9/10": (15.60, 5.13),
    "16x16/40": (64.922, 11.696),
    "30x16/99": (173.55, 19.44),
}
EXPERT_BELOW_120, EXPERT_ABOVE_230 = 0.001402, 0.002743
MOST_STANDARD_ERRORS = 4


def sample(board: demine.Board, count: int) -> list[int]:
    deals = (deal(board, demine.FirstClick.ANY, 0, Rng(seed)) for seed in range(count))
    return [bbbv(demine.Layout(board.grid, mines)) for mines in deals]


def main(count: int) -> int:
    gaps = []
    for name, (mean, deviation) in MEANS_AND_DEVIATIONS.items():
        values = sample(demine.Board.parse(name), count)
        gaps.append((fmean(values) - mean) / (deviation * sqrt(1 / count + 1 / REFERENCE_BOARDS)))
        print(
            f"{name:>8}: mean {fmean(values):.2f}, deviation {stdev(values):.2f} over {count:,} boards "
            f"(reference {mean} and {deviation}; {gaps[-1]:+.1f} standard errors)",
            flush=True,
        )
    for name, share, reference in (
        ("below 120", fmean(value < 120 for value in values), EXPERT_BELOW_120),
        ("above 230", fmean(value > 230 for value in values), EXPERT_ABOVE_230),
    ):
        gaps.append((share - reference) / sqrt(reference / count))
        print(f"  expert: {share:.3%} {name} (reference {reference:.4%}; {gaps[-1]:+.1f} standard errors)")
    return int(max(map(abs, gaps)) > MOST_STANDARD_ERRORS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else REFERENCE_BOARDS))
