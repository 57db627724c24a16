"""The classic strategies as players. They reason by their own few rules, and never ask the exact solver."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from demine.board.board import Board
from demine.board.codes import COVERED
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.board.rng import Rng
from demine.dealing.plain import deal
from demine.errors import InvalidPositionError
from demine.players.automaton import Automaton
from demine.players.equation import Equation
from demine.players.self_play import SelfPlay
from demine.players.single_point import SinglePoint
from demine.players.strategy import PLAYER_STEPS
from demine.solver.analysis import checked_odds, solver_for
from demine.solver.knowledge import SAFE, knowledge_of

CLASSICS: dict[str, type[SinglePoint]] = {
    "single-point": SinglePoint,
    "equation": Equation,
    "automaton": Automaton,
}


@dataclass(frozen=True)
class ClassicPlayer:
    """Sees only the position and ignores its flags. Without `rng`, the position is its seed."""

    name: str

    def __call__(self, position: Position, rng: Random | None = None) -> int:
        # Only to refuse a position that no layout fits, as every player does.
        checked_odds(position, solver_for(position, PLAYER_STEPS))
        board, codes = position.board, position.codes
        rng = rng or Random(bytes(min(code, COVERED) for code in codes))
        if min(codes) >= COVERED:
            return CLASSICS[self.name].start(board, position.first_click, rng)
        knowledge = knowledge_of(board.grid.neighbors, codes, board.mines)
        strategy = CLASSICS[self.name](knowledge, rng)
        while True:
            knowledge.propagate()
            if safe := [cell for cell in knowledge.trail if cell >= 0 and knowledge.state[cell] == SAFE]:
                # One without a flag if possible, since a flag has to come off first.
                return min(safe, key=codes.__getitem__)
            if knowledge.unknown_count in (0, knowledge.mines_left):
                raise InvalidPositionError("there is no move to make: every safe cell is open")
            if not strategy.deduce():
                return strategy.guess()

    def wins(self, board: Board, first_click: FirstClick, seed: int, rng: Random) -> bool:
        return not self.self_play(board, first_click, seed, rng).safe_left

    def self_play(self, board: Board, first_click: FirstClick, seed: int, rng: Random) -> SelfPlay:
        """The game that calling it move by move would give, played to the end with what it knows kept."""
        return self.play_out(
            board, first_click, lambda start: deal(board, first_click, start, Rng(seed)), rng
        )

    def play_out(
        self,
        board: Board,
        first_click: FirstClick,
        mines_for: Callable[[int], list[int]],
        rng: Random,
        start: int | None = None,
    ) -> SelfPlay:
        """The same on the mines that `mines_for` deals for its first click, which is on `start` if given."""
        cell = CLASSICS[self.name].start(board, first_click, rng) if start is None else start
        game = SelfPlay(board.grid.neighbors, mines_for(cell))
        strategy = CLASSICS[self.name](game.solver.knowledge, rng)
        while game.open(cell):
            while game.open_proven_cells() and strategy.deduce():
                pass
            if not game.safe_left:
                break
            cell = strategy.guess()
        return game

    def __repr__(self) -> str:
        return f"player({self.name!r})"
