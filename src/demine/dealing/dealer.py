"""Drawing layouts until logic solves one, which is uniform among those that it solves."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from demine.board.neighbors import Neighbors
from demine.board.rng import Rng
from demine.dealing.reasoner import MINE_TOTAL, UNSOLVED, Reasoner
from demine.solver.budget import Budget
from demine.solver.knowledge import NOWHERE

ANY_TECHNIQUE: Final = -2
MINES_LAID_PER_STEP: Final = 3
STEPS_PER_LAYOUT: Final = 4


class Dealer:
    """Holds one layout at a time. `wanted` is the hardest technique that it must need, or ANY_TECHNIQUE."""

    def __init__(
        self, neighbors: Neighbors, total: i64, clear: list[int], wanted: i64, rng: Rng, budget: Budget
    ) -> None:
        """`clear` lists the cells that get no mine, with the start first."""
        self.neighbors: Final = neighbors
        self.total: Final = total
        self.clear: Final = vec[i64](clear)
        self.start: Final[i64] = clear[0]
        self.wanted: Final = wanted
        self.rng: Final = rng
        self.budget: Final = budget
        self.mined: Final = vec[u8]([0] * len(neighbors))
        self.deck: Final = vec[i64]([cell for cell in range(len(self.mined)) if cell not in self.clear])
        self.judge = Reasoner(neighbors, self.mined, total, budget)
        # For each cell, the mine next to it that was looked at last.
        self.touched: Final = vec[i64]([NOWHERE] * len(self.mined))
        # What the layout was last found to need.
        self.needed: i64 = UNSOLVED

    def replace_judge(self) -> None:
        self.judge = Reasoner(self.neighbors, self.mined, self.total, self.budget)

    def mines(self) -> list[int]:
        return [int(cell) for cell in range(len(self.mined)) if self.mined[cell]]

    def lay(self, mines: list[int]) -> None:
        for cell in self.deck:
            self.mined[cell] = 0
        for mine in mines:
            self.mined[mine] = 1

    def shuffle(self) -> None:
        """Lay the mines afresh. Any that are there must lie on the first cells of the deck."""
        deck, mined = self.deck, self.mined
        for place in range(self.total):
            mined[deck[place]] = 0
        for place in range(self.total):
            other = place + self.rng.below(len(deck) - place)
            cell = deck[other]
            deck[other] = deck[place]
            deck[place] = cell
            mined[cell] = 1
        self.budget.spend(STEPS_PER_LAYOUT + self.total // MINES_LAID_PER_STEP)

    def verify(self) -> bool:
        """Whether logic solves the layout from scratch, at the difficulty wanted."""
        any_will_do = self.wanted == ANY_TECHNIQUE
        self.needed = self.judge.grade(self.start, MINE_TOTAL if any_will_do else self.wanted)
        return self.needed != UNSOLVED and (any_will_do or self.needed == self.wanted)

    def draw(self) -> bool:
        """False when the budget runs out first."""
        self.lay([])
        while self.budget.left >= 0:
            self.shuffle()
            if not self._has_sealed_pair() and self.verify():
                return True
        return False

    def _has_sealed_pair(self) -> bool:
        """Whether a shuffled mine could swap with a neighbour unseen by any number, which no logic solves."""
        steps, mined, touched = self.neighbors.steps, self.mined, self.touched
        for place in range(self.total):
            mine = self.deck[place]
            safe_around: i64 = 0
            for step in steps[mine]:
                touched[mine + step] = mine
                safe_around += 1 - i64(mined[mine + step])
            for step in steps[mine]:
                if not mined[mine + step] and mine + step != self.start:
                    shared: i64 = 1
                    for onward in steps[mine + step]:
                        if not mined[mine + step + onward]:
                            if touched[mine + step + onward] != mine:
                                shared = 0
                                break
                            shared += 1
                    if shared == safe_around:
                        return True
        return False
