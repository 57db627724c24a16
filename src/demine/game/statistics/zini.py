"""ZiNi: how few clicks, with flags and chords, clear a layout that is known. Each variant is a heuristic."""

from functools import lru_cache
from heapq import heappop, heappush, heapreplace
from typing import Final, NamedTuple

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from demine.board.bbbv import islands, openings
from demine.board.codes import MINE
from demine.board.grid import Grid
from demine.board.layout import Layout

LARGEST: Final = 10_000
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


class _Order:
    def __init__(self, cells: list[int]) -> None:
        self.cells: Final = vec[i64](cells)
        self.ranks: Final = vec[i64](sorted(range(len(cells)), key=cells.__getitem__))


@lru_cache(maxsize=4)
def _scan_orders(grid: Grid) -> list[_Order]:
    """Column by column from the top left, then that order's rotations and reflections."""
    cells = range(len(grid))
    spots = [grid.coordinates(cell) for cell in cells]
    orders = []
    for first, second in (0, 1), (1, 0):
        for outer, inner in (1, 1), (1, -1), (-1, 1), (-1, -1):
            keys = [(outer * spot[first], inner * spot[second]) for spot in spots]
            orders.append(_Order(sorted(cells, key=keys.__getitem__)))
    return orders


class _Chart:
    """What every run on one layout starts from. A target is one unit of 3BV: an opening or a lone cell."""

    def __init__(self, layout: Layout) -> None:
        codes, steps = layout.codes, layout.grid.neighbors.steps
        self.codes: Final = codes
        self.steps: Final = steps
        self.target_of: Final = vec[i64]([-1] * len(codes))
        self.targets_near: Final = vec[vec[i64]]([vec[i64]() for _ in codes])
        # For each target: the numbers that solving it opens, and those whose premium counts it.
        self.opens = vec[vec[i64]]()
        self.chorders = vec[vec[i64]]()
        for zeros in openings(layout):
            border = list({zero + int(step) for zero in zeros for step in steps[zero] if codes[zero + step]})
            self._add_target(zeros, border, border)
        self.opening_count: Final = len(self.opens)
        for island in islands(layout):
            for cell in island:
                around = [cell + int(step) for step in steps[cell] if codes[cell + step] != MINE]
                self._add_target([cell], [cell], [cell, *around])
        # Mines and zeros count no target, so their premiums stay negative whatever is added to them.
        self.premiums: Final = vec[i64]([len(self.targets_near[c]) - codes[c] - 2 for c in range(len(codes))])
        self.worth_chording: Final = vec[i64]([c for c in range(len(codes)) if self.premiums[c] >= 0])

    def _add_target(self, cells: list[int], opens: list[int], chorders: list[int]) -> None:
        target = len(self.opens)
        for cell in cells:
            self.target_of[cell] = target
        for cell in chorders:
            self.targets_near[cell] = append(self.targets_near[cell], target)
        self.opens = append(self.opens, vec[i64](opens))
        self.chorders = append(self.chorders, vec[i64](chorders))


class _Run:
    """One clearing of the board, which always chords the cell whose premium is highest.

    The heap holds `rank - premium * size`, at least once for each cell that may be chorded. A premium that
    rises is pushed again; one that falls is put right when it comes to the top.
    """

    def __init__(self, chart: _Chart, order: _Order, *, human: bool) -> None:
        self.chart: Final = chart
        self.human: Final = human
        self.cells: Final = order.cells
        self.ranks: Final = order.ranks
        self.premiums: Final = chart.premiums[:]
        self.solved: Final = vec[bool]([False] * len(chart.opens))
        # Whether a number is open, or a mine flagged.
        self.touched: Final = vec[bool]([False] * len(self.cells))
        self.heap: Final[list[int]] = []
        # The cells whose premium has risen since the heap was last looked at.
        self.risen = chart.worth_chording[:]

    def clicks(self) -> int:
        clicks: i64 = self.chart.opening_count if self.human else 0
        for opening in range(clicks):
            self._solve(opening)
        for cell in self.cells:
            target = self.chart.target_of[cell]
            while target >= 0 and not self.solved[target]:
                best = self._best()
                if best >= 0:
                    clicks += self._chord(best)
                else:
                    clicks += 1
                    self._solve(target)
        return clicks

    def _best(self) -> i64:
        """The first cell with the highest premium, or -1 if every premium is negative."""
        heap, premiums = self.heap, self.premiums
        while len(self.risen):
            self.risen, cell = pop(self.risen)
            if premiums[cell] >= 0 and (self.touched[cell] or not self.human):
                heappush(heap, self._key(cell))
        while heap:
            cell = self.cells[heap[0] % len(self.cells)]
            if premiums[cell] < 0:
                heappop(heap)
            elif self._key(cell) == heap[0]:
                return cell
            else:
                heapreplace(heap, self._key(cell))
        return -1

    def _key(self, cell: i64) -> int:
        return self.ranks[cell] - self.premiums[cell] * len(self.cells)

    def _chord(self, cell: i64) -> i64:
        """Open a cell if need be, flag its mines and chord it. Returns the clicks that took."""
        chart = self.chart
        clicks: i64 = 1 if self.touched[cell] else 2
        self._open(cell)
        for step in chart.steps[cell]:
            other = cell + step
            if chart.codes[other] != MINE:
                self._open(other)
            elif not self.touched[other]:
                clicks += 1
                self._flag(other)
        for target in chart.targets_near[cell]:
            if not self.solved[target]:
                self._solve(target)
        return clicks

    def _solve(self, target: i64) -> None:
        self.solved[target] = True
        for cell in self.chart.chorders[target]:
            self.premiums[cell] -= 1
        for cell in self.chart.opens[target]:
            self._open(cell)

    def _open(self, cell: i64) -> None:
        if not self.touched[cell]:
            self.touched[cell] = True
            self._raise_premium(cell)

    def _flag(self, mine: i64) -> None:
        self.touched[mine] = True
        for step in self.chart.steps[mine]:
            self._raise_premium(mine + step)

    def _raise_premium(self, cell: i64) -> None:
        self.premiums[cell] += 1
        self.risen = append(self.risen, cell)
