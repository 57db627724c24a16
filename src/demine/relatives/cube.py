"""Scaffold, after Cube: a blind climb through a lattice, for a wager."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Literal, Self, TypedDict

from demine.board.checks import plural
from demine.board.rng import Rng
from demine.errors import RefusedMoveError
from demine.relatives.relative import Outcome, Relative, Score
from demine.relatives.walk import Step, Walk, lay_mines

LATTICE, START, GOAL = "block+edges:3x3x3", 0, 26
MINES = 5
PURSE, FIRST_BET = 500, 100
BANK = 1_000_000_000
"""A purse this large ends the game. A known seed would otherwise double it past what the page can count."""


@dataclass(frozen=True)
class Options:
    pass


@dataclass(frozen=True)
class Bet:
    """Sets the stake of a round that has not begun, or begins the next round with it."""

    amount: int
    kind: Literal["bet"] = "bet"


@dataclass(frozen=True)
class Retire:
    kind: Literal["retire"] = "retire"


Move = Step | Bet | Retire
Phase = Literal["betting", "climbing", "won", "lost"]


class ScaffoldView(TypedDict):
    phase: Phase
    round: int
    purse: int
    bet: int
    trail: list[int]
    chance: float | None
    """Of reaching the goal by the best way on, until the round is over."""
    mines: list[int]
    """Empty until the round is over."""


@dataclass
class Scaffold(Relative[Options, Move]):
    options: Options
    seed: int
    walk: Walk
    purse: int = PURSE
    bet: int = FIRST_BET
    rounds: int = 0
    """How many have been finished."""
    wins: int = 0
    has_retired: bool = False

    @classmethod
    def start(cls, options: Options, seed: int) -> Self:
        return cls(options, seed, _lattice(seed, 0))

    @property
    def phase(self) -> Phase:
        if self.walk.is_on_mine:
            return "lost"
        if self.walk.at == GOAL:
            return "won"
        return "climbing" if self.walk.steps else "betting"

    @property
    def chance(self) -> Fraction:
        """Of reaching the goal by the best way on. Steps back are free, and all other nodes are alike."""
        walk = self.walk
        known = set(walk.trail)
        unknown = GOAL - len(known)
        to_cross = min(len(walk.route(node, [GOAL], avoid=()) or ()) for node in known) - 2
        return Fraction(comb(unknown - to_cross, MINES), comb(unknown, MINES))

    def play(self, move: Move, ms: int) -> None:
        if isinstance(move, Step):
            self._climb(move)
        elif self.phase == "climbing":
            raise RefusedMoveError("finish this round first")
        elif isinstance(move, Bet):
            self._stake(move.amount)
        elif self.rounds:
            self.has_retired = True
        else:
            raise RefusedMoveError("play a round before you retire")

    def _stake(self, amount: int) -> None:
        if not 0 <= amount <= self.purse:
            raise RefusedMoveError(f"a bet is from $0 to ${self.purse:,}")
        if self.phase != "betting":
            self.walk = _lattice(self.seed, self.rounds)
        self.bet = amount

    def _climb(self, step: Step) -> None:
        if self.phase in ("won", "lost"):
            raise RefusedMoveError("this round is over")
        self.walk.step(step)
        if self.walk.is_on_mine:
            self.rounds, self.purse = self.rounds + 1, self.purse - self.bet
        elif self.walk.at == GOAL:
            self.rounds, self.wins, self.purse = self.rounds + 1, self.wins + 1, self.purse + self.bet

    def view(self) -> ScaffoldView:
        is_over = self.phase in ("won", "lost")
        return {
            "phase": self.phase,
            "round": self.rounds + (not is_over),
            "purse": self.purse,
            "bet": self.bet,
            "trail": self.walk.trail[:],
            "chance": None if is_over else float(self.chance),
            "mines": self.walk.mines[:] if is_over or self.has_retired else [],
        }

    @property
    def outcome(self) -> Outcome | None:
        tally = f"Won {self.wins} of {plural(self.rounds, 'round')}"
        if not self.purse:
            return Outcome(False, "The purse is empty", tally)
        if self.purse >= BANK:
            return Outcome(True, f"You broke the bank with ${self.purse:,}", tally)
        if self.has_retired:
            return Outcome(self.purse >= PURSE, f"Retired with ${self.purse:,}", tally)
        return None

    @property
    def score(self) -> Score | None:
        if not (self.outcome and self.purse):
            return None
        return Score(
            "Purse", (-self.purse, self.rounds), f"${self.purse:,} after {plural(self.rounds, 'round')}"
        )


def _lattice(seed: int, rounds: int) -> Walk:
    return Walk(LATTICE, lay_mines(LATTICE, MINES, (START, GOAL), Rng(seed << 32 | rounds)), [START])
