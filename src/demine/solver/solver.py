"""The solver: knowledge together with its frontiers, which are counted again only where they change."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.solver.budget import Budget
from demine.solver.counting import weigh
from demine.solver.frontier import Frontier, Surveyor
from demine.solver.knowledge import SAFE, UNKNOWN, Knowledge
from demine.solver.odds import Odds, settle_certain_boxes
from demine.solver.support import locally_proven

# Enough for any ordinary position. Past it, proving cells piece by piece usually breaks the frontier up.
FIRST_TRY_STEPS: Final = 300_000
PATCH_CLUES: Final = 20
PATCH_STEPS: Final = 3_000
PATCH_OVERHEAD: Final = 400
PROVING_STEPS: Final = 60_000_000


class ContradictionError(Exception):
    """No layout fits. `conflict.explain` turns this into an error for people."""


class Solver:
    def __init__(self, knowledge: Knowledge, steps: i64) -> None:
        self.knowledge: Final = knowledge
        self.surveyor: Final = Surveyor(knowledge)
        # The most that one count may take.
        self.steps: Final = steps
        self.frontiers = vec[Frontier]()
        self.surveyed_at: i64 = 0

    def start_again(self) -> None:
        self.frontiers = vec[Frontier]()
        self.surveyed_at = 0

    def survey(self, steps: i64) -> None:
        self.frontiers = self.surveyor.survey(self.frontiers, self.surveyed_at, Budget(steps))
        self.surveyed_at = self.knowledge.moment()

    def count(self) -> Odds | None:
        """The odds as things stand, or None when no layout fits."""
        if not self.knowledge.propagate():
            return None
        self.survey(min(self.steps, FIRST_TRY_STEPS))
        if self._has_uncounted() and self.steps > FIRST_TRY_STEPS:
            if not self._prove_in_patches():
                return None
            self.start_again()
            self.survey(self.steps)
        return weigh(self.knowledge, self.frontiers)

    def deduce(self) -> Odds | None:
        """Settle certain cells, if there are any. Otherwise return the odds, which then hold none."""
        knowledge = self.knowledge
        moment = knowledge.moment()
        if not knowledge.propagate():
            raise ContradictionError
        if knowledge.moment() == moment:
            self.survey(min(self.steps, FIRST_TRY_STEPS))
            # Most deductions need no mine total, and then the unchanged frontiers cost nothing.
            for frontier in self.frontiers:
                settle_certain_boxes(knowledge, frontier, frontier.unseen_certainties())
        if knowledge.moment() != moment:
            return None
        odds = self.count()
        if odds is None:
            raise ContradictionError
        odds.settle_certain(knowledge)
        return odds if knowledge.moment() == moment else None

    def suppose(self, odds: Odds, cell: i64, number: i64) -> Odds | None:
        """The odds if a covered cell showed this number. The caller returns the knowledge to its moment."""
        knowledge = self.knowledge
        moment = knowledge.moment()
        if knowledge.state[cell] == UNKNOWN:
            knowledge.settle(cell, SAFE)
        knowledge.show(cell, number)
        return self.recount(odds, moment)

    def recount(self, odds: Odds, moment: i64) -> Odds | None:
        """The odds now, from those at an earlier moment, leaving the solver's own frontiers as they are."""
        if not self.knowledge.propagate():
            return None
        frontiers = self.surveyor.survey(odds.frontiers, moment, Budget(FIRST_TRY_STEPS))
        return weigh(self.knowledge, frontiers)

    def _has_uncounted(self) -> bool:
        for frontier in self.frontiers:  # noqa: SIM110 - a generator is slow when compiled
            if frontier.paths is None and not frontier.is_impossible():
                return True
        return False

    def _prove_in_patches(self) -> bool:
        """Settle what small groups of clues prove by themselves. False when one of them is impossible."""
        knowledge, budget = self.knowledge, Budget(PROVING_STEPS)
        unknown_before: i64 = -1
        rounds: i64 = 0
        while knowledge.unknown_count != unknown_before and budget.left > 0:
            unknown_before = knowledge.unknown_count
            covered = vec[bool]([False] * len(knowledge.state))
            for frontier in self.frontiers:
                if frontier.paths is not None:
                    continue
                for place in range(len(frontier.clues)):
                    # Each round starts elsewhere, so that the patches' edges fall elsewhere.
                    clue = frontier.clues[(place + rounds * 7) % len(frontier.clues)]
                    wanted = knowledge.unknown_around[clue] > 0 and not covered[clue] and budget.left > 0
                    if wanted and not self._prove_patch(clue, covered, budget):
                        return False
            rounds += 1
        return True

    def _prove_patch(self, centre: i64, covered: vec[bool], budget: Budget) -> bool:
        patch = self.surveyor.grow(centre, PATCH_CLUES)
        for place in range((len(patch.clues) + 1) // 2):
            covered[patch.clues[place]] = True
        allowance = Budget(PATCH_STEPS)
        patch.count(allowance)
        budget.spend(PATCH_STEPS - min(allowance.left, PATCH_STEPS) + PATCH_OVERHEAD)
        if patch.is_impossible():
            self.knowledge.broken_clue = centre
            return False
        if patch.diagram is not None:
            risks = locally_proven(patch.diagram, vec[float]([0.5] * len(patch.boxes)))
            settle_certain_boxes(self.knowledge, patch, risks)
        return self.knowledge.propagate()
