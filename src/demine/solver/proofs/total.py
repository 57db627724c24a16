"""Choosing the clues for a step that takes the mine total."""

from collections.abc import Set

from demine.solver.proofs.arguments import Need
from demine.solver.proofs.fewest import fewer_than, irredundant
from demine.solver.proofs.ledger import Ledger
from demine.solver.proofs.trials import Trials
from demine.solver.support import Sums, span

# Up to this many clues, every certain cell competes for the shortest proof.
MOST_CLUES_COMPARED = 120
STEP_WORK = 300_000


def clues_with_total(
    ledger: Ledger, trials: Trials, wanted: Set[int], mines: Set[int]
) -> tuple[list[Need], list[int]] | None:
    """Few clues that prove a wanted cell with the total, and the cells for which none of them can go."""

    def proves(needs: list[Need]) -> bool:
        return not wanted.isdisjoint(trials.proven(needs, with_total=True))

    pool = sorted(ledger.needs.values(), key=_promise)
    if len(pool) <= MOST_CLUES_COMPARED and proves(pool):
        best = irredundant(pool, proves)
        stop = trials.work + STEP_WORK
        best = fewer_than(len(best), pool, proves, lambda: trials.work < stop) or best
        return best, [cell for cell in trials.proven(best, with_total=True) if cell in wanted]
    cell = min(wanted, key=lambda cell: (len(ledger.clues_of.get(cell, ())), cell))
    needs = _for_cell(ledger, trials, cell, cell in mines)
    return None if needs is None else (needs, [cell])


def _promise(need: Need) -> tuple[int, int, int]:
    """Numbers that account for much are dropped last."""
    return -need.mines, -len(need.cells), need.clue


def _for_cell(ledger: Ledger, trials: Trials, cell: int, is_mine: bool) -> list[Need] | None:
    """Thin out one frontier at a time, with the others reduced to the mine counts that they allow."""
    frontiers = [sorted(frontier, key=_promise) for frontier in ledger.frontiers()]
    areas = [{each for need in frontier for each in need.cells} for frontier in frontiers]
    left, outside = trials.knowledge.mines_left, trials.knowledge.unknown_count - len(ledger.clues_of)

    def counts(place: int, needs: list[Need]) -> int:
        area = areas[place]
        return trials.mine_counts(needs, len(area), [(cell, not is_mine)] if cell in area else [])

    before = span(0, outside)
    if cell not in ledger.clues_of:
        before = span(0, outside - 1) if is_mine else span(1, outside)
    after = [1]
    for place in reversed(range(len(frontiers))):
        after.append(Sums([counts(place, frontiers[place]), after[-1]]).whole)
    if Sums([before, after.pop()]).whole >> left & 1:
        return None
    kept = []
    for place, frontier in enumerate(frontiers):
        fitting = Sums([span(0, len(areas[place])), Sums([before, after.pop()]).whole]).allowed(left)[0]

        def refutes(needs: list[Need], place: int = place, fitting: int = fitting) -> bool:
            return not counts(place, needs) & fitting

        needs = irredundant(frontier, refutes)
        before = Sums([before, counts(place, needs)]).whole
        kept += needs
    return kept
