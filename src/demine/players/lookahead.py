"""Trying a click: each number that it might show, with its chance and the position that follows."""

from typing import Final

from mypy_extensions import i64

from demine.players.outlook import Outlook
from demine.solver.odds import Odds
from demine.solver.solver import Solver

ROUNDING: Final = 1e-9
# The highest numbers are not worth a trial once they are, together, rarer than this.
NEGLIGIBLE_CHANCE: Final = 0.002


class Outcomes:
    """Steps through a click's outcomes. The solver's knowledge stands in each until the next is asked for."""

    def __init__(self, solver: Solver, odds: Odds, cell: i64, safety: float, since: i64) -> None:
        self.solver: Final = solver
        self.odds: Final = odds
        self.cell: Final = cell
        self.since: Final = since
        knowledge = solver.knowledge
        self.moment: Final = knowledge.moment()
        self.number = knowledge.mines_around(cell)
        self.highest: Final = self.number + knowledge.unknown_around[cell]
        self.chance = 0.0
        self.chance_left = safety
        self.count: i64 = 0

    def next(self) -> Outlook | None:
        while True:
            self.stop()
            if self.number > self.highest or self.chance_left < ROUNDING:
                return None
            after = self.solver.suppose(self.odds, self.cell, self.number)
            self.number += 1
            if after is not None and after.exact:
                self.chance = after.share_of(self.odds)
                self.chance_left -= self.chance
                self.count += 1
                return Outlook(self.solver.knowledge, after, self.since)

    def next_likely(self) -> Outlook | None:
        if self.chance_left > NEGLIGIBLE_CHANCE:
            return self.next()
        self.stop()
        return None

    def stop(self) -> None:
        self.solver.knowledge.return_to(self.moment)

    def is_dead(self) -> bool:
        """Whether the outcome in hand is the only one."""
        return self.count == 1 and self.chance_left < ROUNDING
