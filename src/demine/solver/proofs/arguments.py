"""The forms that a proof can take. They hold what was found, and `words` says it."""

from collections.abc import Iterator
from typing import NamedTuple

# Stands where a clue's cell would, for the mine total.
TOTAL = -1

Cells = frozenset[int]
NO_CELLS: Cells = frozenset()


class Need(NamedTuple):
    """A number, or the total, still needs so many mines among these cells."""

    clue: int
    cells: Cells
    mines: int
    found: tuple[int, ...] = ()
    """Its neighbours that are known to be mines."""
    cleared: tuple[int, ...] = ()
    """Its covered neighbours that are known to be safe."""

    def after(self, cell: int, is_mine: bool) -> "Need":
        if is_mine:
            return Need(self.clue, self.cells - {cell}, self.mines - 1, (*self.found, cell), self.cleared)
        return Need(self.clue, self.cells - {cell}, self.mines, self.found, (*self.cleared, cell))


class Single(NamedTuple):
    """A need that is met already, or that takes every cell it has."""

    need: Need

    @property
    def safe(self) -> Cells:
        return NO_CELLS if self.need.mines else self.need.cells

    @property
    def mines(self) -> Cells:
        return self.need.cells if self.need.mines else NO_CELLS


class Pair(NamedTuple):
    """`taker` is met only if its own cells are all mines and the shared ones hold all that `giver` allows."""

    giver: Need
    taker: Need
    pattern: str | None = None
    row: tuple[Need, ...] = ()
    """The numbers that form the pattern, in order."""

    @property
    def safe(self) -> Cells:
        return self.giver.cells - self.taker.cells

    @property
    def mines(self) -> Cells:
        return self.taker.cells - self.giver.cells


class Bound(NamedTuple):
    """Some of a need's cells hold at least, or at most, `amount` mines.

    Its other cells are those of `parts`, which are bounded the other way, and the `loose` ones. With no
    cells of its own, an amount of 0 settles the loose cells, and one past 0 is a contradiction.
    """

    need: Need
    cells: Cells
    at_least: bool
    amount: int
    parts: tuple["Bound", ...]
    loose: Cells

    @property
    def safe(self) -> Cells:
        return NO_CELLS if self.at_least else self.loose

    @property
    def mines(self) -> Cells:
        return self.loose if self.at_least else NO_CELLS

    def is_exact(self) -> bool:
        return not self.loose and all(part.is_exact() for part in self.parts)

    def walk(self) -> Iterator["Bound"]:
        """Every bound after those that it rests on."""
        for part in self.parts:
            yield from part.walk()
        yield self


class Link(NamedTuple):
    """A deduction under a supposition, and those of its cells that matter later."""

    argument: Single | Pair
    cells: Cells


class Split(NamedTuple):
    cell: int
    if_mine: "Refutation"
    if_safe: "Refutation"


class Untold(NamedTuple):
    """Needs that cannot all be met, but only after more cases than anyone would read."""

    needs: tuple[Need, ...]


class Refutation(NamedTuple):
    links: tuple[Link, ...]
    end: Bound | Split | Untold


class Supposition(NamedTuple):
    """Supposing the opposite of `cell` fails. Its `twins` touch the same numbers, and fail alike."""

    cell: int
    is_mine: bool
    twins: Cells
    refutation: Refutation

    @property
    def safe(self) -> Cells:
        return NO_CELLS if self.is_mine else self.twins | {self.cell}

    @property
    def mines(self) -> Cells:
        return self.twins | {self.cell} if self.is_mine else NO_CELLS


Argument = Single | Pair | Bound | Supposition


class Deduction(NamedTuple):
    """A step before it is put into words."""

    needs: tuple[Need, ...]
    argument: Argument
    walled_in: Cells = NO_CELLS
    """Those of its cells that have only mines around them."""

    def premises(self) -> list[int]:
        """The settled cells that it builds on."""
        if isinstance(self.argument, Single) and self.argument.safe:
            return list(self.argument.need.found)
        return [cell for need in self.needs for cell in need.found + need.cleared]

    def uses_total(self) -> bool:
        return any(need.clue == TOTAL for need in self.needs)
