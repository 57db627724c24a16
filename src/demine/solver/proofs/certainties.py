"""What there is to prove: the analysis, and the part of it that needs no mine total."""

from librt.vecs import vec

from demine.board.codes import COVERED, MAX_NUMBER
from demine.board.position import Position
from demine.solver.analysis import ANALYSIS_STEPS, analysis_of, checked_odds, solver_for
from demine.solver.knowledge import UNKNOWN
from demine.solver.odds import settle_certain_boxes
from demine.solver.solver import Solver
from demine.solver.support import locally_proven


class Certainties:
    """Raises ImpossiblePositionError when no layout fits."""

    def __init__(self, position: Position) -> None:
        solver = solver_for(position, ANALYSIS_STEPS)
        odds, codes = checked_odds(position, solver), position.codes
        self.position = position
        self.analysis = analysis_of(position, solver, odds)
        self.cells = frozenset(
            cell for cell in self.analysis.safe | self.analysis.mines if codes[cell] >= COVERED
        )
        """The covered cells that are certain."""
        self.undecided_clues = [clue for frontier in solver.frontiers for clue in frontier.clues]
        """The numbers that the one-number rules do not finish."""
        settle_without_total(solver)
        state = solver.knowledge.state
        self.by_total = frozenset(cell for cell in self.cells if state[cell] == UNKNOWN)

    def clues(self) -> list[int]:
        """Every number that a proof could use."""
        codes, neighbors = self.position.codes, self.position.board.grid.neighbors
        beside = {clue for cell in self.cells for clue in neighbors[cell] if codes[clue] <= MAX_NUMBER}
        return sorted(beside.union(self.undecided_clues))


def settle_without_total(solver: Solver) -> None:
    """Settle what each surveyed frontier proves by itself."""
    for frontier in solver.frontiers:
        if frontier.paths is not None:
            settle_certain_boxes(solver.knowledge, frontier, frontier.unseen_certainties())
        elif frontier.diagram is not None:
            risks = locally_proven(frontier.diagram, vec[float]([0.5] * len(frontier.boxes)))
            settle_certain_boxes(solver.knowledge, frontier, risks)
