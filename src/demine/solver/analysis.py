"""`analyze`: what is certain in a position, and the odds of the rest."""

from dataclasses import dataclass

from demine.board.checks import short_repr
from demine.board.position import Position
from demine.errors import InvalidPositionError
from demine.solver.conflict import explain, misses_total
from demine.solver.knowledge import knowledge_of
from demine.solver.odds import Odds, findings
from demine.solver.solver import Solver

# A second or two, and a few hundred megabytes.
ANALYSIS_STEPS = 14_000_000


@dataclass(frozen=True, slots=True)
class Analysis:
    safe: frozenset[int]
    """The covered cells that no fitting layout mines."""
    mines: frozenset[int]
    """The cells that every fitting layout mines, known mines included."""
    probabilities: tuple[float | None, ...]
    """Each cell's chance of being a mine; None where it is open. Only a certain cell has 0 or 1."""
    exact: bool
    """False when counting ran out of budget: the probabilities are then estimates, and `safe` and `mines`
    hold what was proven, which may not be everything. It is then also unproven that any layout fits."""


def analyze(position: Position) -> Analysis:
    """Count the layouts that fit the numbers and the mine total. Flags are ignored.

    Raises ImpossiblePositionError when none does.
    """
    solver = solver_for(position, ANALYSIS_STEPS)
    odds = checked_odds(position, solver)
    return Analysis(*findings(odds, solver.knowledge, position.codes), odds.exact)


def solver_for(position: Position, steps: int) -> Solver:
    if not isinstance(position, Position):
        raise InvalidPositionError(
            f"expected a Position, not {short_repr(position)}; Position.parse reads text"
        )
    board = position.board
    return Solver(knowledge_of(board.grid.neighbors, position.codes, board.mines), steps)


def checked_odds(position: Position, solver: Solver) -> Odds:
    odds = solver.count()
    if odds is None or misses_total(position, solver, odds):
        raise explain(position, solver)
    return odds
