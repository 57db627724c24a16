"""The numbers among which a search chooses its chords, less those that no best choice needs."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.codes import MINE
from demine.game.clicks.chart import Chart
from demine.solver.budget import Budget

# With more links than this, trying their subsets costs more than dropping the candidate would save.
MOST_LINKS_TRIED: Final = 12
STEPS_A_COMPARISON: Final = 60


class Candidate:
    """A number that may be chorded. A *hub* is a part that is there in any case, such as an opening."""

    def __init__(self, cell: int) -> None:
        self.cell: Final = cell
        # The mines that it would have to flag, and the lone cells that it would open.
        self.mines: Final[set[int]] = set()
        self.lone: Final[set[int]] = set()
        self.hubs: Final[set[int]] = set()
        # The candidates that it touches, but for those that a hub joins it to anyway.
        self.links: Final[set[int]] = set()

    def joins(self, other: "Candidate") -> bool:
        return other.cell in self.links or not self.hubs.isdisjoint(other.hubs)


def candidates_among(
    chart: Chart, free: list[int], surroundings: list[int], fixed: vec[bool], budget: Budget
) -> dict[int, Candidate]:
    """The candidates among the `free` cells, by cell, given the `fixed` chords, none of which is free.

    Hubs are traced only within `surroundings`, which holds the free cells and all that they touch.
    """
    hub_of = _hubs(chart, surroundings, fixed)
    found = {cell: Candidate(cell) for cell in free if chart.can_chord[cell]}
    for cell, candidate in found.items():
        for other in [cell, *[cell + int(step) for step in chart.steps[cell]]]:
            if other in hub_of:
                candidate.hubs.add(hub_of[other])
            elif chart.codes[other] == MINE and not chart.touches(other, fixed):
                candidate.mines.add(other)
            elif chart.is_lone[other] and not chart.touches(other, fixed):
                candidate.lone.add(other)
    for cell, candidate in found.items():
        for step in chart.steps[cell]:
            neighbor = found.get(cell + int(step))
            if neighbor is not None and candidate.hubs.isdisjoint(neighbor.hubs):
                candidate.links.add(neighbor.cell)
    budget.spend(STEPS_A_COMPARISON * (len(surroundings) + 8 * len(found)))
    _drop_needless(found, budget)
    return found


def _hubs(chart: Chart, cells: list[int], fixed: vec[bool]) -> dict[int, int]:
    members = [cell for cell in cells if fixed[cell] or chart.codes[cell] == 0]
    unmet = set(members)
    hub_of: dict[int, int] = {}
    for start in members:
        waiting = [start] if start in unmet else []
        unmet.discard(start)
        while waiting:
            cell = waiting.pop()
            hub_of[cell] = start
            for step in chart.steps[cell]:
                other = cell + int(step)
                if other in unmet:
                    unmet.remove(other)
                    waiting.append(other)
    return hub_of


def _drop_needless(found: dict[int, Candidate], budget: Budget) -> None:
    """Drop each candidate that any choice could leave out, or swap for another, at no loss."""
    flaggers: dict[int, set[int]] = {}
    for candidate in found.values():
        for mine in candidate.mines:
            flaggers.setdefault(mine, set()).add(candidate.cell)
    count = len(found) + 1
    while len(found) < count and budget.left > 0:
        count = len(found)
        for candidate in list(found.values()):
            own_mines = {mine for mine in candidate.mines if len(flaggers[mine]) == 1}
            rivals = set(candidate.links)
            for mine in candidate.mines:
                rivals |= flaggers[mine]
            rivals.discard(candidate.cell)
            budget.spend(STEPS_A_COMPARISON * (len(rivals) + 4))
            if _never_pays(candidate, len(own_mines), found) or any(
                _can_replace(found[rival], candidate, len(own_mines), found) for rival in rivals
            ):
                del found[candidate.cell]
                for mine in candidate.mines:
                    flaggers[mine].remove(candidate.cell)
                for link in candidate.links:
                    found[link].links.remove(candidate.cell)


def _never_pays(candidate: Candidate, own_mines: i64, found: dict[int, Candidate]) -> bool:
    """It costs a click, another to start it and the flags that only it needs. A part joined saves one."""
    if len(candidate.links) > MOST_LINKS_TRIED:
        return False
    linked = [found[link] for link in candidate.links]
    return not _can_save(2 + own_mines - len(candidate.hubs), candidate.lone, linked)


def _can_save(cost: i64, lone: set[int], linked: list[Candidate]) -> bool:
    """Whether separate parts among `linked`, with the lone cells that they leave, can outnumber `cost`."""
    if len(lone) > cost:
        return True
    if len(lone) + len(linked) <= cost:
        return False
    for place, first in enumerate(linked):
        apart = [other for other in linked[place + 1 :] if not first.joins(other)]
        if _can_save(cost - 1, lone - first.lone, apart):
            return True
    return False


def _can_replace(rival: Candidate, candidate: Candidate, own_mines: i64, found: dict[int, Candidate]) -> bool:
    spare = own_mines - _lacking(candidate.mines, rival.mines)
    if spare >= 0:
        spare -= _lacking(rival.lone, candidate.lone) + _lacking(rival.hubs, candidate.hubs)
    if spare >= 0:
        for link in candidate.links:
            if link != rival.cell and not rival.joins(found[link]):
                spare -= 1
    return spare >= 0


def _lacking(held: set[int], wanted: set[int]) -> i64:
    count: i64 = 0
    for each in wanted:
        if each not in held:
            count += 1
    return count
