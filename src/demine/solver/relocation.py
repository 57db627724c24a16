"""The odds where a mine under the first click moves to the first free cell, as in Windows XP.

Leave out the first click's cell. A layout whose first n cells are mines is dealt in n + 1 ways: as it is, or
with any of those n as the mine that moved. So the true odds are the sum, over every n, of the plain count of
the layouts whose first n cells are mines.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from demine.board.position import Position
from demine.solver.analysis import ANALYSIS_STEPS, Analysis, checked_odds, solver_for
from demine.solver.knowledge import MINE, SAFE, UNKNOWN, Knowledge
from demine.solver.layouts import Layouts
from demine.solver.odds import Odds
from demine.solver.paths import uncertain

# Terms this small move no probability by more than a float's rounding.
NEGLIGIBLE = 1e-16
# A term costs a step for each cell of a frontier, or for so many edges of its diagram. About two seconds.
RELOCATION_STEPS = 4_000_000
STEPS_PER_TERM = 100
EDGES_PER_STEP = 5


def relocated(position: Position, analysis: Analysis, start: int) -> Analysis:
    """`analysis` counts all layouts alike, and is itself returned where the rule changes nothing."""
    chances = analysis.probabilities
    first = next((chances[cell] for cell in first_cells(len(chances), start) if chances[cell] != 1.0), None)
    if not first:
        return analysis
    terms = _Terms(position)
    terms.add_up(start)
    rest, beyond = terms.rest / terms.weight, terms.beyond_rest()
    probabilities = tuple(
        uncertain(rest + beyond.get(cell, 0.0) / terms.weight) if chance and chance < 1.0 else chance
        for cell, chance in enumerate(chances)
    )
    return replace(analysis, probabilities=probabilities, exact=analysis.exact and terms.exact)


def dealings(layouts: Layouts, knowledge: Knowledge, start: int) -> list[int]:
    """In how many ways each layout is dealt. `layouts` fills in every cell that is not settled."""
    columns = dict(zip(layouts.cells, layouts.mined, strict=True))
    ways, unbroken = [1] * layouts.count, list(range(layouts.count))
    for cell in first_cells(len(knowledge.state), start):
        if knowledge.state[cell] != MINE:
            unbroken = [layout for layout in unbroken if cell in columns and columns[cell][layout]]
        if not unbroken:
            break
        for layout in unbroken:
            ways[layout] += 1
    return ways


def first_cells(cells: int, start: int) -> Iterator[int]:
    return (cell for cell in range(cells) if cell != start)


class _Terms:
    """The weighted sum of the counts. Most cells share one risk, so only the others are visited."""

    def __init__(self, position: Position) -> None:
        self._solver = solver_for(position, ANALYSIS_STEPS)
        self._steps = RELOCATION_STEPS
        self.weight = 0.0
        self.rest = 0.0
        """The weighted risk of a cell that touches no number."""
        self.exact = True
        self._beyond: defaultdict[int, float] = defaultdict(float)
        # For each cell that a term settles: whether it is a mine, and the two sums before that term.
        self._settled: dict[int, tuple[bool, float, float]] = {}
        self._take(checked_odds(position, self._solver))

    def add_up(self, start: int) -> None:
        knowledge, share = self._solver.knowledge, 1.0
        self._add(share)
        for cell in first_cells(len(knowledge.state), start):
            if knowledge.state[cell] == SAFE:
                break
            if knowledge.state[cell] == UNKNOWN:
                share *= self._risks.get(cell, self._outside)
                if share < NEGLIGIBLE or not self._suppose_mine(cell):
                    break
            self._add(share)
        self._close_count()

    def beyond_rest(self) -> dict[int, float]:
        """How far each weighted risk lies above `rest`, where it differs."""
        beyond = self._beyond.copy()
        for cell, (is_mine, weight, rest) in self._settled.items():
            beyond[cell] += is_mine * (self.weight - weight) - (self.rest - rest)
        return beyond

    def _add(self, share: float) -> None:
        self.weight += share
        self.rest += share * self._outside

    def _suppose_mine(self, cell: int) -> bool:
        """Go on to the layouts that have this mine too. False if there are none."""
        knowledge = self._solver.knowledge
        moment = knowledge.moment()
        knowledge.settle(cell, MINE)
        # An estimate keeps the last count, as if the other cells did not depend on this one.
        self.exact = self.exact and self._steps > 0
        if self.exact:
            if (odds := self._solver.count()) is None:
                return False
            self._close_count()
            self._take(odds)
        for other in knowledge.trail[moment:]:
            if other in self._risks:
                self._close_cell(other, self._risks.pop(other))
            self._settled[other] = knowledge.state[other] == MINE, self.weight, self.rest
        return True

    def _take(self, odds: Odds) -> None:
        self._outside, self._counted_at = odds.outside_risk, self.weight
        self._risks = {
            cell: risk
            for frontier, risks in zip(odds.frontiers, odds.risks, strict=True)
            for box, risk in zip(frontier.boxes, risks, strict=True)
            for cell in box.cells
        }
        edges = sum(len(each.diagram.ways) for each in odds.frontiers if each.diagram is not None)
        self._steps -= STEPS_PER_TERM + len(self._risks) + edges // EDGES_PER_STEP
        self.exact = self.exact and odds.exact

    def _close_count(self) -> None:
        for cell, risk in self._risks.items():
            self._close_cell(cell, risk)

    def _close_cell(self, cell: int, risk: float) -> None:
        """Add a frontier cell's part of all the terms since the last count."""
        self._beyond[cell] += (self.weight - self._counted_at) * (risk - self._outside)
