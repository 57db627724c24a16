"""Everything that can be said about a position: its analysis, the move to make and the chance of winning."""

from dataclasses import dataclass
from fractions import Fraction

from demine.board.position import Position
from demine.players.best_guess import best_guess
from demine.solver.analysis import Analysis, analyze
from demine.solver.consistency import is_known_possible
from demine.solver.perfect_play import perfect_play
from demine.solver.prior import UNIFORM, Prior, reweighed


@dataclass(frozen=True)
class Solution:
    position: Position
    analysis: Analysis
    move: int | None
    """None when every safe cell is open, or in a no-guess game where none is proven."""
    win_chance: Fraction | None
    """Under perfect play; None when the position was not searched to the end."""
    is_possible: bool = True
    """False when no layout that fits has been found. What is proven then holds only if there is one."""
    prior: Prior = UNIFORM


def solution_of(position: Position, prior: Prior = UNIFORM, *, was_played: bool = False) -> Solution:
    """`was_played` says that the position arose on real mines, so that no layout need be searched for."""
    alike = analyze(position)
    is_possible = alike.exact or was_played or is_known_possible(position)
    analysis = reweighed(position, alike, prior)
    perfect = perfect_play(position, prior) if analysis.exact and not prior.no_guess else None
    move: int | None
    if analysis.safe:
        move = min(analysis.safe - position.flags or analysis.safe)
    elif perfect is not None:
        move = perfect[0]
    elif all(chance in (None, 1.0) for chance in analysis.probabilities):
        move = None
    else:
        move = best_guess(position, alike, analysis, prior)
    return Solution(position, analysis, move, None if perfect is None else perfect[1], is_possible, prior)
