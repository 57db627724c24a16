"""The odds of every covered cell, in little more room than the frontier takes."""

from dataclasses import dataclass

from demine.board.codes import COVERED
from demine.board.position import Position
from demine.solver.prior import UNIFORM, Prior, analyze_given

# More than are shown, so that rounding twice gives the figure that the commands print.
PLACES = 6
LEAST_RISK = 0.001
UNSEEN = LEAST_RISK / 2
"""A difference between two risks that is too small to show."""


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
    proven_only: bool
    """True in a no-guess game, which has no risks to show."""


def overlay_of(position: Position, prior: Prior = UNIFORM) -> Overlay:
    analysis = analyze_given(position, prior)
    chances = analysis.probabilities
    unsure = [cell for cell, chance in enumerate(chances) if chance and chance < 1]
    frontier = _frontier(position, unsure)
    # Under `relocate` the first cells each have a risk of their own, which falls away to that of the rest.
    rest = next((chances[cell] for cell in reversed(unsure) if cell not in frontier), None)
    cells = [cell for cell in unsure if cell in frontier or abs((chances[cell] or 0) - (rest or 0)) >= UNSEEN]
    risks = [_rounded(chances[cell] or 0) for cell in cells]
    safe, mines = sorted(analysis.safe), sorted(analysis.mines)
    rest = None if rest is None else _rounded(rest)
    return Overlay(analysis.exact, safe, mines, cells, risks, rest, prior.no_guess)


def _frontier(position: Position, unsure: list[int]) -> set[int]:
    """A set in which an unsure cell is if it touches an open one, found from whichever are fewer."""
    codes, neighbors = position.codes, position.board.grid.neighbors
    if 2 * len(unsure) < len(codes):
        return {cell for cell in unsure if any(codes[other] < COVERED for other in neighbors[cell])}
    return {other for cell, code in enumerate(codes) if code < COVERED for other in neighbors[cell]}


def _rounded(risk: float) -> float:
    """Never so far that a guess looks certain."""
    return min(max(round(risk, PLACES), LEAST_RISK), 1 - LEAST_RISK)
