"""The chance of winning a position under perfect play."""

from fractions import Fraction
from math import log

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.codes import COVERED
from demine.board.position import Position
from demine.solver.analysis import ANALYSIS_STEPS, checked_odds, solver_for
from demine.solver.budget import Budget
from demine.solver.endgame import Endgame, OutOfBudgetError
from demine.solver.knowledge import SAFE
from demine.solver.layouts import list_layouts

ALWAYS_SEARCHED_LAYOUTS = 100
MOST_LAYOUTS = 20_000
# Layouts times cells: the size of the search's table.
LARGEST_TABLE = 20_000_000
SEARCH_STEPS = 400_000_000
UNLIMITED = 1 << 60


def perfect_play(position: Position) -> tuple[int | None, Fraction] | None:
    """A best move and the chance of winning with it, or None when the search would be too long.

    The first click gets no protection. The move is None when no cell is left to open.
    """
    solver = solver_for(position, ANALYSIS_STEPS)
    knowledge, odds = solver.knowledge, checked_odds(position, solver)
    if not (knowledge.has_total and odds.exact) or odds.log_layouts > log(MOST_LAYOUTS + 0.5):
        return None
    odds.settle_certain(knowledge)
    odds = checked_odds(position, solver)
    free = [
        cell for cell, code in enumerate(position._codes) if code >= COVERED and knowledge.state[cell] == SAFE
    ]
    if not knowledge.unknown_count:
        return (free[0] if free else None), Fraction(1)
    few = odds.log_layouts < log(ALWAYS_SEARCHED_LAYOUTS + 0.5)
    if not few and odds.log_layouts + log(knowledge.unknown_count) > log(LARGEST_TABLE):
        return None
    layouts = list_layouts(odds.frontiers, odds.outside_cells(knowledge), knowledge.mines_left)
    telling = vec[i64]([cell for cell in free if knowledge.unknown_around[cell]])
    try:
        move, wins = Endgame(knowledge, layouts, telling, Budget(UNLIMITED if few else SEARCH_STEPS)).solve()
    except (OutOfBudgetError, RecursionError):
        return None
    return (free[0] if free else int(move)), Fraction(int(wins), int(layouts.count))
