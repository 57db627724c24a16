"""How many boards need no guess."""

import time
from dataclasses import dataclass

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.rng import Rng
from demine.dealing.plain import deal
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

    board: Board
    seed: int
    first_click: FirstClick

    def play(self, numbers: range) -> GuessFreeCount:
        started, start = time.monotonic(), first_cell(self.board, self.first_click)
        guess_free = undecided = 0
        for number in numbers:
            mines = deal(self.board, self.first_click, start, Rng(game_seed(self.seed, number)))
            game = SelfPlay(self.board.grid.neighbors, mines)
            if game.open(start):
                odds = game.next_guess()
                guess_free += odds is None
                undecided += odds is not None and not odds.exact
        return GuessFreeCount(len(numbers), guess_free, undecided, time.monotonic() - started)
