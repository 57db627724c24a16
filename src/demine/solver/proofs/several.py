"""Choosing the clues for a step that takes several numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from demine.solver.proofs.arguments import Need
from demine.solver.proofs.fewest import fewer_than, irredundant
from demine.solver.proofs.ledger import Ledger
from demine.solver.proofs.trials import Trials

FEWEST_POSSIBLE = 3
# The clues nearest to a cell are searched first, and more only if no cell is proven by so few.
NEAREST = 24
# Work for making sure that no smaller set exists: in one step, and in all of them.
STEP_WORK = 300_000
ALL_WORK = 20_000_000
# Many times what the analysis itself may take.
WIDENING_WORK = 300_000_000


@dataclass
class _Search:
    """What is known about a pool of clues, for as long as none of them changes."""

    pool: list[Need]
    best: list[Need] | None
    none_below: int = FEWEST_POSSIBLE


class Several:
    def __init__(self, ledger: Ledger, trials: Trials, wanted: set[int]) -> None:
        self.ledger, self.trials, self.wanted = ledger, trials, wanted
        self.searches: dict[int, _Search] = {}
        self.work_left = ALL_WORK

    def clues(self, cells: list[int]) -> list[Need] | None:
        """The fewest clues that prove a wanted cell, looked for around these."""
        searches = []
        for search in self._searches(cells):
            if search.best is not None:
                if len(search.best) <= FEWEST_POSSIBLE:
                    return search.best
                searches.append(search)
        best = min((search.best for search in searches if search.best), key=len, default=None)
        if best is None:
            return self._from_afar(cells)
        start = self.trials.work
        stop = start + min(STEP_WORK, self.work_left)
        for search in searches:
            if search.none_below < len(best) and self.trials.work < stop:
                fewer = fewer_than(len(best), search.pool, self._proves, lambda: self.trials.work < stop)
                if fewer is not None:
                    best = search.best = fewer
                search.none_below = len(best)
        self.work_left -= self.trials.work - start
        return best

    def _searches(self, cells: list[int]) -> Iterator[_Search]:
        needs = self.ledger.needs
        by_pool: dict[frozenset[int], _Search] = {}
        for cell in cells:
            search = self.searches.get(cell)
            if search is None or any(needs.get(need.clue) is not need for need in search.pool):
                pool = self._nearest(self.ledger.clues_of[cell], NEAREST)
                clues = frozenset(need.clue for need in pool)
                if clues in by_pool:
                    self.searches[cell] = by_pool[clues]
                    continue
                search = self.searches[cell] = by_pool[clues] = _Search(pool, self._within(pool))
            yield search

    def _within(self, pool: list[Need]) -> list[Need] | None:
        for size in range(4, len(pool) + 4, 4):
            if self._proves(pool[:size]):
                return irredundant(pool[:size], self._proves)
        return None

    def _from_afar(self, cells: list[int]) -> list[Need] | None:
        """Widen the circles. The solver proves cells in patches, so try those that lie off centre too."""
        size, tried = NEAREST, set()
        stop = self.trials.work + WIDENING_WORK
        while cells:
            centres = [self.ledger.clues_of[cell] for cell in cells]
            if size <= 2 * NEAREST:
                centres += [[need.clue] for first in centres for need in self._nearest(first, NEAREST)]
            for first in centres:
                if self.trials.work > stop:
                    return None
                pool = self._nearest(first, size)
                clues = frozenset(need.clue for need in pool)
                if clues not in tried and self._proves(pool):
                    return irredundant(pool, self._proves)
                tried.add(clues)
            cells = [
                cell for cell in cells if len(self._nearest(self.ledger.clues_of[cell], size + 1)) > size
            ]
            size *= 2
        return None

    def _nearest(self, first: list[int], most: int) -> list[Need]:
        return list(islice(self.ledger.outwards(first), most))

    def _proves(self, needs: list[Need]) -> bool:
        return not self.wanted.isdisjoint(self.trials.proven(needs))
