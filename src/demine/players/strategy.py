"""What the built-in players share: they open every proven cell, and differ only in how they guess."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.board.board import Board
from demine.board.codes import COVERED, FLAG
from demine.board.first_click import FirstClick
from demine.solver.knowledge import NOWHERE, SAFE, Knowledge
from demine.solver.odds import Odds
from demine.solver.solver import Solver

# The budget of one count. Past it a player goes by estimates.
PLAYER_STEPS: Final = 1_000_000
SCORE_STEPS: Final = 1e9


def rounded(score: float) -> i64:
    """Scores are compared at this grain, so that rounding errors do not break ties."""
    return i64(score * SCORE_STEPS + 0.37)


class Ranking:
    """The cells with the highest scores, best first. Equal scores go by cell number."""

    def __init__(self, most: i64) -> None:
        self.most: Final = most
        self.cells = vec[i64](capacity=most)
        self.scores = vec[i64](capacity=most)

    def offer(self, cell: i64, score: float) -> None:
        points = rounded(score)
        place = len(self.cells)
        if place < self.most:
            self.cells, self.scores = append(self.cells, cell), append(self.scores, points)
        elif self._beats(cell, points, place - 1):
            place -= 1
        else:
            return
        while place and self._beats(cell, points, place - 1):
            self.cells[place], self.scores[place] = self.cells[place - 1], self.scores[place - 1]
            place -= 1
        self.cells[place], self.scores[place] = cell, points

    def _beats(self, cell: i64, points: i64, place: i64) -> bool:
        return points > self.scores[place] or (points == self.scores[place] and cell < self.cells[place])


class Strategy:
    def guess(self, solver: Solver, odds: Odds) -> i64:
        """The cell to open when none is proven safe."""
        raise NotImplementedError

    def start(self, board: Board, first_click: FirstClick) -> i64:
        """The first cell to open when that click is protected."""
        return first_cell(board, first_click)

    def move(self, solver: Solver, codes: bytes) -> i64:
        """A proven cell if there is one, else a guess. NOWHERE when only mines are left."""
        while True:
            cell = _proven_cell(solver.knowledge, codes)
            if cell != NOWHERE or not solver.knowledge.unknown_count:
                return cell
            odds = solver.deduce()
            if odds is not None:
                return self.guess(solver, odds)


def _proven_cell(knowledge: Knowledge, codes: bytes) -> i64:
    """One without a flag if possible, since a flag has to come off before its cell opens."""
    flagged: i64 = NOWHERE
    for cell in knowledge.trail:
        if cell >= 0 and knowledge.state[cell] == SAFE and codes[cell] >= COVERED:
            if codes[cell] != FLAG:
                return cell
            flagged = cell
    return flagged


def first_cell(board: Board, first_click: FirstClick) -> int:
    """A cell with the fewest neighbours is likeliest to be a zero. A sure zero opens more a little way in."""
    grid = board.grid
    steps = grid.neighbors.steps
    if first_click is FirstClick.OPENING:
        inset = 3 if len(grid) > 256 else 2
        inside = grid.cell(min(inset, (grid.width - 1) // 2), min(inset, (grid.height - 1) // 2))
        if (board.mines or 0) < len(grid) - len(steps[inside]):
            return inside
    if first_click is FirstClick.RELOCATE:
        # The first cells are where a mine from under the click would be moved to.
        return _with_fewest_neighbors(steps, len(steps) - 1, -1)
    return _with_fewest_neighbors(steps, 0, 1)


def _with_fewest_neighbors(steps: vec[vec[i64]], first: i64, direction: i64) -> i64:
    best = cell = first
    while 0 <= cell < len(steps):
        if len(steps[cell]) < len(steps[best]):
            best = cell
        cell += direction
    return best
