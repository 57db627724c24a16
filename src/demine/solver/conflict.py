"""Why a position is impossible."""

from demine.board.checks import plural
from demine.board.codes import COVERED, MAX_NUMBER, MINE
from demine.board.grid import label
from demine.board.position import Position
from demine.errors import ImpossiblePositionError
from demine.reason import CellName, Reason, Words, joined
from demine.solver.knowledge import NO_TOTAL, NOWHERE, Knowledge
from demine.solver.odds import Odds
from demine.solver.solver import Solver
from demine.solver.support import lowest
from demine.solver.tilted import Ensemble, Possibilities

MOST_NAMED = 12
# How many clues may be tried, in all, while a conflict is cut down to its core.
MOST_TRIED = 300_000


def explain(position: Position, solver: Solver) -> ImpossiblePositionError:
    """The error for a position in which the solver has just found that no layout fits."""
    culprit = solver.knowledge.broken_clue
    if culprit == NOWHERE:
        culprit = next((each.clues[0] for each in solver.frontiers if each.is_impossible()), NOWHERE)
    if culprit == NOWHERE:
        return no_layout_fits(_about_total(position, solver))
    clues = _Search(position, solver.steps).smallest_conflict(culprit)
    return no_layout_fits(_about_clues(position, clues), tuple(clues))


def no_layout_fits(cause: Words, clues: tuple[int, ...] = ()) -> ImpossiblePositionError:
    """With no clues to blame, it is the total that does not fit."""
    reason = Reason.of(cause)
    error = ImpossiblePositionError(f"no layout fits: {reason.text}", clues, not clues)
    error.reason = reason
    return error


class _Search:
    def __init__(self, position: Position, steps: int) -> None:
        self.codes = position.codes
        self.neighbors = position.board.grid.neighbors
        self.knowledge = Knowledge(self.neighbors, NO_TOTAL)
        self.knowledge.read_cells(self.codes)
        self.solver = Solver(self.knowledge, steps)
        self.tried = 0

    def conflicts(self, clues: list[int]) -> bool:
        moment = self.knowledge.moment()
        self.tried += len(clues)
        for clue in clues:
            self.knowledge.show(clue, self.codes[clue])
        found = not self.knowledge.propagate()
        if not found:
            self.solver.start_again()
            self.solver.survey(self.solver.steps)
            found = any(frontier.is_impossible() for frontier in self.solver.frontiers)
        self.knowledge.return_to(moment)
        return found

    def smallest_conflict(self, culprit: int) -> list[int]:
        """Widen the circle until it conflicts, then drop clues, farthest first, while it still does."""
        clues = self._conflict_around(culprit)
        chunk = len(clues)
        while chunk > 1:
            chunk = (chunk + 1) // 2
            for stop in range(len(clues), 0, -chunk):
                fewer = clues[: max(0, stop - chunk)] + clues[stop:]
                if self.tried < MOST_TRIED and self.conflicts(fewer):
                    clues = fewer
        return sorted(clues)

    def _conflict_around(self, culprit: int) -> list[int]:
        clues, seen, next_check = [culprit], {culprit}, 1
        for place, clue in enumerate(clues, 1):
            if place == next_check:
                if self.conflicts(clues):
                    break
                next_check *= 2
            for cell in self.neighbors[clue]:
                if self.codes[cell] >= COVERED:
                    linked = [
                        n for n in self.neighbors[cell] if self.codes[n] <= MAX_NUMBER and n not in seen
                    ]
                    clues += linked
                    seen.update(linked)
        return clues


def _about_clues(position: Position, clues: list[int]) -> Words:
    grid, codes = position.board.grid, position.codes
    names = [
        Reason((f"the {codes[clue]} at ", CellName(label(grid, clue), clue))) for clue in clues[:MOST_NAMED]
    ]
    if len(clues) > 1:
        more = [f"{len(clues) - MOST_NAMED:,} more"] if len(clues) > MOST_NAMED else []
        return joined([*names, *more]) + f" cannot {'both' if len(clues) == 2 else 'all'} be right"
    around = [codes[cell] for cell in grid.neighbors[clues[0]]]
    if around.count(MINE) > codes[clues[0]]:
        return names[0] + f" touches {plural(around.count(MINE), 'known mine')}"
    room = sum(code >= MINE for code in around)
    return names[0] + f" touches {'only ' if room else ''}{plural(room, 'cell')} that could hold a mine"


def misses_total(position: Position, solver: Solver, odds: Odds) -> bool:
    """Whether a closer look refutes the total of a position whose odds are only estimates."""
    total = position.board.mines
    return not odds.exact and total is not None and not _possible_totals(position, solver) >> total & 1


def _possible_totals(position: Position, solver: Solver) -> int:
    """Bit n is clear if no layout with n mines fits the numbers. The solver has just counted."""
    knowledge = solver.knowledge
    outside = knowledge.unknown_count - sum(frontier.size for frontier in solver.frontiers)
    counts = Possibilities(Ensemble(Odds(solver.frontiers, outside)), closely=True).sums.whole
    return counts << (position.board.mines or 0) - int(knowledge.mines_left)


def _about_total(position: Position, solver: Solver) -> str:
    total, counts = position.board.mines or 0, _possible_totals(position, solver)
    if not counts:
        return "the numbers cannot all be right, whatever the total"
    stated = f"the total is {plural(total, 'mine')}"
    if total < lowest(counts):
        return f"{stated}, but the position needs at least {lowest(counts):,}"
    if total >= counts.bit_length():
        return f"{stated}, but the position has room for at most {counts.bit_length() - 1:,}"
    fewer = (counts & (1 << total) - 1).bit_length() - 1
    return (
        f"{stated}, but the numbers allow {fewer:,} or {total + lowest(counts >> total):,} and none between"
    )
