"""`equation`, from John Ramsdell's PGMS: facts of the form "these cells hold n mines", two at a time.

A fact that was derived can be derived again after any cell is settled, so where the rules stop depends on
the position alone, and never on the order in which they were applied.
"""

from collections import defaultdict
from random import Random

from demine.players.single_point import SinglePoint, place_below
from demine.solver.knowledge import MINE, SAFE, UNKNOWN, Knowledge

Cells = frozenset[int]

MOST_UNKNOWN_FOR_TOTAL = 8
# Without a total, a cell that no number touches is mined in half of the layouts.
DENSITY_WITHOUT_TOTAL = 0.5


class Equation(SinglePoint):
    def __init__(self, knowledge: Knowledge, rng: Random) -> None:
        super().__init__(knowledge, rng)
        self.facts: dict[Cells, int] = {}
        """Those that have been compared with each other."""
        self._facts_at: defaultdict[int, set[Cells]] = defaultdict(set)
        self._waiting: list[tuple[Cells, int]] = []
        self._read_until = 0
        self._lacks_total = knowledge.has_total

    def deduce(self) -> bool:
        self._catch_up()
        while self._waiting:
            cells, mines = self._waiting.pop()
            if cells in self.facts:
                continue
            if not 0 < mines < len(cells):
                self._settle(cells, MINE if mines else SAFE)
                return True
            if self._add(cells, mines):
                return True
        return False

    def guess(self) -> int:
        """The first cell, from a random one on, whose densest fact is the least dense."""
        knowledge, unknown = self.knowledge, self.unknown_cells()
        density = knowledge.mines_left / len(unknown) if knowledge.has_total else DENSITY_WITHOUT_TOTAL
        risks: dict[int, float] = {}
        for cells, mines in self.facts.items():
            for cell in cells:
                risks[cell] = max(risks.get(cell, 0.0), mines / len(cells))
        first = place_below(len(unknown), self.rng)
        return min(unknown[first:] + unknown[:first], key=lambda cell: risks.get(cell, density))

    def _catch_up(self) -> None:
        """Take the cells settled since last time out of the facts, and read the new numbers."""
        knowledge = self.knowledge
        news = knowledge.trail[self._read_until :]
        self._read_until += len(news)
        for cell in self._facts_at.keys() & news:
            for cells in self._facts_at.pop(cell):
                if cells in self.facts:
                    self._waiting.append((cells, self.facts.pop(cells)))
        state, unknown_around = knowledge.state, knowledge.unknown_around
        waiting, self._waiting = self._waiting, []
        for cells, mines in waiting:
            if unknown := frozenset([cell for cell in cells if state[cell] == UNKNOWN]):
                found = [state[cell] for cell in cells - unknown].count(MINE)
                self._waiting.append((unknown, mines - found))
        for clue in [~entry for entry in news if entry < 0 and unknown_around[~entry]]:
            around = [clue + step for step in knowledge.steps[clue] if state[clue + step] == UNKNOWN]
            self._waiting.append((frozenset(around), knowledge.need[clue]))
        if self._lacks_total and 0 < knowledge.unknown_count <= MOST_UNKNOWN_FOR_TOTAL:
            self._lacks_total = False
            self._waiting.append((frozenset(self.unknown_cells()), knowledge.mines_left))

    def _add(self, cells: Cells, mines: int) -> bool:
        """Compare a new fact with each that shares a cell, and say whether that settled any."""
        facts, overlapping = self.facts, set[Cells]()
        for cell in cells:
            overlapping |= self._facts_at[cell]
        for other in overlapping:
            # The index keeps a fact that has lost a cell until each of its cells is settled.
            if other not in facts:
                continue
            more, fewer = (cells, other) if mines > facts[other] else (other, cells)
            extra, beyond = abs(mines - facts[other]), more - fewer
            if extra == len(beyond):
                self._settle(beyond, MINE)
                self._settle(fewer - more, SAFE)
                self._waiting.append((cells, mines))
                return True
            if fewer < more:
                self._waiting.append((beyond, extra))
        facts[cells] = mines
        for cell in cells:
            self._facts_at[cell].add(cells)
        return False

    def _settle(self, cells: Cells, state: int) -> None:
        for cell in sorted(cells):
            self.knowledge.settle(cell, state)
