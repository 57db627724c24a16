"""Odds that allow for how a game's mines were laid."""

from dataclasses import dataclass, replace

from demine.board.position import Position
from demine.solver.analysis import Analysis, analyze
from demine.solver.relocation import relocated


@dataclass(frozen=True, slots=True)
class Prior:
    """What is known of a game beyond its position. By default every layout was as likely as any other."""

    relocated_from: int | None = None
    """The first click's cell, where the rule is to move a mine from under it to the first free cell."""
    no_guess: bool = False
    """Layouts that need a guess were never dealt. They cannot be counted, so there are no odds."""
    ranged: bool = False
    """Only layouts within a 3BV range were dealt. The odds count the others too, so they are estimates."""
    other_mode: bool = False
    """Another program dealt the game in a mode of its own, which the odds of a standard game may not fit."""

    @property
    def makes_estimates(self) -> bool:
        return self.ranged or self.other_mode


UNIFORM = Prior()


def analyze_given(position: Position, prior: Prior) -> Analysis:
    """As `analyze`, with the game's true probabilities. In a no-guess game only proven cells have one."""
    return reweighed(position, analyze(position), prior)


def reweighed(position: Position, analysis: Analysis, prior: Prior) -> Analysis:
    """`analysis` is the position's own. What is proven stays so, whatever the prior."""
    if prior.no_guess:
        proven = tuple(chance if chance in (0.0, 1.0) else None for chance in analysis.probabilities)
        return replace(analysis, probabilities=proven)
    if prior.relocated_from is not None:
        analysis = relocated(position, analysis, prior.relocated_from)
    return replace(analysis, exact=False) if prior.makes_estimates else analysis
