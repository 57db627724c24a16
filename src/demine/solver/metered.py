"""A solver whose trials are paid for, so that any search made with it keeps to a budget."""

from typing import Final

from mypy_extensions import i64

from demine.solver.budget import Budget
from demine.solver.counting import weigh
from demine.solver.endgame import OutOfBudgetError
from demine.solver.knowledge import Knowledge
from demine.solver.odds import Odds
from demine.solver.solver import FIRST_TRY_STEPS, Solver


class MeteredSolver(Solver):
    def __init__(self, knowledge: Knowledge, steps: i64, budget: Budget) -> None:
        super().__init__(knowledge, steps)
        self.budget: Final = budget
        # What a trial costs besides its diagrams, which depends on what the search then does with it.
        self.overhead: i64 = 0
        # A frontier that changed is counted again, and then all are weighed against the total.
        self.per_counting_step: i64 = 1
        self.per_edge: i64 = 2

    def recount(self, odds: Odds, moment: i64) -> Odds | None:
        """May raise OutOfBudgetError, and then leaves the knowledge as the trial had it."""
        if not self.knowledge.propagate():
            return None
        counting = Budget(FIRST_TRY_STEPS)
        frontiers = self.surveyor.survey(odds.frontiers, moment, counting)
        steps = self.overhead + (FIRST_TRY_STEPS - counting.left) * self.per_counting_step
        for frontier in frontiers:
            if frontier.diagram is not None:
                steps += len(frontier.diagram.ways) * self.per_edge
        if not self.budget.spend(steps):
            raise OutOfBudgetError
        return weigh(self.knowledge, frontiers)
