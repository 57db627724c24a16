"""Kaye's consistency problem: whether any layout fits a position, how many do, and one of them."""

from dataclasses import dataclass, field
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from typing import NoReturn

from demine.board.layout import Layout
from demine.board.position import Position
from demine.errors import ImpossiblePositionError
from demine.solver.analysis import ANALYSIS_STEPS, solver_for
from demine.solver.census import count_layouts
from demine.solver.conflict import explain, misses_total, no_layout_fits
from demine.solver.odds import Odds
from demine.solver.solver import FIRST_TRY_STEPS, Solver
from demine.solver.witness import find_mines

# About ten seconds.
COUNTING_STEPS = 30_000_000
MOST_CELLS_AT_ONCE = 10_000
MOST_DIGITS_SHOWN = 30
_EXACTLY = Context(prec=MAX_PREC, Emax=MAX_EMAX)


@dataclass(frozen=True, slots=True, repr=False)
class Consistency:
    consistent: bool | None
    """Whether a layout fits. None when the budget ran out before either was proven."""
    count: int | None
    """Exactly how many fit. None when the budget ran out."""
    layout: Layout | None
    """One that fits, if one was found."""
    conflict: ImpossiblePositionError | None = field(default=None, compare=False)
    """Why none fits: the error that `analyze` raises."""

    def __bool__(self) -> NoReturn:
        raise TypeError("the answer may be unknown: ask for .consistent, which is True, False or None")

    def __str__(self) -> str:
        if self.conflict is not None:
            reason = str(self.conflict)
            return f"{reason[0].upper()}{reason[1:]}."
        if self.consistent is None:
            return "Whether a layout fits is unknown: the position is too tangled for the solver's budget."
        if self.count is None:
            return "A layout fits, but counting them all is beyond the solver's budget."
        if self.count < 10**MOST_DIGITS_SHOWN:
            return "Exactly 1 layout fits." if self.count == 1 else f"Exactly {self.count:,} layouts fit."
        text = digits(self.count)
        return f"About {Decimal(text):.3e} layouts fit, a number of {len(text):,} digits."

    def __repr__(self) -> str:
        return f"<Consistency: {self}>"


def consistency(position: Position) -> Consistency:
    """Decide whether a layout fits the numbers, known mines, blanks and total, if any. Flags are ignored."""
    solver = solver_for(position, ANALYSIS_STEPS)
    return _answer(position, solver, solver.count())


def quick_consistency(position: Position) -> Consistency | None:
    """The answer, if it takes next to no time."""
    if len(position.board.grid) > MOST_CELLS_AT_ONCE:
        return None
    solver = solver_for(position, FIRST_TRY_STEPS)
    odds = solver.count()
    return _answer(position, solver, odds) if odds is None or odds.exact else None


def _answer(position: Position, solver: Solver, odds: Odds | None) -> Consistency:
    if odds is None or misses_total(position, solver, odds):
        return Consistency(False, 0, None, explain(position, solver))
    count = count_layouts(solver.knowledge, odds, COUNTING_STEPS)
    if count == 0:
        conflict = no_layout_fits("the numbers do not allow the total")
        return Consistency(False, 0, None, conflict)
    mines, grid = find_mines(solver.knowledge, odds), position.board.grid
    # A board of nothing but known mines fits, but a Layout needs a safe cell.
    layout = None if mines is None or len(mines) == len(grid) else Layout(grid, mines)
    return Consistency(True if odds.exact or count or mines is not None else None, count, layout)


def consistency_json(answer: Consistency) -> dict[str, object]:
    conflict = answer.conflict
    return {
        "consistent": answer.consistent,
        # As text, since many JSON readers round numbers past 2^53, and Python's refuses very long ones.
        "layout_count": None if answer.count is None else digits(answer.count),
        "layout": None if answer.layout is None else sorted(answer.layout.mines),
        "conflict": conflict
        and {"clues": conflict.clues, "uses_mine_count": conflict.uses_mine_count, "text": str(conflict)},
    }


def digits(number: int) -> str:
    """`str` refuses a number of over 4,300 digits, and would take quadratic time."""
    return str(_decimal(number))


def _decimal(number: int) -> Decimal:
    half = number.bit_length() // 2
    if half < 2_000:
        return Decimal(number)
    return _EXACTLY.fma(_decimal(number >> half), _EXACTLY.power(2, half), _decimal(number & (1 << half) - 1))
