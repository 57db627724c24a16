"""Making a layout solvable by changing it wherever logic gets stuck.

A pass plays the layout, and at each dead end empties or fills the unknown cells around one number. That
hardly ever spoils an earlier deduction, so play goes on. Emptying and filling take turns, which keeps the
mines spread out and their count nearly right. The rest is put right blindly, for the next pass to check.
"""

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from demine.dealing.dealer import ANY_TECHNIQUE, Dealer
from demine.dealing.hardening import harden_ending, plant
from demine.dealing.reasoner import MINE_TOTAL, SEVERAL_NUMBERS, TWO_NUMBERS, UNSOLVED, Reasoner
from demine.solver.knowledge import MINE, NOWHERE, SAFE, UNKNOWN

CLUES_COMPARED: Final = 8
# Counting only this many clues at a time keeps a dead end cheap on a long frontier.
PATCH_CLUES: Final = 24
MOST_UNKNOWN_FOR_TOTAL: Final = 32
# With no more live clues than this, filling might wall the player in. It grows each time that happens.
NARROW_FRONT: Final = 6
CLUES_KEPT_TIDY: Final = 128
MOST_MINES_OWED: Final = 2
TRIES_FOR_A_CELL: Final = 64
PASSES_PER_LAYOUT: Final = 200
# Planted trouble is all alike, so chance gets some tries first.
CELLS_DEALT_BEFORE_PLANTING: Final = 50_000
# A layout that is too easy gets this many times its cost so far for a new ending.
EFFORT_ON_ENDING: Final = 2
STEPS_PER_DEAD_END: Final = 16
STEPS_PER_PASS: Final = 32
CELLS_SET_UP_PER_STEP: Final = 2


def repair(dealer: Dealer) -> bool:
    """Leave the dealer with a verified layout. False when the budget runs out first."""
    attempts: i64 = 0
    while dealer.budget.left >= 0:
        dealer.lay([])
        dealer.shuffle()
        attempts += 1
        if dealer.wanted >= TWO_NUMBERS and attempts * len(dealer.mined) > CELLS_DEALT_BEFORE_PLANTING:
            plant(dealer)
        if _mend(dealer):
            return True
    return False


def _mend(dealer: Dealer) -> bool:
    narrow: i64 = NARROW_FRONT
    steps_before = dealer.budget.left
    for _ in range(PASSES_PER_LAYOUT):
        if dealer.budget.left < 0:
            break
        current = Pass(dealer, narrow)
        if not current.play():
            if current.breach():
                narrow += 1 + narrow // 4
        elif not current.surplus:
            if dealer.verify():
                return True
            if dealer.needed != UNSOLVED:
                return harden_ending(dealer, EFFORT_ON_ENDING * (steps_before - dealer.budget.left))
        current.restore_count()
    return False


class Pass:
    def __init__(self, dealer: Dealer, narrow: i64) -> None:
        self.dealer: Final = dealer
        self.narrow: Final = narrow
        self.reasoner: Final = Reasoner(dealer.neighbors, dealer.mined, dealer.total, dealer.budget)
        self.knowledge: Final = self.reasoner.knowledge
        # How many more mines the layout holds than it should.
        self.surplus: i64 = 0
        # Every clue that has unknown neighbours, and some that no longer do.
        self.clues = vec[i64]()
        self.listed_until: i64 = 0
        dealer.budget.spend(STEPS_PER_PASS + len(dealer.mined) // CELLS_SET_UP_PER_STEP)

    def play(self) -> bool:
        """Whether every safe cell was reached. If not, mines wall the rest off or the budget is spent."""
        reasoner, wanted = self.reasoner, self.dealer.wanted
        limit: i64 = TWO_NUMBERS if wanted == ANY_TECHNIQUE else min(wanted, SEVERAL_NUMBERS)
        reasoner.begin(self.dealer.start)
        while not reasoner.advance(limit, PATCH_CLUES):
            is_ending = wanted == MINE_TOTAL and self.knowledge.unknown_count <= MOST_UNKNOWN_FOR_TOTAL
            if is_ending and reasoner.use_total():
                continue
            if not self.dealer.budget.spend(STEPS_PER_DEAD_END) or not self._unblock():
                return False
        return True

    def _unblock(self) -> bool:
        """Empty or fill the cells around the number, among a few, that takes the fewest changes."""
        knowledge = self.knowledge
        self._list_clues()
        must_empty = len(self.clues) <= self.narrow and self.reasoner.safe_left() > len(self.clues)
        may_empty, may_fill = must_empty or self.surplus >= 0, not must_empty and self.surplus <= 0
        best: i64 = NOWHERE
        fewest: i64 = len(knowledge.state)
        fill = False
        for _ in range(CLUES_COMPARED):
            clue = self._random_clue()
            if clue == NOWHERE:
                return False
            mines = knowledge.need[clue]
            if may_empty and mines < fewest:
                best, fewest, fill = clue, mines, False
            if may_fill and knowledge.unknown_around[clue] - mines < fewest:
                best, fewest, fill = clue, knowledge.unknown_around[clue] - mines, True
        for step in knowledge.steps[best]:
            if knowledge.state[best + step] == UNKNOWN and bool(self.dealer.mined[best + step]) != fill:
                self._flip(best + step)
        for step in knowledge.steps[best]:
            if knowledge.state[best + step] == UNKNOWN:
                self.reasoner.look_again(best + step)
        self._bury_owed_mines()
        return True

    def _list_clues(self) -> None:
        knowledge = self.knowledge
        for place in range(self.listed_until, len(knowledge.trail)):
            entry = knowledge.trail[place]
            if entry < 0 and knowledge.unknown_around[~entry]:
                self.clues = append(self.clues, ~entry)
        self.listed_until = len(knowledge.trail)
        if len(self.clues) <= CLUES_KEPT_TIDY:
            self.clues = vec[i64]([clue for clue in self.clues if knowledge.unknown_around[clue]])

    def _random_clue(self) -> i64:
        while len(self.clues):
            place = self.dealer.rng.below(len(self.clues))
            if self.knowledge.unknown_around[self.clues[place]]:
                return self.clues[place]
            self.clues[place] = self.clues[len(self.clues) - 1]
            self.clues, _ = pop(self.clues)
        return NOWHERE

    def _flip(self, cell: i64) -> None:
        self.surplus += -1 if self.dealer.mined[cell] else 1
        self.reasoner.flip(cell)

    def _bury_owed_mines(self) -> None:
        """Put mines that filling has not used up where no number sees them yet."""
        knowledge, dealer = self.knowledge, self.dealer
        tries: i64 = 0
        while self.surplus < -MOST_MINES_OWED and tries < TRIES_FOR_A_CELL:
            tries += 1
            cell = dealer.deck[dealer.rng.below(len(dealer.deck))]
            if knowledge.state[cell] == UNKNOWN and not dealer.mined[cell] and not self._is_seen(cell):
                self._flip(cell)
                tries = 0

    def _is_seen(self, cell: i64) -> bool:
        for step in self.knowledge.steps[cell]:  # noqa: SIM110 - a generator is slow when compiled
            if self.knowledge.state[cell + step] == SAFE:
                return True
        return False

    def breach(self) -> bool:
        """Fill the safe cells that are walled off, if they are few. Else open the wall, and return True."""
        knowledge, dealer = self.knowledge, self.dealer
        cut_off = self._cells(UNKNOWN, False)
        wall = vec[i64]([cell for cell in self._cells(MINE, True) if knowledge.unknown_around[cell]])
        if len(cut_off) <= 2 + knowledge.moment() // 64:
            self._flip_blindly(cut_off, len(cut_off))
            return False
        self._flip_blindly(wall, 2 + len(wall) // 8)
        self._flip_blindly(cut_off, -self.surplus)
        dealer.budget.spend(len(wall))
        return True

    def restore_count(self) -> None:
        """Take spare mines from those that numbers see, and put missing ones on open cells."""
        for state in MINE, UNKNOWN, SAFE:
            if self.surplus > 0:
                self._flip_blindly(self._cells(state, True), self.surplus)
        for state in UNKNOWN, SAFE, MINE:
            if self.surplus < 0:
                self._flip_blindly(self._cells(state, False), -self.surplus)

    def _cells(self, state: i64, mined: bool) -> vec[i64]:
        states, dealer = self.knowledge.state, self.dealer
        return vec[i64](
            [cell for cell in dealer.deck if states[cell] == state and bool(dealer.mined[cell]) == mined]
        )

    def _flip_blindly(self, cells: vec[i64], count: i64) -> None:
        """Flip some of the cells at random, once play is over."""
        mined = self.dealer.mined
        for place in range(min(count, len(cells))):
            other = place + self.dealer.rng.below(len(cells) - place)
            cell = cells[other]
            cells[other] = cells[place]
            self.surplus += -1 if mined[cell] else 1
            mined[cell] ^= 1
