"""The odds of every covered cell, in little more room than the frontier takes."""

from collections import Counter
from dataclasses import dataclass

from demine.board.codes import COVERED
from demine.board.position import Position
from demine.solver.analysis import analyze

PLACES = 3
LEAST_RISK = 0.001


@dataclass(frozen=True)
class Overlay:
    exact: bool
    """False when the risks are estimates. `safe` and `mines` are proven all the same."""
    safe: list[int]
    mines: list[int]
    cells: list[int]
    risks: list[float]
    rest: float | None
    """The risk of every covered cell that is not listed: those that touch no number."""


def overlay_of(position: Position) -> Overlay:
    analysis = analyze(position)
    codes, neighbors = position._codes, position.board.grid.neighbors
    # Rounding must not make a guess look certain.
    risks = {
        cell: min(max(round(risk, PLACES), LEAST_RISK), 1 - LEAST_RISK)
        for cell, risk in enumerate(analysis.probabilities)
        if risk is not None and 0 < risk < 1
    }
    if 2 * len(risks) < len(codes):
        frontier = {cell for cell in risks if any(codes[other] < COVERED for other in neighbors[cell])}
    else:
        frontier = {other for cell, code in enumerate(codes) if code < COVERED for other in neighbors[cell]}
    inner = Counter(risk for cell, risk in risks.items() if cell not in frontier)
    rest = max(inner, key=inner.__getitem__, default=None)
    cells = [cell for cell, risk in risks.items() if cell in frontier or risk != rest]
    listed = [risks[cell] for cell in cells]
    return Overlay(analysis.exact, sorted(analysis.safe), sorted(analysis.mines), cells, listed, rest)
