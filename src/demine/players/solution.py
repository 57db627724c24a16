"""Everything that can be said about a position: its analysis, the move to make and the chance of winning."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from demine.board.position import Position
from demine.players.best_guess import SOLVE_STEPS, Progress, RatedGuess, best_guesses, endgame_steps
from demine.solver.analysis import Analysis, analyze
from demine.solver.perfect_play import is_searchable, perfect_play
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
    guesses: tuple[RatedGuess, ...] = ()
    """The best few, from `move` down. There are none while a cell is safe."""
    is_final: bool = True
    """Whether more steps would change nothing."""


def solution_of(
    position: Position,
    prior: Prior = UNIFORM,
    steps: int = SOLVE_STEPS,
    *,
    was_played: bool = False,
    played: Sequence[int] = (),
    progress: Progress | None = None,
) -> Solution:
    """`was_played` says that the position arose on real mines, so that no layout need be searched for.

    The riskiest of the cells `played` is listed with the guesses, however poor it is.
    """
    alike = analyze(position)
    is_possible = was_played or alike.consistent is True
    analysis = reweighed(position, alike, prior)
    chances = analysis.probabilities
    if analysis.safe or all(chance in (None, 1.0) for chance in chances):
        has_odds = analysis.exact and not prior.no_guess
        perfect = perfect_play(position, prior, endgame_steps(steps)) if has_odds else None
        move = min(analysis.safe - position.flags or analysis.safe, default=None)
        is_final = perfect is not None or not has_odds or steps >= SOLVE_STEPS or not is_searchable(position)
        return Solution(position, analysis, move, perfect and perfect[1], is_possible, prior, (), is_final)
    unsure = {cell: risk for cell in played if (risk := chances[cell]) and risk < 1.0}
    also = max(unsure, key=unsure.__getitem__, default=None)
    advice = best_guesses(position, alike, analysis, prior, steps, also=also, progress=progress)
    guesses = advice.best_few(also)
    return Solution(
        position, analysis, guesses[0].cell, advice.win_chance, is_possible, prior, guesses, advice.is_final
    )
