"""The search for the best guess, which `solve`, the analysis board, hints and reviews share.

Unlike a strategy, it allows for how the mines were laid. Its budget counts steps, so every host agrees.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from heapq import nlargest

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.position import Position
from demine.players.estimates import Estimates
from demine.players.shortlist import safest_cells
from demine.players.strategy import PLAYER_STEPS, allows_trials
from demine.solver.analysis import ANALYSIS_STEPS, Analysis, checked_odds, solver_for
from demine.solver.budget import Budget
from demine.solver.endgame import Endgame, OutOfBudgetError
from demine.solver.knowledge import MINE, UNKNOWN
from demine.solver.perfect_play import endgame_of
from demine.solver.prior import Prior

# About half a second where nothing is compiled, as on the site.
HINT_STEPS = 200_000
# About a second, compiled.
SOLVE_STEPS = 140_000_000
LISTED = 5
# The steps of the search to the end are smaller, and it may take its share before the estimates have theirs.
ENDGAME_STEPS_PER_STEP = 3
SHARE_OF_ENDGAME = 0.4
# Its memory grows with its steps.
MOST_ENDGAME_STEPS = 4_000_000_000

Progress = Callable[[float], None]


@dataclass(frozen=True, slots=True)
class RatedGuess:
    cell: int
    risk: float
    win_chance: float | None
    """After opening it. None where the position allows no estimate."""
    exact: bool
    """Whether `win_chance` is that of perfect play, and not an estimate."""


@dataclass(frozen=True)
class Advice:
    guesses: tuple[RatedGuess, ...]
    """All that were weighed, best first."""
    win_chance: Fraction | None = None
    """Under perfect play; None when the position was not searched to the end."""
    is_final: bool = False
    """Whether more steps would change nothing."""

    def best_few(self, also: int | None = None) -> tuple[RatedGuess, ...]:
        return tuple(each for place, each in enumerate(self.guesses) if place < LISTED or each.cell == also)


def endgame_steps(steps: int) -> int:
    return min(ENDGAME_STEPS_PER_STEP * steps, MOST_ENDGAME_STEPS)


def hinted_guess(
    position: Position, alike: Analysis, true: Analysis, prior: Prior, suspect: int | None = None
) -> Advice:
    """The search as a hint makes it. Given a `suspect`, it stops as soon as that cell cannot come first."""
    return best_guesses(position, alike, true, prior, HINT_STEPS, listed=1, suspect=suspect)


def best_guesses(
    position: Position,
    alike: Analysis,
    true: Analysis,
    prior: Prior,
    steps: int,
    *,
    listed: int = LISTED,
    also: int | None = None,
    suspect: int | None = None,
    progress: Progress | None = None,
) -> Advice:
    """For a position with a covered cell that is not a proven mine, in a game that has odds.

    `alike` is its analysis, and `true` the same under the prior. The cell `also` is always weighed.
    """
    if true.safe:
        return Advice((RatedGuess(min(true.safe), 0.0, None, False),), is_final=True)
    solver = solver_for(position, ANALYSIS_STEPS if steps > HINT_STEPS else PLAYER_STEPS)
    knowledge = solver.knowledge
    for mine in sorted(true.mines):
        if knowledge.state[mine] == UNKNOWN:
            knowledge.settle(mine, MINE)
    risks = vec[float]([risk or 0.0 for risk in true.probabilities])
    unknown = vec[i64]([cell for cell, risk in enumerate(true.probabilities) if risk and risk < 1.0])
    watched = [] if also is None else [also]
    odds = checked_odds(position, solver) if alike.exact and knowledge.has_total else None

    wins: dict[int, Fraction] = {}
    if odds and (endgame := endgame_of(knowledge, odds, prior, [], endgame_steps(steps))):
        by_safety = safest_cells(knowledge, risks, unknown, len(unknown))
        with suppress(OutOfBudgetError, RecursionError):
            for cell, chance in _exact_chances(endgame, risks, watched + by_safety, listed, also):
                wins[cell] = chance
            return _advice(true, {}, wins, is_final=True)
    if odds is None or not allows_trials(knowledge, odds):
        safest = safest_cells(knowledge, risks, unknown, LISTED) + watched
        return _advice(true, dict.fromkeys(safest), wins, is_final=True)

    left = steps - int(SHARE_OF_ENDGAME * steps) if endgame else steps
    estimates = Estimates(position.board, knowledge, odds, risks, prior, Budget(left), progress)
    chances = estimates.search(watched, next(iter(wins), None), suspect, is_quick=steps <= HINT_STEPS)
    return _advice(true, chances, wins, is_final=not estimates.could_improve)


def _exact_chances(
    endgame: Endgame, risks: vec[float], cells: list[int], listed: int, also: int | None
) -> Iterator[tuple[int, Fraction]]:
    """A perfect move, and then each of the cells that could be among the `listed` best."""
    best, most = endgame.solve()
    found = {int(best): Fraction(int(most), int(endgame.count))}
    yield from found.items()
    for cell in cells if listed > 1 else ():
        to_beat = nlargest(listed, found.values())[-1] if len(found) >= listed else 0
        if cell not in found and (cell == also or 1.0 - risks[cell] > to_beat):
            found[cell] = Fraction(int(endgame.wins_opening([cell])), int(endgame.count))
            yield cell, found[cell]


def _advice(
    true: Analysis, estimates: dict[int, float | None], wins: dict[int, Fraction], *, is_final: bool
) -> Advice:
    """`wins` starts with a perfect move, if one was found. An estimate cannot be above its chance."""
    perfect = next(iter(wins.values()), None)
    guesses = []
    for cell in dict.fromkeys([*wins, *estimates]):
        risk = true.probabilities[cell] or 0.0
        if cell in wins:
            guesses.append(RatedGuess(cell, risk, float(wins[cell]), true.exact))
        else:
            chance = estimates[cell]
            guesses.append(RatedGuess(cell, risk, chance and min(chance, float(perfect or 1)), False))
    if wins:
        guesses.sort(key=lambda guess: -(guess.win_chance or 0.0))
    return Advice(tuple(guesses), perfect if true.exact else None, is_final)
