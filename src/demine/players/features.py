"""A position as the few numbers from which its chance of being won is estimated."""

from math import log, sqrt
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.players.outlook import Outlook
from demine.players.swaps import RULED_OUT, Swaps
from demine.solver.knowledge import MINE, UNKNOWN, Knowledge
from demine.solver.odds import Odds

FEATURE_COUNT: Final = 33
MOST_CORNERS: Final = 8


class Features:
    """One instance serves one grid. `values` holds the features of the position that was described last."""

    def __init__(self, steps: vec[vec[i64]], swaps: Swaps) -> None:
        self.swaps: Final = swaps
        self.values: Final = vec[float]([0.0] * FEATURE_COUNT)
        fewest, most = min([len(around) for around in steps]), max([len(around) for around in steps])
        self.values[FEATURE_COUNT - 1] = log(float(most + 1) / 9.0)
        self.edge: Final = vec[i64]([cell for cell in range(len(steps)) if len(steps[cell]) < most])
        corners = [cell for cell in range(len(steps)) if len(steps[cell]) == fewest]
        self.corners: Final = vec[i64](corners if len(corners) <= MOST_CORNERS else [])
        # The risks of frontier cells, valid where `written` holds the current stamp.
        self.risks: Final = vec[float]([0.0] * len(steps))
        self.written: Final = vec[i64]([0] * len(steps))
        self.stamp: i64 = 0
        self.outside_risk = 0.0

    def describe(self, knowledge: Knowledge, outlook: Outlook) -> None:
        self._note_risks(outlook.odds)
        self._describe_free_cells(knowledge, outlook)
        self._describe_guesses(knowledge, outlook)
        self._describe_board(knowledge, outlook.odds)
        self._describe_frontiers(knowledge, outlook.odds)

    def _note_risks(self, odds: Odds) -> None:
        self.stamp += 1
        self.outside_risk = odds.outside_risk
        for place in range(len(odds.frontiers)):
            boxes, risks = odds.frontiers[place].boxes, odds.risks[place]
            for box in range(len(risks)):
                for cell in boxes[box].cells:
                    self.risks[cell] = risks[box]
                    self.written[cell] = self.stamp

    def risk(self, knowledge: Knowledge, cell: i64) -> float:
        if knowledge.state[cell] != UNKNOWN:
            return 1.0 if knowledge.state[cell] == MINE else 0.0
        return self.risks[cell] if self.written[cell] == self.stamp else self.outside_risk

    def promise(self, knowledge: Knowledge, cell: i64) -> float:
        """A rough chance that a cell's number settles something. Fresh neighbours blur what it says."""
        clear = fresh_clear = 1.0
        for step in knowledge.steps[cell]:
            other = cell + step
            if knowledge.state[other] != UNKNOWN:
                continue
            if self.written[other] == self.stamp:
                clear *= max(self.risks[other], 1.0 - self.risks[other])
            else:
                fresh_clear *= 1.0 - self.outside_risk
        return fresh_clear * (0.5 + 0.5 * clear)

    def _describe_free_cells(self, knowledge: Knowledge, outlook: Outlook) -> None:
        count = len(outlook.free)
        stall = 1.0
        best = reach = 0.0
        for cell in outlook.free:
            promise = self.promise(knowledge, cell)
            stall *= 1.0 - promise
            best = max(best, promise)
            reach += float(knowledge.unknown_around[cell])
        values = self.values
        values[0] = 1.0 if count == 0 else 0.0
        values[1] = 1.0 if count == 1 else 0.0
        values[2] = 1.0 / float(1 + count)
        values[3] = stall
        values[4] = best
        values[5] = 4.0 / (4.0 + reach)

    def _describe_guesses(self, knowledge: Knowledge, outlook: Outlook) -> None:
        values, odds = self.values, outlook.odds
        best = outlook.best or outlook.best_dead or 1.0
        values[6] = log(best)
        values[7] = log(max(outlook.second, 0.5 * best) / best)
        values[8] = log(max(outlook.third, 0.5 * best) / best)
        values[9] = values[6] * values[0]
        values[10] = values[6] * values[3]
        # The best guess once its chance of progress is allowed for.
        prospect = 0.0
        corner = self._describe_corners(knowledge)
        if odds.outside:
            prospect = (1.0 - odds.outside_risk) * (0.75 + 0.25 * max(corner, 0.25))
        for place in range(len(odds.frontiers)):
            boxes, risks = odds.frontiers[place].boxes, odds.risks[place]
            for box in range(len(risks)):
                if risks[box] > 0.0 and prospect < 1.0 - risks[box] <= best + 1e-9:
                    for cell in boxes[box].cells:
                        promise = self.promise(knowledge, cell) if knowledge.unknown_around[cell] else 0.0
                        prospect = max(prospect, (1.0 - risks[box]) * (0.75 + 0.25 * promise))
        values[11] = log(max(prospect, 0.5 * best) / best)
        values[12] = values[11] * values[0]

    def _describe_corners(self, knowledge: Knowledge) -> float:
        """A fresh corner is a good guess, but any unfinished one is a danger. Returns the best's promise."""
        best = fresh = unfinished = 0.0
        for cell in self.corners:
            is_unknown = knowledge.state[cell] == UNKNOWN
            if is_unknown or knowledge.unknown_around[cell]:
                unfinished += 1.0
            if is_unknown and self.written[cell] != self.stamp:
                fresh += 1.0
                best = max(best, self.promise(knowledge, cell))
        self.values[13] = fresh / 4.0
        self.values[14] = 1.0 if fresh else 0.0
        self.values[28] = unfinished / 4.0
        return best

    def _describe_board(self, knowledge: Knowledge, odds: Odds) -> None:
        values = self.values
        unknown = float(knowledge.unknown_count)
        density = float(knowledge.mines_left) / max(unknown, 1.0)
        outside_risk = odds.outside_risk if odds.outside else density
        values[15] = outside_risk
        values[16] = min(float(odds.outside) / 500.0, 1.0)
        values[17] = sqrt(values[16])
        values[18] = values[16] * outside_risk * outside_risk * 20.0
        values[19] = 4.0 / (4.0 + float(odds.outside))
        values[20] = 4.0 / (4.0 + odds.log_layouts)
        values[21] = density
        on_edge = 0.0
        for cell in self.edge:
            if knowledge.state[cell] == UNKNOWN:
                on_edge += 1.0
        values[29] = on_edge / float(max(len(self.edge), 1))

    def _describe_frontiers(self, knowledge: Knowledge, odds: Odds) -> None:
        cells = mines = walled_in = looming = sealed = entropy = islands = 0.0
        for place in range(len(odds.frontiers)):
            boxes, risks = odds.frontiers[place].boxes, odds.risks[place]
            if len(odds.frontiers[place].clues) <= 2:
                islands += 1.0
            for box in range(len(risks)):
                risk, size = risks[box], float(len(boxes[box].cells))
                if risk == 0.0 or risk == 1.0:
                    continue
                cells += size
                mines += size * risk
                for cell in boxes[box].cells:
                    if knowledge.unknown_around[cell] <= 2:
                        walled_in += min(risk, 1.0 - risk)
                    chance = self._fifty_fifty_chance(knowledge, cell, risk, size)
                    if chance > 0.499:
                        sealed += 1.0
                    else:
                        looming += chance
                entropy += size * risk * (1.0 - risk)
        values = self.values
        values[22] = sqrt(min(cells, 200.0)) / 10.0
        values[23] = mines / max(cells, 1.0)
        values[24] = min(walled_in, 8.0) / 4.0
        values[25] = min(looming, 2.0)
        values[26] = min(sealed, 3.0)
        values[27] = min(entropy, 40.0) / 10.0
        values[30] = min(islands, 6.0) / 3.0
        values[31] = min(float(len(odds.frontiers)), 8.0) / 4.0

    def _fifty_fifty_chance(self, knowledge: Knowledge, cell: i64, risk: float, box_size: float) -> float:
        """The rough share of layouts that will be lost to a 50/50 of which this is the lowest cell."""
        total = 0.0
        for swap in self.swaps.at(cell):
            if swap.missing_walls(knowledge) == RULED_OUT:
                continue
            chance = min(risk * (1.0 - risk) * box_size / max(box_size - 1.0, 1.0), risk, 1.0 - risk)
            if len(swap.first) > 1:
                chance *= self.risk(knowledge, swap.first[1])
            for wall in swap.walls:
                chance *= self.risk(knowledge, wall)
            total += chance
        return total
