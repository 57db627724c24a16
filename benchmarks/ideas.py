"""What each idea in `deep` adds, on the same expert boards.

    .venv/bin/python benchmarks/ideas.py [GAMES]

The gains are too small for counting wins, so luck is taken out. A game scores the exact chance of its
endgame and, for each guess before that, the mean fitted value of its outcomes less that of the true one.
Those terms average to zero whatever the fit, so the mean score is the win rate, with far less noise.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from math import sqrt
from statistics import fmean, stdev

from rich.progress import track

import demine
from demine.lab.match import Match, game_seed
from demine.lab.result import Z_95
from demine.players.deep import ROUNDS, Deep
from demine.players.lookahead import Outcomes
from demine.players.strong import Strong
from demine.players.value_search import ValueSearch
from demine.solver.knowledge import NOWHERE

BOARD = demine.Board.parse("expert")
MATCH = Match("deep", BOARD, 3_000, demine.FirstClick.SAFE)
BATCH = 500
NAMES = (
    "strong",
    "a fitted leaf value and a larger endgame",
    "selective depth",
    "a wide search late in the game",
)


@cache
def players() -> list[Strong]:
    return [Strong(BOARD), Deep(BOARD, ROUNDS[:1], []), Deep(BOARD, ROUNDS, []), Deep(BOARD)]


def score(player: Strong, number: int) -> float:
    game, cell = MATCH.self_play(game_seed(MATCH.seed, number), 0), 0
    solver, knowledge, judge = game.solver, game.solver.knowledge, players()[-1]
    search = ValueSearch(solver, judge.features, judge.valuation, 1)
    total = 0.0
    while game.open(cell):
        odds = game.next_guess()
        if odds is None or player.exact.for_board(knowledge, odds) != NOWHERE:
            return total + (1 if odds is None else player.exact.win_chance)
        cell = player.guess(solver, odds)
        outcomes = Outcomes(solver, odds, cell, 1.0, knowledge.moment())
        while (outlook := outcomes.next()) is not None:
            total += (outcomes.chance - (outcomes.number - 1 == game.contents[cell])) * search.estimate(
                outlook
            )
    return total


def play(first: int) -> list[list[float]]:
    return [[score(player, number) for player in players()] for number in range(first, first + BATCH)]


def main(games: int) -> None:
    firsts = range(0, games, BATCH)
    with ProcessPoolExecutor() as pool:
        rows = [row for batch in track(pool.map(play, firsts), "Playing", len(firsts)) for row in batch]
    for place, name in enumerate(NAMES):
        gains = [100 * (row[place] - (row[place - 1] if place else 0)) for row in rows]
        print(f"{name}: {fmean(gains):+.3f} ± {Z_95 * stdev(gains) / sqrt(len(rows)):.3f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 60_000)
