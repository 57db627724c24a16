"""Computer players. A player is any callable that takes a Position and returns the cell to open."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from threading import get_ident

from demine.board.board import Board
from demine.board.checks import short_repr
from demine.board.codes import COVERED
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.errors import InvalidPlayerError, InvalidPositionError
from demine.players.classic import CLASSICS, ClassicPlayer
from demine.players.deep import Deep
from demine.players.first_cell import first_cell
from demine.players.safest import Safest
from demine.players.strategy import PLAYER_STEPS, Strategy
from demine.players.strong import Strong
from demine.solver.analysis import checked_odds, solver_for
from demine.solver.knowledge import NOWHERE

Player = Callable[[Position], int]

STRATEGIES: dict[str, Callable[[Board], Strategy]] = {"safest": Safest, "strong": Strong, "deep": Deep}
PLAYERS = (*STRATEGIES, *CLASSICS)
DEFAULT_PLAYER = "strong"


def strategy_for(name: str, board: Board) -> Strategy:
    """A strategy has tables to work in, so each thread gets its own."""
    return _strategy(name, board, get_ident())


@lru_cache(maxsize=8)
def _strategy(name: str, board: Board, thread: int) -> Strategy:
    return STRATEGIES[name](board)


@dataclass(frozen=True)
class BuiltInPlayer:
    """Sees only the position, ignores its flags, and always makes the same move in it."""

    name: str

    def __call__(self, position: Position) -> int:
        solver = solver_for(position, PLAYER_STEPS)
        if position.first_click is not FirstClick.ANY and min(position.codes) >= COVERED:
            return first_cell(position.board, position.first_click)
        checked_odds(position, solver)
        cell = strategy_for(self.name, position.board).move(solver, position.codes)
        if cell == NOWHERE:
            raise InvalidPositionError("there is no move to make: every safe cell is open")
        return int(cell)

    def __repr__(self) -> str:
        return f"player({self.name!r})"


def player(name: str) -> Player:
    """A built-in player."""
    if not isinstance(name, str) or name not in PLAYERS:
        raise InvalidPlayerError(f"unknown player {short_repr(name)}; the players are {', '.join(PLAYERS)}")
    return ClassicPlayer(name) if name in CLASSICS else BuiltInPlayer(name)
