"""What parts `equation` from the players that count exactly: one change at a time, each on top of the last.

Usage: equation_gap.py [GAMES]
"""

import sys
from random import Random

import demine
from demine.lab.result import BenchmarkResult
from demine.players.automaton import Automaton
from demine.players.classic import CLASSICS, ClassicPlayer
from demine.players.equation import Equation
from demine.players.referee import rng_for
from demine.players.safest import safest_cell
from demine.players.single_point import place_below
from demine.players.strategy import PLAYER_STEPS
from demine.solver.knowledge import Knowledge
from demine.solver.solver import Solver


class FromACorner(Equation):
    start = staticmethod(Automaton.start)


class ExactDeduction(FromACorner):
    def __init__(self, knowledge: Knowledge, rng: Random) -> None:
        super().__init__(knowledge, rng)
        self.solver = Solver(knowledge, PLAYER_STEPS)

    def deduce(self) -> bool:
        self.odds = self.solver.deduce()
        return self.odds is None or super().deduce()


class ExactRisks(ExactDeduction):
    def guess(self) -> int:
        risks, unknown = self.odds.by_cell(self.knowledge), self.unknown_cells()
        first = place_below(len(unknown), self.rng)
        return min(unknown[first:] + unknown[:first], key=lambda cell: round(risks[cell], 9))


class TiesToZeros(ExactDeduction):
    def guess(self) -> int:
        return safest_cell(self.solver, self.odds)


STEPS = {
    "equation": Equation,
    "starts in a corner": FromACorner,
    "deduces all that is certain": ExactDeduction,
    "guesses by exact risks": ExactRisks,
    "breaks ties towards zeros, as safest does": TiesToZeros,
}


def main(games: int) -> None:
    board, rule = demine.Board.parse("expert"), demine.FirstClick.SAFE
    CLASSICS.update(STEPS)
    for name in STEPS:
        player = ClassicPlayer(name)
        wins = sum(player.wins(board, rule, seed, rng_for(seed)) for seed in range(games))
        result = BenchmarkResult(games, wins, 0.0)
        print("{}: {:.1%} ({:.1%} to {:.1%})".format(name, result.win_rate, *result.interval), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
