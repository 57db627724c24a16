"""The strategies that use the exact solver, by name."""

from collections.abc import Callable
from functools import lru_cache
from threading import get_ident

from demine.board.board import Board
from demine.players.deep import Deep
from demine.players.safest import Safest
from demine.players.strategy import Strategy
from demine.players.strong import Strong

STRATEGIES: dict[str, Callable[[Board], Strategy]] = {"safest": Safest, "strong": Strong, "deep": Deep}


def strategy_for(name: str, board: Board) -> Strategy:
    """A strategy has tables to work in, so each thread gets its own."""
    return _strategy(name, board, get_ident())


@lru_cache(maxsize=8)
def _strategy(name: str, board: Board, _thread: int) -> Strategy:
    return STRATEGIES[name](board)
