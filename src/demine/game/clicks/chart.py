"""What it costs to clear a known layout by chording a given set of numbers.

Each chord is a click, and so is the flag on each mine that touches one. Chords and zeros that touch open one
another, so each connected *part* of them takes one click to start. Each lone cell that no chord opens takes
a click of its own. A set of chords is a `vec[bool]` with an entry for each cell.
"""

from collections.abc import Iterable
from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from demine.board.codes import COVERED, FLAG, MAX_NUMBER, MINE
from demine.board.grid import Grid
from demine.game.field import Field
from demine.solver.budget import Budget

STEPS_A_CELL: Final = 60


class Chart:
    """`codes` are a layout's, with COVERED for any safe cell that is to stay shut."""

    def __init__(self, grid: Grid, codes: bytes, may_chord: bool = True) -> None:
        self.grid: Final = grid
        self.codes: Final = codes
        self.size: Final[i64] = len(codes)
        self.steps: Final = grid.neighbors.steps
        self.is_lone: Final = vec[bool]([0 < code <= MAX_NUMBER for code in codes])
        self.can_chord: Final = self.is_lone[:] if may_chord else self.no_cells()
        for cell in range(self.size):
            if codes[cell] == 0:
                for step in self.steps[cell]:
                    self.is_lone[cell + step] = False
            elif codes[cell] == COVERED:
                for step in self.steps[cell]:
                    self.can_chord[cell + step] = False

    def no_cells(self) -> vec[bool]:
        return vec[bool]([False] * self.size)

    def set_of(self, cells: Iterable[int]) -> vec[bool]:
        marked = self.no_cells()
        for cell in cells:
            marked[cell] = True
        return marked

    def cells_of(self, marked: vec[bool]) -> list[int]:
        return [cell for cell in range(len(self.codes)) if marked[cell]]

    def touches(self, cell: i64, chords: vec[bool]) -> bool:
        for step in self.steps[cell]:  # noqa: SIM110 - a generator is slow when compiled
            if chords[cell + step]:
                return True
        return False

    def mark_part(self, start: i64, chords: vec[bool], seen: vec[bool]) -> None:
        """Mark the chords and zeros that are connected to a cell."""
        seen[start] = True
        waiting = vec[i64]([start])
        while len(waiting):
            waiting, cell = pop(waiting)
            for step in self.steps[cell]:
                other = cell + step
                if not seen[other] and (chords[other] or self.codes[other] == 0):
                    seen[other] = True
                    waiting = append(waiting, other)

    def nearest(self, centre: int, count: int) -> list[int]:
        """So many cells, by the steps that it takes to reach them."""
        cells, seen = [centre], {centre}
        for cell in cells:
            if len(cells) >= count:
                break
            for step in self.steps[cell]:
                other = cell + int(step)
                if other not in seen:
                    seen.add(other)
                    cells.append(other)
        return cells[:count]

    def clicks(self, chords: vec[bool]) -> i64:
        total: i64 = 0
        seen = self.no_cells()
        for cell in range(self.size):
            if chords[cell] or self.codes[cell] == 0:
                total += 1 if chords[cell] else 0
                if not seen[cell]:
                    total += 1
                    self.mark_part(cell, chords, seen)
            elif self.codes[cell] == MINE:
                total += 1 if self.touches(cell, chords) else 0
            elif self.is_lone[cell] and not self.touches(cell, chords):
                total += 1
        return total

    def moves(self, chords: vec[bool]) -> list[tuple[str, int]]:
        """In an order that can be played. A chord that would find nothing left to open is left out."""
        field = Field(self.grid.neighbors, True)
        field.lay(self.codes)
        moves: list[tuple[str, int]] = []
        for start in range(self.size):
            if chords[start] and field.can_open(start):
                moves.append(("open", start))
                self._chord_onwards(start, chords, field, moves)
        for zeros_only in True, False:
            for cell in range(self.size):
                if self.codes[cell] <= (0 if zeros_only else MAX_NUMBER) and field.can_open(cell):
                    moves.append(("open", cell))
                    field.open(cell)
        return moves

    def _chord_onwards(
        self, start: i64, chords: vec[bool], field: Field, moves: list[tuple[str, int]]
    ) -> None:
        moment = field.moment()
        field.open(start)
        waiting = [cell for cell in field.changed_since(moment) if chords[cell]]
        while waiting:
            cell = waiting.pop()
            covered = [cell + int(step) for step in self.steps[cell] if field.can_open(cell + step)]
            mines = [other for other in covered if self.codes[other] == MINE]
            if len(mines) < len(covered):
                for mine in mines:
                    moves.append(("flag", mine))
                    field.show(mine, FLAG)
                moves.append(("chord", cell))
                moment = field.moment()
                field.chord(cell)
                waiting += [other for other in field.changed_since(moment) if chords[other]]

    def greedy_chords(self) -> vec[bool]:
        """A first answer in linear time: a few passes, each content with a smaller saving than the last."""
        chords, reached = self.no_cells(), self.no_cells()
        for least in 4, 3, 2, 1, 0, 0:
            for cell in range(self.size):
                if self.can_chord[cell] and not chords[cell] and self._saves(cell, reached, least):
                    chords[cell] = reached[cell] = True
                    for step in self.steps[cell]:
                        reached[cell + step] = True
        return chords

    def _saves(self, cell: i64, reached: vec[bool], least: i64) -> bool:
        opened: i64 = 0
        # A lone cell needs its click anyway, and any other number comes with its opening.
        cost: i64 = 1
        for step in self.steps[cell]:
            if not reached[cell + step]:
                if self.is_lone[cell + step]:
                    opened += 1
                elif self.codes[cell + step] == MINE:
                    cost += 1
        return opened > 0 and opened - cost >= least

    def saving(self, cell: i64, chords: vec[bool], reach: i64, budget: Budget) -> i64:
        """The clicks that chording a cell saves, beside the other chords. It is negative for a loss.

        It is exact if no part has more than `reach` cells.
        """
        was_chorded, chords[cell] = chords[cell], False
        saved: i64 = -2
        if self.is_lone[cell] and not self.touches(cell, chords):
            saved += 1
        joined = vec[i64]()
        for step in self.steps[cell]:
            other = cell + step
            if chords[other] or self.codes[other] == 0:
                joined = append(joined, other)
            elif self.codes[other] == MINE:
                saved -= 0 if self.touches(other, chords) else 1
            elif self.is_lone[other] and not self.touches(other, chords):
                saved += 1
        saved += self._count_parts(joined, chords, reach, budget)
        chords[cell] = was_chorded
        return saved

    def _count_parts(self, cells: vec[i64], chords: vec[bool], reach: i64, budget: Budget) -> i64:
        """How many parts hold the cells. The search stops once it has met them all."""
        unmet = {int(cell) for cell in cells}
        seen: set[int] = set()
        count: i64 = 0
        while unmet:
            count += 1
            queue = [min(unmet)]
            unmet.remove(queue[0])
            seen.add(queue[0])
            for cell in queue:
                if not unmet or len(queue) > reach:
                    break
                for step in self.steps[cell]:
                    other = cell + int(step)
                    if (chords[other] or self.codes[other] == 0) and other not in seen:
                        seen.add(other)
                        unmet.discard(other)
                        queue.append(other)
        budget.spend(STEPS_A_CELL * (len(seen) + 1))
        return count
