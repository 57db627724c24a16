"""Everything that can be said about a position: its analysis, the move to make and the chance of winning."""

from dataclasses import dataclass
from fractions import Fraction

from demine.board.position import Position
from demine.players import DEFAULT_PLAYER, player
from demine.solver.analysis import Analysis, analyze
from demine.solver.perfect_play import perfect_play


@dataclass(frozen=True)
class Solution:
    position: Position
    analysis: Analysis
    move: int | None
    """None when every safe cell is open."""
    win_chance: Fraction | None
    """Under perfect play; None when the position was not searched to the end."""


def solution_of(position: Position) -> Solution:
    analysis = analyze(position)
    perfect = perfect_play(position) if analysis.exact else None
    move: int | None
    if analysis.safe:
        move = min(analysis.safe - position.flags or analysis.safe)
    elif perfect is not None:
        move = perfect[0]
    elif all(chance in (None, 1.0) for chance in analysis.probabilities):
        move = None
    else:
        move = player(DEFAULT_PLAYER)(position)
    return Solution(position, analysis, move, None if perfect is None else perfect[1])
