"""The odds of every covered cell, in little more room than the frontier takes."""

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
    chances = analysis.probabilities
    unsure = [cell for cell, chance in enumerate(chances) if chance and chance < 1]
    frontier = _frontier(position, unsure)
    rest = next((chances[cell] for cell in unsure if cell not in frontier), None)
    cells = [cell for cell in unsure if chances[cell] != rest or cell in frontier]
    risks = [_rounded(chances[cell] or 0) for cell in cells]
    safe, mines = sorted(analysis.safe), sorted(analysis.mines)
    return Overlay(analysis.exact, safe, mines, cells, risks, None if rest is None else _rounded(rest))


def _frontier(position: Position, unsure: list[int]) -> set[int]:
    """A set in which an unsure cell is if it touches an open one, found from whichever are fewer."""
    codes, neighbors = position._codes, position.board.grid.neighbors
    if 2 * len(unsure) < len(codes):
        return {cell for cell in unsure if any(codes[other] < COVERED for other in neighbors[cell])}
    return {other for cell, code in enumerate(codes) if code < COVERED for other in neighbors[cell]}


def _rounded(risk: float) -> float:
    """Never so far that a guess looks certain."""
    return min(max(round(risk, PLACES), LEAST_RISK), 1 - LEAST_RISK)
