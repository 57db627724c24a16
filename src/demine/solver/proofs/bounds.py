"""Proofs by groups: each number limits the mines in some of its cells, and hands that limit to the next."""

from collections.abc import Iterator, Sequence

from demine.solver.budget import Budget
from demine.solver.proofs.arguments import NO_CELLS, TOTAL, Bound, Cells, Need


class Bounds:
    def __init__(self, needs: Sequence[Need], budget: Budget) -> None:
        self.budget = budget
        # An argument that ends with the total reads best.
        self.needs = sorted(needs, key=lambda need: need.clue != TOTAL)
        self.total = [need for need in needs if need.clue == TOTAL]
        self.needs_of: dict[int, list[Need]] = {}
        for need in self.needs[len(self.total) :]:
            for cell in need.cells:
                self.needs_of.setdefault(cell, []).append(need)

    def conclusions(self, deepest: int) -> Iterator[Bound]:
        """Each need weighed against the groups that the others make of its cells, shortest chains first."""
        for depth in range(1, deepest + 1):
            for need in self.needs:
                for at_least in False, True:
                    if self.budget.left > 0:
                        yield self._bound(need, NO_CELLS, at_least, depth, frozenset())

    def _bound(self, need: Need, cells: Cells, at_least: bool, depth: int, used: frozenset[int]) -> Bound:
        """As tight a bound as taking the most helpful group first will give."""
        loose, parts = need.cells - cells, []
        if depth and loose and self.budget.spend(len(need.cells) + len(used)):
            used |= {need.clue}
            others = {other.clue: other for cell in loose for other in self.needs_of.get(cell, ())}
            offers = [
                self._bound(other, other.cells & loose, not at_least, depth - 1, used)
                for other in (*others.values(), *self.total)
                if other.clue not in used
            ]
            free, taken = set(loose), set(used)
            for part in sorted(offers, key=lambda part: (-_gain(part), not part.is_exact(), part.need.clue)):
                if part.need.clue in taken or _gain(part) <= 0:
                    continue
                if not part.cells <= free or any(each.need.clue in taken for each in part.walk()):
                    spoken_for = frozenset(taken) if depth > 1 else used
                    part = self._bound(part.need, part.cells & free, not at_least, depth - 1, spoken_for)
                if part.cells and _gain(part) > 0:
                    parts.append(part)
                    free -= part.cells
                    taken.update(each.need.clue for each in part.walk())
            loose = frozenset(free)
        count = need.mines - sum(part.amount for part in parts) - (len(loose) if at_least else 0)
        return Bound(
            need, cells, at_least, count, tuple(sorted(parts, key=lambda part: part.need.clue)), loose
        )


def _gain(bound: Bound) -> int:
    """How much more it says than that each cell holds 0 or 1."""
    return bound.amount if bound.at_least else len(bound.cells) - bound.amount


def is_contradiction(conclusion: Bound) -> bool:
    return _gain(conclusion) > 0
