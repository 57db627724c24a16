"""Asking the solver what some of the numbers prove without the others."""

from collections.abc import Iterable, Sequence

from demine.board.position import Position
from demine.solver.analysis import ANALYSIS_STEPS
from demine.solver.beliefs import Beliefs
from demine.solver.counting import weigh
from demine.solver.knowledge import MINE, NO_TOTAL, SAFE, Knowledge
from demine.solver.proofs.arguments import Need
from demine.solver.proofs.certainties import settle_without_total
from demine.solver.solver import Solver
from demine.solver.support import Sums, Support, span

# What a trial costs beside its diagrams, in the time of one of their edges.
WORK_PER_TRIAL = 200
WORK_PER_CLUE = 40


class Trials:
    def __init__(self, position: Position) -> None:
        self.codes, total = position.codes, position.board.mines
        self.knowledge = Knowledge(position.board.grid.neighbors, NO_TOTAL if total is None else total)
        self.knowledge.read_cells(self.codes)
        self.solver = Solver(self.knowledge, ANALYSIS_STEPS)
        self.work = 0

    def settle(self, cell: int, is_mine: bool) -> None:
        self.knowledge.settle(cell, MINE if is_mine else SAFE)

    def proven(self, needs: Sequence[Need], with_total: bool = False) -> list[int]:
        """The unsettled cells that these numbers decide."""
        knowledge = self.knowledge
        moment = knowledge.moment()
        self._survey(needs)
        if with_total:
            odds = weigh(knowledge, self.solver.frontiers)
            if odds is not None:
                odds.settle_certain(knowledge)
            self.work += len(self.codes) // 8
        else:
            settle_without_total(self.solver)
        cells = [cell for cell in knowledge.trail[moment:] if cell >= 0]
        knowledge.return_to(moment)
        return cells

    def mine_counts(self, needs: Sequence[Need], size: int, supposed: Iterable[tuple[int, bool]]) -> int:
        """Bit n says that n mines fit in an area of `size` cells, which holds all those named here."""
        knowledge = self.knowledge
        moment, mines, unknown = knowledge.moment(), knowledge.mines_left, knowledge.unknown_count
        for cell, is_mine in supposed:
            self.settle(cell, is_mine)
        counts = 0
        if self._survey(needs):
            free = size - (unknown - knowledge.unknown_count)
            parts = []
            for frontier in self.solver.frontiers:
                free -= frontier.size
                if frontier.diagram is None:
                    parts.append(span(*Beliefs(frontier).mine_bounds()))
                else:
                    parts.append(Support(frontier.diagram, frontier.diagram.mines).counts)
            counts = Sums([*parts, span(0, free)]).whole << mines - knowledge.mines_left
        knowledge.return_to(moment)
        return counts

    def _survey(self, needs: Sequence[Need]) -> bool:
        solver = self.solver
        solver.start_again()
        solver.surveyed_at = self.knowledge.moment()
        self.work += WORK_PER_TRIAL + WORK_PER_CLUE * len(needs)
        for need in needs:
            self.knowledge.show(need.clue, self.codes[need.clue])
        if not self.knowledge.propagate():
            return False
        solver.survey(solver.steps)
        for frontier in solver.frontiers:
            if frontier.is_impossible():
                return False
            self.work += solver.steps if frontier.diagram is None else len(frontier.diagram.mines)
        return True
