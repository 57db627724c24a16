"""Computer players. A player is any callable that takes a Position and returns the cell to open."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from reprlib import repr as short_repr

from demine.board.codes import COVERED
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.errors import InvalidPlayerError, InvalidPositionError
from demine.players.safest import Safest
from demine.players.strategy import PLAYER_STEPS, Strategy
from demine.solver.analysis import checked_odds, solver_for
from demine.solver.knowledge import NOWHERE

Player = Callable[[Position], int]

STRATEGIES: dict[str, Callable[[], Strategy]] = {"safest": Safest}
DEFAULT_PLAYER = "safest"


@cache
def strategy_named(name: str) -> Strategy:
    return STRATEGIES[name]()


@dataclass(frozen=True)
class BuiltInPlayer:
    """Sees only the position, ignores its flags, and always makes the same move in it."""

    name: str

    def __call__(self, position: Position) -> int:
        solver = solver_for(position, PLAYER_STEPS)
        strategy = strategy_named(self.name)
        if position.first_click is not FirstClick.ANY and min(position._codes) >= COVERED:
            return int(strategy.start(position.board, position.first_click))
        checked_odds(position, solver)
        cell = strategy.move(solver, position._codes)
        if cell == NOWHERE:
            raise InvalidPositionError("there is no move to make: every safe cell is open")
        return int(cell)

    def __repr__(self) -> str:
        return f"player({self.name!r})"


def player(name: str) -> Player:
    """A built-in player."""
    if not isinstance(name, str) or name not in STRATEGIES:
        raise InvalidPlayerError(
            f"unknown player {short_repr(name)}; the players are {', '.join(STRATEGIES)}"
        )
    return BuiltInPlayer(name)
