"""How many boards need no guess."""

import time
from dataclasses import dataclass

from demine.game.conditions import Conditions
from demine.lab.match import game_seed
from demine.players.first_cell import first_cell
from demine.players.self_play import SelfPlay


@dataclass(frozen=True)
class GuessFreeCount:
    """`undecided` boards were too tangled to count exactly, and are not among the `guess_free`."""

    games: int = 0
    guess_free: int = 0
    undecided: int = 0
    seconds: float = 0.0

    def __add__(self, other: "GuessFreeCount") -> "GuessFreeCount":
        return GuessFreeCount(**{name: value + getattr(other, name) for name, value in vars(self).items()})


@dataclass(frozen=True)
class GuessFreeCounter:
    """Plays a match's boards from `first_cell`, opening only cells that every fitting layout leaves safe."""

    conditions: Conditions
    seed: int

    def play(self, numbers: range) -> GuessFreeCount:
        board = self.conditions.board
        started, start = time.monotonic(), first_cell(board, self.conditions.first_click)
        guess_free = undecided = 0
        for number in numbers:
            game = SelfPlay(board.grid.neighbors, self.conditions.mines(game_seed(self.seed, number), start))
            if game.open(start):
                odds = game.next_guess()
                guess_free += odds is None
                undecided += odds is not None and not odds.exact
        return GuessFreeCount(len(numbers), guess_free, undecided, time.monotonic() - started)
