"""ZiNi: how few clicks, with flags and chords, clear a layout that is known. Each variant is a heuristic."""

from functools import lru_cache
from heapq import heappop, heappush, heapreplace
from typing import NamedTuple

from demine.board.codes import MINE
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.game.bbbv import islands, openings

LARGEST = 10_000
"""The most cells for which ZiNi is worked out."""


class Zini(NamedTuple):
    greedy: int
    human: int
    eight_way: int


def zini(layout: Layout) -> Zini | None:
    """None on a board of more than LARGEST cells."""
    if len(layout.grid) > LARGEST:
        return None
    chart = _Chart(layout)
    orders = _scan_orders(layout.grid)
    greedy = [_Run(chart, order, human=False).clicks() for order in orders]
    return Zini(greedy[0], _Run(chart, orders[0], human=True).clicks(), min(greedy))


class _Order(NamedTuple):
    cells: list[int]
    ranks: list[int]


@lru_cache(maxsize=4)
def _scan_orders(grid: Grid) -> list[_Order]:
    """Column by column from the top left, then that order's rotations and reflections."""
    cells = range(len(grid))
    spots = [grid.coordinates(cell) for cell in cells]
    orders = []
    for first, second in (0, 1), (1, 0):
        for outer, inner in (1, 1), (1, -1), (-1, 1), (-1, -1):
            keys = [(outer * spot[first], inner * spot[second]) for spot in spots]
            order = sorted(cells, key=keys.__getitem__)
            orders.append(_Order(order, sorted(cells, key=order.__getitem__)))
    return orders


@lru_cache(maxsize=4)
def _neighbor_table(grid: Grid) -> list[tuple[int, ...]]:
    return list(grid.neighbors)


class _Chart:
    """What every run on one layout starts from. A target is one unit of 3BV: an opening or a lone cell."""

    def __init__(self, layout: Layout) -> None:
        codes, neighbors = layout._codes, _neighbor_table(layout.grid)
        self.target_of = [-1] * len(codes)
        self.targets_near: list[list[int]] = [[] for _ in codes]
        self.opens: list[list[int]] = []
        """For each target, the numbers that solving it opens."""
        self.chorders: list[list[int]] = []
        """For each target, the numbers whose premium counts it."""
        for zeros in openings(layout):
            border = list({other for zero in zeros for other in neighbors[zero] if codes[other]})
            self._add_target(zeros, border, border)
        self.opening_count = len(self.opens)
        for island in islands(layout):
            for cell in island:
                self._add_target([cell], [cell], [cell, *(n for n in neighbors[cell] if codes[n] != MINE)])
        self.neighbors, self.codes = neighbors, codes
        # Mines and zeros count no target, so their premiums stay negative whatever is added to them.
        self.premiums = [len(near) - code - 2 for near, code in zip(self.targets_near, codes, strict=True)]
        self.worth_chording = [cell for cell, premium in enumerate(self.premiums) if premium >= 0]

    def _add_target(self, cells: list[int], opens: list[int], chorders: list[int]) -> None:
        target = len(self.opens)
        for cell in cells:
            self.target_of[cell] = target
        for cell in chorders:
            self.targets_near[cell].append(target)
        self.opens.append(opens)
        self.chorders.append(chorders)


class _Run:
    """One clearing of the board, which always chords the cell whose premium is highest.

    The heap holds `rank - premium * size`, at least once for each cell that may be chorded. A premium that
    rises is pushed again; one that falls is put right when it comes to the top.
    """

    def __init__(self, chart: _Chart, order: _Order, *, human: bool) -> None:
        self.chart, self.human = chart, human
        self.cells, self.ranks = order
        self.premiums = chart.premiums.copy()
        self.solved = [False] * len(chart.opens)
        self.touched = [False] * len(self.cells)
        """Whether a number is open, or a mine flagged."""
        self.heap: list[int] = []
        self.risen = chart.worth_chording.copy()
        """The cells whose premium has risen since the heap was last looked at."""

    def clicks(self) -> int:
        clicks = self.chart.opening_count if self.human else 0
        for opening in range(clicks):
            self._solve(opening)
        target_of, solved = self.chart.target_of, self.solved
        for cell in self.cells:
            target = target_of[cell]
            while target >= 0 and not solved[target]:
                best = self._best()
                if best >= 0:
                    clicks += self._chord(best)
                else:
                    clicks += 1
                    self._solve(target)
        return clicks

    def _best(self) -> int:
        """The first cell with the highest premium, or -1 if every premium is negative."""
        heap, premiums, ranks, size = self.heap, self.premiums, self.ranks, len(self.cells)
        for cell in self.risen:
            if premiums[cell] >= 0 and (self.touched[cell] or not self.human):
                heappush(heap, ranks[cell] - premiums[cell] * size)
        self.risen.clear()
        while heap:
            cell = self.cells[heap[0] % size]
            key = ranks[cell] - premiums[cell] * size
            if premiums[cell] < 0:
                heappop(heap)
            elif key == heap[0]:
                return cell
            else:
                heapreplace(heap, key)
        return -1

    def _chord(self, cell: int) -> int:
        """Open a cell if need be, flag its mines and chord it. Returns the clicks that took."""
        chart, premiums, touched = self.chart, self.premiums, self.touched
        clicks = 1 if touched[cell] else 2
        for other in cell, *chart.neighbors[cell]:
            if touched[other]:
                continue
            touched[other] = True
            is_mine = chart.codes[other] == MINE
            clicks += is_mine
            gaining = chart.neighbors[other] if is_mine else (other,)
            self.risen += gaining
            for gainer in gaining:
                premiums[gainer] += 1
        for target in chart.targets_near[cell]:
            if not self.solved[target]:
                self._solve(target)
        return clicks

    def _solve(self, target: int) -> None:
        premiums, touched = self.premiums, self.touched
        self.solved[target] = True
        for cell in self.chart.chorders[target]:
            premiums[cell] -= 1
        for cell in self.chart.opens[target]:
            if not touched[cell]:
                touched[cell] = True
                premiums[cell] += 1
                self.risen.append(cell)
