"""What each cell is in a supposed position, with quick guesses at what a count would say of it."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.players.outlook import Outlook
from demine.players.swaps import Swap
from demine.solver.knowledge import MINE, UNKNOWN, Knowledge

# A mine, or a safe cell with no unknown neighbour.
FINISHED: Final = 0
# A safe cell whose number is shown, or could be only one.
TOLD: Final = 1
FREE: Final = 2
# The two kinds of unknown cell come last.
FRONTIER: Final = 3
OUTSIDE: Final = 4


class CellMap:
    """One instance serves one grid, and holds the position that was read last."""

    def __init__(self, steps: vec[vec[i64]]) -> None:
        size = len(steps)
        most = max([len(around) for around in steps])
        # A cell is deep outside with this many outside neighbours, two of them beside it in its row.
        self.deep_at: Final = vec[i64](
            [most if len(around) == most and 1 in around and -1 in around else -1 for around in steps]
        )
        self.kinds: Final = vec[i64]([FINISHED] * size)
        # The entry past the last cell stays 1, as for a mine.
        self.risks: Final = vec[float]([1.0] * (size + 1))
        # The cells, region by region. A region is unknown cells that touch or share a safe neighbour, with
        # those neighbours. Only the mine total links it to the others.
        self.order: Final = vec[i64]([0] * (size + 1))
        self.region_ends = vec[i64]()
        # For each region, how many of its cells lie deep outside and were left out of the order.
        self.unlisted = vec[i64]()
        self.no_regions: Final = vec[i64]([-1] * size)
        self.region_of = vec[i64]()
        self.outside_around = vec[i64]()
        # While a swap is weighed, how many of each clue's cells are supposed to be mines, and to be safe.
        self.supposed_mines: Final = vec[i64]([0] * size)
        self.supposed_safe: Final = vec[i64]([0] * size)
        self.marks: Final = vec[i64]([0] * size)
        self.mark: i64 = 0

    def read(self, knowledge: Knowledge, outlook: Outlook) -> None:
        kinds, risks, odds, state = self.kinds, self.risks, outlook.odds, knowledge.state
        self.outside_around = outside_around = knowledge.unknown_around[:]
        self.region_of = region_of = self.no_regions[:]
        outside_risk = odds.outside_risk
        for cell in range(len(state)):
            if state[cell] == UNKNOWN:
                kinds[cell], risks[cell] = OUTSIDE, outside_risk
            elif state[cell] == MINE:
                kinds[cell], risks[cell] = FINISHED, 1.0
            else:
                kinds[cell], risks[cell] = TOLD if outside_around[cell] else FINISHED, 0.0
        for place in range(len(odds.frontiers)):
            boxes, box_risks = odds.frontiers[place].boxes, odds.risks[place]
            for box in range(len(box_risks)):
                for cell in boxes[box].cells:
                    if state[cell] == UNKNOWN:
                        kinds[cell], risks[cell] = FRONTIER, box_risks[box]
                        for step in knowledge.steps[cell]:
                            outside_around[cell + step] -= 1
        for cell in outlook.free:
            kinds[cell] = FREE
        self.region_ends, self.unlisted = vec[i64](), vec[i64]()
        end: i64 = 0
        for cell in range(len(state)):
            if region_of[cell] < 0 and kinds[cell] >= FRONTIER:
                end = self._add_region(knowledge.steps, cell, end)
                self.region_ends = append(self.region_ends, end)

    def _add_region(self, steps: vec[vec[i64]], first: i64, place: i64) -> i64:
        kinds, order, region_of, region = self.kinds, self.order, self.region_of, len(self.region_ends)
        outside_around, deep_at = self.outside_around, self.deep_at
        unlisted: i64 = 0
        order[place], region_of[first] = first, region
        end = place + 1
        while place < end:
            cell = order[place]
            place += 1
            if outside_around[cell] == deep_at[cell]:
                # It is enough to follow the row both ways, since its ends lead to the next rows.
                for step in range(-1, 2, 2):
                    other = cell + step
                    while region_of[other] < 0 and outside_around[other] == deep_at[other]:
                        region_of[other] = region
                        other += step
                        unlisted += 1
                    if region_of[other] < 0:
                        order[end], region_of[other] = other, region
                        end += 1
                continue
            least_kind: i64 = TOLD if kinds[cell] >= FRONTIER else FRONTIER
            for step in steps[cell]:
                other = cell + step
                # Without a branch, since this one is hard to predict.
                is_new = i64(region_of[other] < 0) & i64(kinds[other] >= least_kind)
                order[end] = other
                region_of[other] += is_new * (region + 1)
                end += is_new
        self.unlisted = append(self.unlisted, unlisted)
        return end

    def promise(self, knowledge: Knowledge, cell: i64) -> float:
        """A rough chance that a cell's number settles something. Outside neighbours blur what it says."""
        kinds, risks = self.kinds, self.risks
        clear = outside_clear = 1.0
        for step in knowledge.steps[cell]:
            other = cell + step
            if kinds[other] == FRONTIER:
                clear *= max(risks[other], 1.0 - risks[other])
            elif kinds[other] == OUTSIDE:
                outside_clear *= 1.0 - risks[other]
        return outside_clear * (0.5 + 0.5 * clear)

    def promise_beside_clue(self, knowledge: Knowledge, cell: i64) -> float:
        """The chance that a cell's neighbours are all alike, but for those of a clue that it sees whole."""
        kinds, risks, marks = self.kinds, self.risks, self.marks
        self.mark += 1
        mark = marks[cell] = self.mark
        all_safe = all_mined = 1.0
        for step in knowledge.steps[cell]:
            if kinds[cell + step] >= FRONTIER:
                marks[cell + step] = mark
                all_safe *= 1.0 - risks[cell + step]
                all_mined *= risks[cell + step]
        best = 0.0
        for step in knowledge.steps[cell]:
            clue = cell + step
            if kinds[clue] != TOLD:
                continue
            shared_safe = shared_mined = 1.0
            for onward in knowledge.steps[clue]:
                other = clue + onward
                if kinds[other] >= FRONTIER and other != cell:
                    if marks[other] != mark:
                        break
                    shared_safe *= 1.0 - risks[other]
                    shared_mined *= risks[other]
            else:
                best = max(best, all_safe / max(shared_safe, 1e-99) + all_mined / max(shared_mined, 1e-99))
        return min(best, 1.0)

    def swap_chance(self, knowledge: Knowledge, swap: Swap) -> float:
        """The rough share of layouts in which the walls are mines and the swap stands one given way round."""
        chance = 1.0
        for place in range(len(swap.first)):
            chance *= self._suppose(knowledge, swap.first[place], True)
            chance *= self._suppose(knowledge, swap.second[place], False)
        for wall in swap.walls:
            if self.kinds[wall] >= FRONTIER:
                chance *= self._suppose(knowledge, wall, True)
        self._forget(knowledge, swap.first)
        self._forget(knowledge, swap.second)
        self._forget(knowledge, swap.walls)
        return chance

    def _suppose(self, knowledge: Knowledge, cell: i64, is_mine: bool) -> float:
        """Its chance, with the odds scaled by what the earlier suppositions took from each of its clues."""
        mined, safe = self.risks[cell], 1.0 - self.risks[cell]
        if self.kinds[cell] == FRONTIER:
            for step in knowledge.steps[cell]:
                clue = cell + step
                if self.kinds[clue] != TOLD or not knowledge.is_clue(clue):
                    continue
                need = knowledge.need[clue]
                spare = knowledge.unknown_around[clue] - need
                mined *= float(max(need - self.supposed_mines[clue], 0) * spare)
                safe *= float(max(spare - self.supposed_safe[clue], 0) * need)
                if is_mine:
                    self.supposed_mines[clue] += 1
                else:
                    self.supposed_safe[clue] += 1
        return (mined if is_mine else safe) / max(mined + safe, 1e-99)

    def _forget(self, knowledge: Knowledge, cells: vec[i64]) -> None:
        for cell in cells:
            if self.kinds[cell] == FRONTIER:
                for step in knowledge.steps[cell]:
                    self.supposed_mines[cell + step] = self.supposed_safe[cell + step] = 0
