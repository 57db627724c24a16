"""What is settled about each cell, kept up to date by the one-number rules."""

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from demine.board.codes import COVERED, MAX_NUMBER
from demine.board.codes import MINE as MINE_CODE
from demine.board.neighbors import Neighbors

UNKNOWN: Final = 0
SAFE: Final = 1
MINE: Final = 2

# Stands for the number of a cell that shows none. It is so large that no rule ever fires on it.
NO_NUMBER: Final = 1000
NO_TOTAL: Final = -(1 << 40)
NOWHERE: Final = -1


class Knowledge:
    """Cells proven safe or mined, and what each number still needs. Every change can be taken back."""

    def __init__(self, neighbors: Neighbors, total: i64) -> None:
        self.steps: Final = neighbors.steps
        self.state: Final = vec[i64]([UNKNOWN] * len(self.steps))
        self.unknown_around: Final = neighbors.counts[:]
        self.need: Final = vec[i64]([NO_NUMBER] * len(self.steps))
        self.has_total: Final = total != NO_TOTAL
        self.mines_left = total
        self.unknown_count = len(self.steps)
        # A settled cell, or ~cell for a number that was shown.
        self.trail = vec[i64](capacity=256)
        self.shown = vec[i64](capacity=128)
        self.pending = vec[i64](capacity=64)
        self.broken_clue: i64 = NOWHERE

    def read_cells(self, codes: bytes) -> None:
        """Take in which cells of a position are open, blank or known mines, but not their numbers."""
        unknown_around = self.unknown_around
        for cell in range(len(self.steps)):
            code: i64 = codes[cell]
            if code >= COVERED:
                continue
            if code == MINE_CODE:
                self.settle(cell, MINE)
                continue
            # What settle does, without the trail and the rules, which no number needs yet.
            self.state[cell] = SAFE
            self.unknown_count -= 1
            for step in self.steps[cell]:
                unknown_around[cell + step] -= 1

    def read_numbers(self, codes: bytes) -> None:
        # Settling the obvious mines first finishes most numbers, which then need not be taken in at all.
        for cell in range(len(self.steps)):
            unknown = self.unknown_around[cell]
            if unknown and unknown + self.mines_around(cell) == codes[cell]:
                self._settle_around(cell, MINE)
        for cell in range(len(self.steps)):
            code: i64 = codes[cell]
            if code <= MAX_NUMBER and (self.unknown_around[cell] or code != self.mines_around(cell)):
                self.show(cell, code)

    def mines_around(self, cell: i64) -> i64:
        """The settled mines next to a cell whose number is not shown."""
        return NO_NUMBER - self.need[cell]

    def is_clue(self, cell: i64) -> bool:
        return self.need[cell] <= MAX_NUMBER

    def settle(self, cell: i64, state: i64) -> None:
        mines: i64 = 1 if state == MINE else 0
        self.state[cell] = state
        self.unknown_count -= 1
        self.mines_left -= mines
        self.trail = append(self.trail, cell)
        for step in self.steps[cell]:
            other = cell + step
            unknown = self.unknown_around[other] - 1
            need = self.need[other] - mines
            self.unknown_around[other] = unknown
            self.need[other] = need
            # A number becomes full or empty before it can break, so this also catches every conflict.
            if unknown and (need == 0 or need == unknown):
                self.pending = append(self.pending, other)

    def show(self, cell: i64, number: i64) -> None:
        """Add the number of a cell that is settled as safe."""
        self.need[cell] += number - NO_NUMBER
        self.trail = append(self.trail, ~cell)
        self.shown = append(self.shown, number)
        if not 0 < self.need[cell] < self.unknown_around[cell]:
            self.pending = append(self.pending, cell)

    def propagate(self) -> bool:
        """Apply the one-number rules until they stall. False means that `broken_clue` cannot be met."""
        while len(self.pending):
            self.pending, clue = pop(self.pending)
            need, unknown = self.need[clue], self.unknown_around[clue]
            if need < 0 or need > unknown:
                self.broken_clue = clue
                return False
            if unknown:
                self._settle_around(clue, MINE if need else SAFE)
        return True

    def _settle_around(self, cell: i64, state: i64) -> None:
        for step in self.steps[cell]:
            if self.state[cell + step] == UNKNOWN:
                self.settle(cell + step, state)

    def moment(self) -> i64:
        return len(self.trail)

    def return_to(self, moment: i64) -> None:
        """Take back what came after a moment at which no rule was waiting to be applied."""
        if len(self.pending):
            self.pending = vec[i64]()
        while len(self.trail) > moment:
            self.trail, cell = pop(self.trail)
            if cell < 0:
                self.shown, number = pop(self.shown)
                self.need[~cell] += NO_NUMBER - number
                continue
            mines: i64 = 1 if self.state[cell] == MINE else 0
            self.state[cell] = UNKNOWN
            self.unknown_count += 1
            self.mines_left += mines
            for step in self.steps[cell]:
                self.unknown_around[cell + step] += 1
                self.need[cell + step] += mines


def knowledge_of(neighbors: Neighbors, codes: bytes, total: int | None) -> Knowledge:
    """A position's cells and numbers, with the rules not yet applied in full."""
    knowledge = Knowledge(neighbors, NO_TOTAL if total is None else total)
    knowledge.read_cells(codes)
    knowledge.read_numbers(codes)
    return knowledge
