"""`analyze`: what is certain in a position, and the odds of the rest."""

from dataclasses import dataclass, field
from functools import cached_property

from demine.board.checks import short_repr
from demine.board.position import Position
from demine.errors import InvalidPositionError
from demine.solver.conflict import explain, misses_total
from demine.solver.knowledge import knowledge_of
from demine.solver.odds import Odds, findings
from demine.solver.solver import Solver
from demine.solver.witness import find_mines

# A second or two, and a few hundred megabytes.
ANALYSIS_STEPS = 14_000_000


@dataclass(frozen=True)
class Analysis:
    safe: frozenset[int]
    """The covered cells that no fitting layout mines."""
    mines: frozenset[int]
    """The cells that every fitting layout mines, known mines included."""
    probabilities: tuple[float | None, ...]
    """Each cell's chance of being a mine; None where it is open. Only a certain cell has 0 or 1."""
    exact: bool
    """False when counting ran out of budget: the probabilities are then estimates, and `safe` and `mines`
    hold what was proven, which may not be everything."""
    _uncounted: Position | None = field(default=None, repr=False, compare=False)
    """The position, if it was too tangled to count, so that it may yet be impossible."""

    @cached_property
    def consistent(self) -> bool | None:
        """True if a layout fits. None if none was found: the rest then holds only if there is one.

        A position that could not be counted is searched for a layout when this is first read.
        """
        if self._uncounted is None:
            return True
        solver = solver_for(self._uncounted, ANALYSIS_STEPS)
        return None if find_mines(solver.knowledge, checked_odds(self._uncounted, solver)) is None else True


def analyze(position: Position) -> Analysis:
    """Count the layouts that fit the numbers and the mine total. Flags are ignored.

    Raises ImpossiblePositionError when it proves that none does. Where the result is not `exact`, its
    `consistent` says whether one was found.
    """
    solver = solver_for(position, ANALYSIS_STEPS)
    return analysis_of(position, solver, checked_odds(position, solver))


def analysis_of(position: Position, solver: Solver, odds: Odds) -> Analysis:
    safe, mines, probabilities = findings(odds, solver.knowledge, position.codes)
    return Analysis(safe, mines, probabilities, odds.exact, None if odds.exact else position)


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
