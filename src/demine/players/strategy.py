"""What the built-in players share: they open every proven cell, and differ only in how they guess."""

from typing import Final

from mypy_extensions import i64

from demine.board.board import Board
from demine.board.codes import COVERED, FLAG
from demine.solver.knowledge import MINE, NOWHERE, SAFE, UNKNOWN, Knowledge
from demine.solver.odds import Odds
from demine.solver.solver import Solver

# The budget of one count. Past it a player goes by estimates.
PLAYER_STEPS: Final = 1_000_000
# A trial click costs about as much as a count, so larger diagrams than this are not tried on.
MOST_EDGES_FOR_TRIALS: Final = 20_000
# Positions with this few settled cells come up again and again, so their moves are remembered.
EARLY_CELLS: Final = 24
MOST_REMEMBERED: Final = 30_000
MARK_BASE: Final = 100


class Strategy:
    """Serves one board. Its move depends on the position alone, never on how that was reached."""

    def __init__(self, board: Board) -> None:
        self.board: Final = board
        self.remembered: Final[dict[tuple[int, ...], int]] = {}

    def choose(self, solver: Solver, odds: Odds) -> i64:
        raise NotImplementedError

    def guess(self, solver: Solver, odds: Odds) -> i64:
        """The cell to open when none is proven safe."""
        if not is_early(solver.knowledge):
            return self.choose(solver, odds)
        marks = marks_of(solver.knowledge)
        cell = self.remembered.get(marks)
        if cell is None:
            cell = self.choose(solver, odds)
            if len(self.remembered) < MOST_REMEMBERED:
                self.remembered[marks] = cell
        return cell

    def move(self, solver: Solver, codes: bytes) -> i64:
        """A proven cell if there is one, else a guess. NOWHERE when only mines are left."""
        while True:
            cell = _proven_cell(solver.knowledge, codes)
            if cell != NOWHERE or not solver.knowledge.unknown_count:
                return cell
            odds = solver.deduce()
            if odds is not None:
                return self.guess(solver, odds)


def is_early(knowledge: Knowledge) -> bool:
    return len(knowledge.state) - knowledge.unknown_count <= EARLY_CELLS


def marks_of(knowledge: Knowledge) -> tuple[int, ...]:
    """All that a move depends on: each settled cell, packed with its state or with what its number needs."""
    marks: list[int] = []
    for cell in range(len(knowledge.state)):
        if knowledge.state[cell] != UNKNOWN:
            is_telling = knowledge.is_clue(cell) and knowledge.unknown_around[cell] > 0
            mark = MINE + knowledge.need[cell] if is_telling else knowledge.state[cell]
            marks.append(MARK_BASE * cell + mark)
    return tuple(marks)


def allows_trials(knowledge: Knowledge, odds: Odds) -> bool:
    edges: i64 = 0
    for frontier in odds.frontiers:
        if frontier.diagram is not None:
            edges += len(frontier.diagram.ways)
    return odds.exact and knowledge.has_total and edges <= MOST_EDGES_FOR_TRIALS


def _proven_cell(knowledge: Knowledge, codes: bytes) -> i64:
    """One without a flag if possible, since a flag has to come off before its cell opens."""
    flagged: i64 = NOWHERE
    for cell in knowledge.trail:
        if cell >= 0 and knowledge.state[cell] == SAFE and codes[cell] >= COVERED:
            if codes[cell] != FLAG:
                return cell
            flagged = cell
    return flagged
