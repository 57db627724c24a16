"""What the steps so far have settled, and what each number still needs."""

from collections.abc import Iterable, Iterator

from demine.board.codes import COVERED, MAX_NUMBER, MINE
from demine.board.position import Position
from demine.solver.proofs.arguments import Need


class Ledger:
    """Holds only the numbers that it is given, so that a corner of a huge board costs little."""

    def __init__(self, position: Position, clues: Iterable[int], settled: dict[int, bool]) -> None:
        self.neighbors = position.board.grid.neighbors
        self.settled = settled
        """Whether each settled cell is a mine."""
        self.needs: dict[int, Need] = {}
        self.clues_of: dict[int, list[int]] = {}
        codes = position.codes
        for clue in clues:
            around = [cell for cell in self.neighbors[clue] if codes[cell] >= MINE]
            found = tuple(cell for cell in around if codes[cell] == MINE or settled.get(cell))
            cells = frozenset(cell for cell in around if codes[cell] != MINE and cell not in settled)
            if cells:
                self.needs[clue] = Need(clue, cells, codes[clue] - len(found), found)
            for cell in cells:
                self.clues_of.setdefault(cell, []).append(clue)

    def settle(self, cell: int, is_mine: bool) -> list[int]:
        """Returns the clues that changed."""
        self.settled[cell] = is_mine
        clues = self.clues_of.pop(cell, [])
        for clue in clues:
            need = self.needs[clue] = self.needs[clue].after(cell, is_mine)
            if not need.cells:
                del self.needs[clue]
        return clues

    def overlapping(self, need: Need) -> list[Need]:
        clues = {clue for cell in need.cells for clue in self.clues_of[cell]} - {need.clue}
        return [self.needs[clue] for clue in sorted(clues)]

    def outwards(self, first: list[int]) -> Iterator[Need]:
        """These clues' needs and all that are linked to them through unsettled cells, nearest first."""
        queue, seen = list(first), set(first)
        for clue in queue:
            yield self.needs[clue]
            for cell in sorted(self.needs[clue].cells):
                for other in self.clues_of[cell]:
                    if other not in seen:
                        seen.add(other)
                        queue.append(other)

    def frontiers(self) -> Iterator[list[Need]]:
        seen: set[int] = set()
        for clue in self.needs:
            if clue not in seen:
                frontier = list(self.outwards([clue]))
                seen.update(need.clue for need in frontier)
                yield frontier


def clues_around(position: Position, cells: Iterable[int], most: int) -> list[int]:
    """About `most` of the numbers that are linked to these cells through covered ones, nearest first."""
    codes, neighbors = position.codes, position.board.grid.neighbors
    queue, clues = list(cells), []
    seen = set(queue)
    for cell in queue:
        for clue in neighbors[cell]:
            if codes[clue] <= MAX_NUMBER and clue not in seen:
                clues.append(clue)
                onward = [other for other in neighbors[clue] if codes[other] >= COVERED and other not in seen]
                queue += onward
                seen.update(onward, [clue])
        if len(clues) >= most:
            break
    return clues
