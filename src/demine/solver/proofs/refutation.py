"""Proofs by supposing the opposite, and following it until a number breaks."""

from collections.abc import Sequence
from itertools import combinations

from demine.solver.budget import Budget
from demine.solver.proofs.arguments import (
    NO_CELLS,
    TOTAL,
    Bound,
    Deduction,
    Link,
    Need,
    Pair,
    Refutation,
    Single,
    Split,
    Untold,
)
from demine.solver.proofs.bounds import Bounds, is_contradiction
from demine.solver.proofs.pairs import pair_of

MOST_SPLITS = 40
MOST_CELLS_TRIED = 16
CLASH_STEPS = 4_000


class Refuter:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.splits = 0

    def refute(self, needs: Sequence[Need], cell: int, is_mine: bool) -> tuple[Refutation, set[int]]:
        """Why the needs cannot be met with this cell so, and the settled cells which that rests on."""
        chain: list[Single | Pair] = []
        needs = self._follow(_supposing(needs, cell, is_mine), chain)
        while (clash := self._clash(needs)) is None and (pair := self._pair(needs)):
            chain.append(pair)
            needs = self._follow(_applying(needs, pair), chain)
        end: Bound | Split | Untold
        if clash is not None:
            end, used = clash, _premises(clash)
        elif self.splits == MOST_SPLITS or self.budget.left <= 0:
            end = Untold(tuple(need for need in needs if need.cells))
            used = {cell for need in needs for cell in need.found + need.cleared}
        else:
            self.splits += 1
            pivot = self._pivot(needs)
            cases, used = [], set()
            for has_mine in True, False:
                case, rests_on = self.refute(needs, pivot, has_mine)
                if pivot not in rests_on:
                    return _trimmed(chain, case.links, case.end, rests_on)
                cases.append(case)
                used |= rests_on
            end = Split(pivot, *cases)
        return _trimmed(chain, (), end, used)

    def _follow(self, needs: list[Need], chain: list[Single | Pair]) -> list[Need]:
        """Apply the one-number rules, in waves so that chains stay short, until they stall or one breaks."""
        while wave := [place for place, need in enumerate(needs) if _is_decided(need)]:
            for place in wave:
                if _broken(needs) is not None:
                    return needs
                if needs[place].cells:
                    self.budget.spend(len(needs) * len(needs[place].cells))
                    chain.append(Single(needs[place]))
                    needs = _applying(needs, chain[-1])
        return needs

    def _clash(self, needs: list[Need]) -> Bound | None:
        if (broken := _broken(needs)) is not None:
            return broken
        live = [need for need in needs if need.cells]
        steps = CLASH_STEPS + 4 * sum(len(need.cells) for need in live)
        allowance = Budget(steps)
        deepest = 3 if any(need.clue == TOTAL for need in live) else 2
        clash = next(filter(is_contradiction, Bounds(live, allowance).conclusions(deepest)), None)
        self.budget.spend(steps - allowance.left)
        return clash

    def _pair(self, needs: list[Need]) -> Pair | None:
        numbers = [need for need in needs if need.cells and need.clue != TOTAL]
        if self.budget.spend(len(numbers) ** 2 // 8):
            for one, other in combinations(numbers, 2):
                if not one.cells.isdisjoint(other.cells) and (pair := pair_of(one, other)):
                    return pair
        return None

    def _pivot(self, needs: list[Need]) -> int:
        """The cell whose two cases leave the least undecided."""
        touching: dict[int, list[Need]] = {}
        for need in needs:
            for cell in sorted(need.cells) if need.clue != TOTAL else ():
                touching.setdefault(cell, []).append(need)

        def undecided(cell: int) -> int:
            cases = [self._follow(_supposing(needs, cell, is_mine), []) for is_mine in (True, False)]
            return sum(sum(len(need.cells) for need in case) ** 2 for case in cases if not _broken(case))

        tightest = sorted(touching, key=lambda cell: -sum(1 / len(need.cells) for need in touching[cell]))
        return min(tightest[:MOST_CELLS_TRIED], key=undecided)


def _supposing(needs: Sequence[Need], cell: int, is_mine: bool) -> list[Need]:
    return [need.after(cell, is_mine) if cell in need.cells else need for need in needs]


def _applying(needs: list[Need], argument: Single | Pair) -> list[Need]:
    safe, mines = argument.safe, argument.mines
    return [
        need
        if need.cells.isdisjoint(safe) and need.cells.isdisjoint(mines)
        else Need(
            need.clue,
            need.cells - safe - mines,
            need.mines - len(need.cells & mines),
            (*need.found, *need.cells & mines),
            (*need.cleared, *need.cells & safe),
        )
        for need in needs
    ]


def _is_decided(need: Need) -> bool:
    return bool(need.cells) and need.mines in (0, len(need.cells))


def _broken(needs: list[Need]) -> Bound | None:
    for need in needs:
        if need.mines < 0:
            return Bound(need, NO_CELLS, False, need.mines, (), need.cells)
        if need.mines > len(need.cells):
            return Bound(need, NO_CELLS, True, need.mines - len(need.cells), (), need.cells)
    return None


def _premises(clash: Bound) -> set[int]:
    if not clash.parts and not clash.at_least:
        return set(clash.need.found)
    return {cell for bound in clash.walk() for cell in bound.need.found + bound.need.cleared}


def _trimmed(
    chain: list[Single | Pair], later: tuple[Link, ...], end: Bound | Split | Untold, used: set[int]
) -> tuple[Refutation, set[int]]:
    """Only the links that lead to the end."""
    links = []
    for argument in reversed(chain):
        if cells := (argument.safe | argument.mines) & used:
            links.append(Link(argument, cells))
            needs = (argument.need,) if isinstance(argument, Single) else (argument.giver, argument.taker)
            used.update(Deduction(needs, argument).premises())
    return Refutation((*reversed(links), *later), end), used
