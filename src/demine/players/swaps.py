"""Ways to move mines that few numbers could notice: the seeds of 50/50s."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.solver.knowledge import SAFE, UNKNOWN, Knowledge
from demine.solver.walls import walls_of

MOST_PAIR_WALLS: Final = 6
MOST_BLOCK_WALLS: Final = 4
RULED_OUT: Final = 1000


class Swap:
    """Moving the mines from `first` to `second` changes no other cell's number but those of the `walls`.

    Where the walls are all mines, no number can ever tell the two arrangements apart.
    """

    def __init__(self, first: vec[i64], second: vec[i64], walls: vec[i64]) -> None:
        self.first: Final = first
        self.second: Final = second
        self.walls: Final = walls

    def missing_walls(self, knowledge: Knowledge) -> i64:
        """How many walls are not yet known to be mines, or RULED_OUT."""
        missing: i64 = 0
        for wall in self.walls:
            if knowledge.state[wall] == SAFE:
                return RULED_OUT
            if knowledge.state[wall] == UNKNOWN:
                missing += 1
        for place in range(len(self.first)):
            if (
                knowledge.state[self.first[place]] != UNKNOWN
                or knowledge.state[self.second[place]] != UNKNOWN
            ):
                return RULED_OUT
        return missing


class Swaps:
    """A grid's swaps within a pair or a block of four, listed under their lowest cell and found on demand."""

    def __init__(self, steps: vec[vec[i64]]) -> None:
        self.steps: Final = steps
        self.found: Final = vec[vec[Swap]]([vec[Swap]() for _ in range(len(steps))])
        self.is_found: Final = vec[bool]([False] * len(steps))

    def at(self, cell: i64) -> vec[Swap]:
        if not self.is_found[cell]:
            self.is_found[cell] = True
            self.found[cell] = self._find(cell)
        return self.found[cell]

    def _find(self, cell: i64) -> vec[Swap]:
        later = [cell + step for step in self.steps[cell] if step > 0]
        options = [([cell], [other]) for other in later]
        for opposite in later:
            between = [other for other in later if other - opposite in self.steps[opposite]]
            options += [([cell, opposite], [a, b]) for a in between for b in between if a < b]
        swaps = vec[Swap]()
        for first, second in options:
            walls = walls_of(self.steps, vec[i64](first), vec[i64](second))
            if len(walls) <= (MOST_PAIR_WALLS if len(first) == 1 else MOST_BLOCK_WALLS):
                swaps = append(swaps, Swap(vec[i64](first), vec[i64](second), walls))
        return swaps
