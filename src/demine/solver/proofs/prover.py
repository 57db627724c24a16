"""Finding the steps, always the easiest that is available."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from demine.board.codes import COVERED, MINE
from demine.solver.budget import Budget
from demine.solver.proofs.arguments import TOTAL, Argument, Deduction, Need, Pair, Single, Supposition
from demine.solver.proofs.bounds import Bounds
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.ledger import Ledger
from demine.solver.proofs.pairs import effort, named, pair_of
from demine.solver.proofs.refutation import Refuter
from demine.solver.proofs.several import Several
from demine.solver.proofs.total import clues_with_total
from demine.solver.proofs.trials import Trials

LONGEST_CHAIN_OF_GROUPS = 8
GROUPING_STEPS = 30_000
REFUTING_STEPS = 200_000
MOST_CELLS_SUPPOSED = 4


class Prover:
    """Works with the given numbers only, or else with all of them and the total.

    `granted` mines count as proven already.
    """

    def __init__(
        self, certain: Certainties, clues: Iterable[int] | None = None, granted: Iterable[int] = ()
    ) -> None:
        self.certain, self.sees_all = certain, clues is None
        settled = dict.fromkeys(granted, True)
        if clues is None:
            clues = certain.undecided_clues if settled else certain.clues()
        self.ledger = Ledger(certain.position, sorted(clues), settled)
        self.trials = Trials(certain.position)
        for cell in settled:
            self.trials.settle(cell, True)
        in_sight = certain.cells if self.sees_all else certain.cells.intersection(self.ledger.clues_of)
        self.wanted = set(in_sight.difference(settled))
        self.needs_total = set(certain.by_total)
        self.several = Several(self.ledger, self.trials, self.wanted)
        self.made: list[Deduction] = []
        self.made_by: dict[int, int] = {}
        # The clues to look at again, alone and in pairs.
        self.unread = deque(self.ledger.needs)
        self.unpaired = set(self.ledger.needs)
        self.pairs: list[tuple[tuple[int, bool, int], int, int]] = []

    def deductions(self) -> Iterator[Deduction]:
        while self.wanted and (deduction := self._single() or self._pair() or self.harder()):
            self.make(deduction)
            yield deduction

    def make(self, deduction: Deduction) -> None:
        for cells, is_mine in (deduction.argument.mines, True), (deduction.argument.safe, False):
            for cell in sorted(cells):
                changed = self.ledger.settle(cell, is_mine)
                self.trials.settle(cell, is_mine)
                self.wanted.discard(cell)
                self.made_by[cell] = len(self.made)
                self.unread += changed
                self.unpaired.update(changed)
        self.made.append(deduction)
        if deduction.uses_total():
            # With these cells settled, the numbers alone may decide others.
            self.needs_total.difference_update(self.trials.proven(list(self.ledger.needs.values())))

    def leading_to(self, deduction: Deduction) -> list[Deduction]:
        """The deductions made before this one that it depends on, in order."""
        places: set[int] = set()
        waiting = [deduction]
        for each in waiting:
            if each.uses_total():
                place = self.made_by.get(min(each.argument.safe | each.argument.mines), len(self.made))
                places.update(range(place))
                continue
            for cell in each.premises():
                if cell in self.made_by and self.made_by[cell] not in places:
                    places.add(self.made_by[cell])
                    waiting.append(self.made[self.made_by[cell]])
        return [self.made[place] for place in sorted(places)]

    def single_at(self, clue: int) -> Deduction | None:
        need = self.ledger.needs.get(clue)
        if need is not None and need.mines in (0, len(need.cells)) and need.cells <= self.wanted:
            return Deduction((need,), Single(need))
        return None

    def pairs_at(self, clue: int) -> Iterator[Pair]:
        need = self.ledger.needs.get(clue)
        if need is not None:
            for other in self.ledger.overlapping(need):
                if (pair := pair_of(need, other)) and self._is_wanted(pair):
                    yield named(pair, self.ledger)

    def harder(self) -> Deduction | None:
        """The next step, when neither one number nor two give any."""
        local = sorted(self.wanted - self.needs_total)
        if needs := self.several.clues([cell for cell in local if cell in self.ledger.clues_of]):
            return self._argued(needs, [cell for cell in self.trials.proven(needs) if cell in self.wanted])
        if self.sees_all and self.wanted and self.trials.knowledge.has_total and (found := self._by_total()):
            cells = found.argument.safe | found.argument.mines
            return found._replace(walled_in=frozenset(filter(self._is_walled_in, cells)))
        return None

    def _is_walled_in(self, cell: int) -> bool:
        codes, around = self.certain.position.codes, self.ledger.neighbors[cell]
        return bool(around) and all(
            codes[other] == MINE or self.ledger.settled.get(other) for other in around
        )

    def _by_total(self) -> Deduction | None:
        codes, settled = self.certain.position.codes, self.ledger.settled
        unknown = frozenset(
            cell for cell, code in enumerate(codes) if code >= COVERED and cell not in settled
        )
        total = Need(TOTAL, unknown, self.trials.knowledge.mines_left)
        if total.mines in (0, len(unknown)) and unknown <= self.wanted:
            return Deduction((total,), Single(total))
        found = clues_with_total(self.ledger, self.trials, self.wanted, self.certain.analysis.mines)
        return None if found is None else self._argued([*found[0], total], found[1])

    def _single(self) -> Deduction | None:
        while self.unread:
            if deduction := self.single_at(self.unread.popleft()):
                return deduction
        return None

    def _pair(self) -> Deduction | None:
        needs = self.ledger.needs
        for clue in self.unpaired:
            for pair in self.pairs_at(clue):
                heappush(self.pairs, (effort(pair), pair.taker.clue, pair.giver.clue))
        self.unpaired.clear()
        while self.pairs:
            _, one, other = heappop(self.pairs)
            found = pair_of(needs[one], needs[other]) if one in needs and other in needs else None
            if found and not found.giver.cells.isdisjoint(found.taker.cells) and self._is_wanted(found):
                return Deduction((found.giver, found.taker), named(found, self.ledger))
        return None

    def _is_wanted(self, argument: Argument) -> bool:
        """An inexact analysis can miss a cell, and the steps must not go beyond it."""
        return argument.safe <= self.wanted and argument.mines <= self.wanted

    def _argued(self, needs: Sequence[Need], cells: list[int]) -> Deduction:
        """How these needs prove one of these cells: by groups if that works, else by supposing."""
        budget = Budget(GROUPING_STEPS + 8 * sum(len(need.cells) for need in needs))
        for bound in Bounds(needs, budget).conclusions(min(len(needs) - 1, LONGEST_CHAIN_OF_GROUPS)):
            if bound.amount == 0 and not bound.loose.isdisjoint(cells) and self._is_wanted(bound):
                return Deduction(tuple(needs), bound)
        clues, goals = {need.clue for need in needs}, set(cells)
        alike: dict[tuple[int, ...], list[int]] = {}
        for cell in sorted(self.wanted):
            touched = tuple(clue for clue in self.ledger.clues_of.get(cell, ()) if clue in clues)
            alike.setdefault(touched, []).append(cell)
        proofs: list[tuple[tuple[int, ...], Supposition]] = []
        budget = Budget(REFUTING_STEPS)
        for cell, *twins in [box for box in alike.values() if goals.intersection(box)][:MOST_CELLS_SUPPOSED]:
            if not proofs or budget.left > 0:
                is_mine, refuter = cell in self.certain.analysis.mines, Refuter(budget)
                refutation, _ = refuter.refute(needs, cell, not is_mine)
                length = budget.left <= 0, refuter.splits, len(refutation.links), cell
                proofs.append((length, Supposition(cell, is_mine, frozenset(twins), refutation)))
        return Deduction(tuple(needs), min(proofs)[1])
