"""The search for the best chords: a proof where the board is narrow enough, and otherwise local repairs."""

from collections.abc import Callable

from librt.vecs import vec

from demine.game.clicks.candidates import Candidate, candidates_among
from demine.game.clicks.chart import Chart
from demine.game.clicks.stages import narrow_order
from demine.game.clicks.sweep import sweep
from demine.solver.budget import Budget

Progress = Callable[[float], None]
"""Is told what share of the steps is spent."""

# These bound the memory, whatever the budget.
MOST_CELLS_SWEPT = 50_000
MOST_STATES = 50_000
STEPS_TO_ORDER = 3000
# A window's cells, and the states that its sweep keeps. Larger ones follow when smaller ones gain nothing.
WINDOWS = (49, 8), (121, 24), (225, 100), (361, 400)
SURROUNDINGS = 6
"""How many times a window's cells are searched for the ways in which parts are joined outside it."""
REACH = 300
"""How many cells of a part are followed to judge a window's new chords. Each pass is then counted exactly."""


class Search:
    """`chords` is the best set found so far, and `clicks` its cost."""

    def __init__(self, chart: Chart, steps: int, progress: Progress | None = None) -> None:
        self.chart = chart
        self.chords = chart.greedy_chords()
        self.clicks = chart.clicks(self.chords)
        self.proven = False
        self._steps = steps
        self._budget = Budget(steps)
        self._reserve = 0
        self._progress = progress

    def offer(self, chords: "vec[bool]") -> bool:
        """Keep a set of chords if it is the best yet, and say whether it was."""
        clicks = self.chart.clicks(chords)
        if is_better := clicks < self.clicks:
            self.chords, self.clicks = chords, clicks
        return is_better

    def run(self) -> None:
        if self.chart.size <= min(MOST_CELLS_SWEPT, self._steps // (4 * STEPS_TO_ORDER)):
            self._reserve = self._steps // 3
            self._budget.spend(self._reserve)
            self._prove()
            self._budget.grant(self._reserve)
            self._reserve = 0
        for size, width in WINDOWS:
            while not self.proven and self._budget.left > 0 and self._repair(size, width):
                pass

    def _prove(self) -> None:
        cells = list(range(self.chart.size))
        order = self._in_order(cells, cells, self.chart.no_cells())
        if choice := sweep(order, MOST_STATES, True, self._budget, self._report):
            self.offer(self.chart.set_of(choice.chords))
            self.proven = True

    def _repair(self, size: int, width: int) -> bool:
        """Choose the chords afresh in windows that overlap and cover the board. Says whether that gained."""
        chart, chords, is_done = self.chart, self.chords[:], self.chart.no_cells()
        for centre in range(chart.size):
            if self._budget.left <= 0:
                break
            if chart.can_chord[centre] and not is_done[centre]:
                surroundings = chart.nearest(centre, SURROUNDINGS * size)
                for cell in surroundings[: size // 2]:
                    is_done[cell] = True
                self._choose_again(surroundings[:size], surroundings, width, chords)
        return self.offer(chords)

    def _choose_again(self, window: list[int], around: list[int], width: int, chords: "vec[bool]") -> None:
        chart = self.chart
        before = [cell for cell in window if chords[cell]]
        lost = self._set(before, False, chords)
        touched = {cell + step for cell in window for step in chart.steps[cell]}
        order = self._in_order(window, sorted(touched.union(around)), chords)
        choice = sweep(order, width, False, self._budget, self._report)
        after = choice.chords if choice else []
        # The sweep may have dropped the best state, and it does not see parts that are joined far away.
        if self._set(after, True, chords) < lost:
            self._set(after, False, chords)
            self._set(before, True, chords)

    def _set(self, cells: list[int], is_chorded: bool, chords: "vec[bool]") -> int:
        """Gives what chording those cells saves."""
        saved = 0
        for cell in cells:
            saved += self.chart.saving(cell, chords, REACH, self._budget)
            chords[cell] = is_chorded
        return saved

    def _in_order(self, free: list[int], surroundings: list[int], fixed: "vec[bool]") -> list[Candidate]:
        candidates = candidates_among(self.chart, free, surroundings, fixed, self._budget)
        self._budget.spend(STEPS_TO_ORDER * len(candidates))
        return narrow_order(self.chart.grid, candidates)

    def _report(self) -> None:
        if self._progress:
            self._progress(min(1 - (self._budget.left + self._reserve) / self._steps, 1))
