"""The chance of winning a position under perfect play."""

from fractions import Fraction
from math import log, sqrt

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.codes import COVERED
from demine.board.position import Position
from demine.solver.analysis import ANALYSIS_STEPS, checked_odds, solver_for
from demine.solver.budget import Budget
from demine.solver.endgame import Endgame, OutOfBudgetError
from demine.solver.knowledge import SAFE, Knowledge
from demine.solver.layouts import Layouts, list_layouts
from demine.solver.odds import Odds
from demine.solver.prior import UNIFORM, Prior
from demine.solver.relocation import dealings

ALWAYS_SEARCHED_LAYOUTS = 100
# Layouts times cells: the size of the search's table.
LARGEST_TABLE = 20_000_000
# They are tried on as many layouts as their square root.
SEARCH_STEPS = 400_000_000
UNLIMITED = 1 << 60


def perfect_play(
    position: Position, prior: Prior = UNIFORM, steps: int = SEARCH_STEPS
) -> tuple[int | None, Fraction] | None:
    """A best move and the chance of winning with it, or None when the search would be too long.

    The first click gets no protection. The move is None when no cell is left to open.
    """
    solver = solver_for(position, ANALYSIS_STEPS)
    knowledge, odds = solver.knowledge, checked_odds(position, solver)
    if not _is_searchable(knowledge, odds, steps):
        return None
    odds.settle_certain(knowledge)
    odds = checked_odds(position, solver)
    free = [
        cell for cell, code in enumerate(position.codes) if code >= COVERED and knowledge.state[cell] == SAFE
    ]
    if not knowledge.unknown_count:
        return (free[0] if free else None), Fraction(1)
    telling = [cell for cell in free if knowledge.unknown_around[cell]]
    if (endgame := endgame_of(knowledge, odds, prior, telling, steps)) is None:
        return None
    try:
        move, wins = endgame.solve()
    except (OutOfBudgetError, RecursionError):
        return None
    return (free[0] if free else int(move)), Fraction(int(wins), int(endgame.count))


def endgame_of(knowledge: Knowledge, odds: Odds, prior: Prior, free: list[int], steps: int) -> Endgame | None:
    """The search to the end, or None if it is not worth trying. The odds hold no certain cell."""
    if not _is_searchable(knowledge, odds, steps):
        return None
    is_unlimited = steps >= SEARCH_STEPS and odds.log_layouts < log(ALWAYS_SEARCHED_LAYOUTS + 0.5)
    largest = min(LARGEST_TABLE, steps // 10)
    if not is_unlimited and odds.log_layouts + log(knowledge.unknown_count) > log(largest):
        return None
    layouts = list_layouts(odds.frontiers, odds.outside_cells(knowledge), knowledge.mines_left)
    if (weighed := as_dealt(layouts, knowledge, prior, largest)) is None:
        return None
    return Endgame(knowledge, weighed, vec[i64](free), Budget(UNLIMITED if is_unlimited else steps))


def is_searchable(position: Position) -> bool:
    """Whether `perfect_play` would try it, given its usual steps."""
    solver = solver_for(position, ANALYSIS_STEPS)
    return _is_searchable(solver.knowledge, checked_odds(position, solver), SEARCH_STEPS)


def _is_searchable(knowledge: Knowledge, odds: Odds, steps: int) -> bool:
    return knowledge.has_total and odds.exact and odds.log_layouts <= log(sqrt(steps) + 0.5)


def as_dealt(layouts: Layouts, knowledge: Knowledge, prior: Prior, largest_table: int) -> Layouts | None:
    """All the layouts that fit, each listed once for each way to deal it. None if those are too many."""
    if prior.relocated_from is None:
        return layouts
    ways = dealings(layouts, knowledge, prior.relocated_from)
    if min(ways) == max(ways):
        return layouts
    return layouts.repeated(ways) if sum(ways) * len(layouts.cells) <= largest_table else None
