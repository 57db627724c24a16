"""Playing a layout by logic alone, with the easiest technique that makes progress.

Knowing more never spoils a deduction, so the order of the moves does not change which techniques are needed.
"""

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, u8

from demine.board.neighbors import Neighbors
from demine.solver.budget import Budget
from demine.solver.frontier import EVERY_CLUE
from demine.solver.knowledge import MINE, SAFE, UNKNOWN, Knowledge
from demine.solver.odds import settle_certain_boxes
from demine.solver.solver import FIRST_TRY_STEPS, Solver
from demine.solver.support import locally_proven

# Techniques, in the order of `Difficulty`.
ONE_NUMBER: Final = 0
TWO_NUMBERS: Final = 1
SEVERAL_NUMBERS: Final = 2
MINE_TOTAL: Final = 3
UNSOLVED: Final = -1

# A step is about the work of settling one cell.
STEPS_PER_PAIRING: Final = 2
STEPS_PER_COUNTED_CELL: Final = 8
COUNTING_STEPS_PER_STEP: Final = 4


class ClueStack:
    """Clues that wait to be looked at, each at most once."""

    def __init__(self, cells: i64) -> None:
        self.clues = vec[i64](capacity=64)
        self.holds: Final = vec[bool]([False] * cells)

    def add(self, clue: i64) -> None:
        if not self.holds[clue]:
            self.holds[clue] = True
            self.clues = append(self.clues, clue)

    def take(self) -> i64:
        self.clues, clue = pop(self.clues)
        self.holds[clue] = False
        return clue

    def clear(self) -> None:
        while len(self.clues):
            self.take()


class Reasoner:
    """It reads `mined` only to show the number of a cell that it has proven safe."""

    def __init__(self, neighbors: Neighbors, mined: vec[u8], total: i64, budget: Budget) -> None:
        self.knowledge: Final = Knowledge(neighbors, total)
        self.solver: Final = Solver(self.knowledge, FIRST_TRY_STEPS)
        self.mined: Final = mined
        self.budget: Final = budget
        # A changed clue is tried in pairs, and then with its whole frontier.
        self.to_pair: Final = ClueStack(len(mined))
        self.to_count: Final = ClueStack(len(mined))
        self.shared: Final = vec[i64]([0] * len(mined))
        self.partners = vec[i64](capacity=32)
        self.opened_until: i64 = 0
        self.noticed_until: i64 = 0
        self.hardest: i64 = ONE_NUMBER
        # Whether a frontier was too tangled to count, so that a deduction may have been missed.
        self.has_skipped = False

    def grade(self, start: i64, limit: i64) -> i64:
        """Play from scratch. Returns the hardest technique needed, or UNSOLVED if `limit` is not enough."""
        self.begin(start)
        return self.finish(limit)

    def finish(self, limit: i64) -> i64:
        while not self.advance(min(limit, SEVERAL_NUMBERS), EVERY_CLUE):
            if limit < MINE_TOTAL or self.has_skipped or self.budget.left < 0 or not self.use_total():
                return UNSOLVED
        return self.hardest

    def begin(self, start: i64) -> None:
        self.return_to(0)
        self.knowledge.settle(start, SAFE)

    def return_to(self, moment: i64) -> None:
        """Go back to a moment at which every cell known to be safe was open, and grade afresh from there."""
        self.knowledge.return_to(moment)
        self.to_pair.clear()
        self.to_count.clear()
        self.opened_until = self.noticed_until = moment
        self.hardest = ONE_NUMBER
        self.has_skipped = False

    def flip(self, cell: i64) -> None:
        """Add or remove the mine of an unknown cell, and correct the numbers around it."""
        knowledge = self.knowledge
        change: i64 = -1 if self.mined[cell] else 1
        self.mined[cell] ^= 1
        knowledge.mines_left += change
        for step in knowledge.steps[cell]:
            if knowledge.state[cell + step] == SAFE:
                knowledge.need[cell + step] += change

    def look_again(self, cell: i64) -> None:
        """Queue the numbers around an unknown cell for every technique, once the flipping is over."""
        knowledge = self.knowledge
        for step in knowledge.steps[cell]:
            clue = cell + step
            if knowledge.state[clue] == SAFE:
                self.to_pair.add(clue)
                if not 0 < knowledge.need[clue] < knowledge.unknown_around[clue]:
                    knowledge.pending = append(knowledge.pending, clue)

    def number(self, cell: i64) -> i64:
        mines: i64 = 0
        for step in self.knowledge.steps[cell]:
            mines += i64(self.mined[cell + step])
        return mines

    def safe_left(self) -> i64:
        return self.knowledge.unknown_count - self.knowledge.mines_left

    def advance(self, limit: i64, most_clues: i64) -> bool:
        """Go as far as the numbers allow, without the mine total. Says whether every safe cell is open."""
        while True:
            self._use_one_number()
            if not self.safe_left():
                return True
            if limit == ONE_NUMBER:
                return False
            self._notice_changes()
            if self._use_two_numbers():
                self.hardest = max(self.hardest, TWO_NUMBERS)
            elif limit >= SEVERAL_NUMBERS and self._use_several_numbers(most_clues):
                self.hardest = max(self.hardest, SEVERAL_NUMBERS)
            else:
                return False

    def use_total(self) -> bool:
        """Settle what the mine total decides, and say whether that is anything."""
        knowledge = self.knowledge
        moment = knowledge.moment()
        self.solver.start_again()
        odds = self.solver.count()
        assert odds is not None, "the layout itself fits"
        self.budget.spend(STEPS_PER_COUNTED_CELL * (1 + knowledge.unknown_count - odds.outside))
        odds.settle_certain(knowledge)
        if knowledge.moment() == moment:
            return False
        self.hardest = MINE_TOTAL
        return True

    def _use_one_number(self) -> None:
        knowledge = self.knowledge
        knowledge.propagate()
        while self.opened_until < len(knowledge.trail):
            cell = knowledge.trail[self.opened_until]
            self.opened_until += 1
            if cell < 0:
                continue
            self.budget.spend(1)
            if knowledge.state[cell] == SAFE:
                knowledge.show(cell, self.number(cell))
                knowledge.propagate()

    def _notice_changes(self) -> None:
        knowledge = self.knowledge
        for place in range(self.noticed_until, len(knowledge.trail)):
            cell = knowledge.trail[place]
            if cell >= 0:
                for step in knowledge.steps[cell]:
                    if knowledge.unknown_around[cell + step] and knowledge.state[cell + step] == SAFE:
                        self.to_pair.add(cell + step)
            elif knowledge.unknown_around[~cell]:
                self.to_pair.add(~cell)
        self.noticed_until = len(knowledge.trail)

    def _use_two_numbers(self) -> bool:
        while len(self.to_pair.clues):
            clue = self.to_pair.take()
            if not self.knowledge.unknown_around[clue]:
                continue
            self.budget.spend(STEPS_PER_PAIRING)
            if self._pair_off(clue):
                self.to_pair.add(clue)
                return True
            self.to_count.add(clue)
        return False

    def _pair_off(self, clue: i64) -> bool:
        """The one thing that two numbers prove and neither does alone.

        When one needs more than the other by as many cells as it has to itself, those are mines and the
        other's own cells are safe.
        """
        knowledge, shared = self.knowledge, self.shared
        for step in knowledge.steps[clue]:
            cell = clue + step
            if knowledge.state[cell] == UNKNOWN:
                for onward in knowledge.steps[cell]:
                    other = cell + onward
                    if knowledge.state[other] == SAFE:
                        if not shared[other]:
                            self.partners = append(self.partners, other)
                        shared[other] += 1
        found = False
        while len(self.partners):
            self.partners, other = pop(self.partners)
            own = knowledge.unknown_around[clue] - shared[other]
            others = knowledge.unknown_around[other] - shared[other]
            excess = knowledge.need[clue] - knowledge.need[other]
            shared[other] = 0
            if not found and own + others > 0 and (excess == own or -excess == others):
                found = True
                self._settle_own_cells(clue, other, MINE if excess == own else SAFE)
                self._settle_own_cells(other, clue, SAFE if excess == own else MINE)
        return found

    def _settle_own_cells(self, clue: i64, other: i64, state: i64) -> None:
        knowledge = self.knowledge
        for step in knowledge.steps[clue]:
            cell = clue + step
            if knowledge.state[cell] == UNKNOWN and cell - other not in knowledge.steps[other]:
                knowledge.settle(cell, state)

    def _use_several_numbers(self, most_clues: i64) -> bool:
        knowledge, surveyor = self.knowledge, self.solver.surveyor
        moment, first_mark = knowledge.moment(), surveyor.base
        # Every waiting frontier is counted before any cell is opened, so a long one is counted seldom.
        while len(self.to_count.clues) and self.budget.left >= 0:
            clue = self.to_count.take()
            if not knowledge.unknown_around[clue] or surveyor.mark[clue] >= first_mark:
                continue
            frontier = surveyor.grow(clue, most_clues)
            allowance = Budget(FIRST_TRY_STEPS)
            frontier.count(allowance)
            counting = max(0, FIRST_TRY_STEPS - allowance.left) // COUNTING_STEPS_PER_STEP
            self.budget.spend(STEPS_PER_COUNTED_CELL * frontier.size + counting)
            diagram = frontier.diagram
            if diagram is None:
                self.has_skipped = True
            elif frontier.paths is None:
                risks = locally_proven(diagram, vec[float]([0.5] * len(frontier.boxes)))
                settle_certain_boxes(knowledge, frontier, risks)
            else:
                settle_certain_boxes(knowledge, frontier, frontier.unseen_certainties())
        return knowledge.moment() != moment
