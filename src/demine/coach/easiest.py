"""The safe cell that is easiest to see, with the deductions that lead to it."""

from collections.abc import Callable, Iterable
from heapq import nsmallest
from math import dist
from typing import SupportsIndex

from demine.board.codes import FLAG
from demine.board.grid import checked_cell
from demine.board.position import Position
from demine.solver.proofs import provers_around
from demine.solver.proofs.arguments import Deduction, Pair
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.pairs import effort
from demine.solver.proofs.prover import Prover

Distance = Callable[[int], float]

# On a huge board only the surroundings of this many safe cells are searched.
NEAREST_SAFE_CELLS = 100
# The total builds on every mine found. Past this many they are counted, and not each argued for.
MOST_MINES_ARGUED = 2_000


def distance_from(position: Position, near: SupportsIndex | None) -> Distance:
    if near is None:
        return float
    grid = position.board.grid
    origin = grid.polygon(checked_cell(grid, near))[0]
    return lambda cell: dist(origin, grid.polygon(cell)[0])


def easiest_chain(certain: Certainties, distance: Distance) -> list[Deduction]:
    """Deductions of mines, and last one that proves a cell safe. Empty when none is."""
    safe = certain.analysis.safe
    provers: Iterable[Prover]
    if local := safe - certain.by_total:
        provers = provers_around(certain, nsmallest(NEAREST_SAFE_CELLS, sorted(local), key=distance))
    else:
        provers = [prover_of_total(certain)] if safe else []
    for prover in provers:
        if last := _first_safe(prover, distance):
            return [*prover.leading_to(last), last]
    return []


def prover_of_total(certain: Certainties) -> Prover:
    """For a position where the numbers alone prove nothing but mines."""
    mines = certain.cells - certain.by_total
    return Prover(certain, granted=mines if len(mines) > MOST_MINES_ARGUED else ())


def _first_safe(prover: Prover, distance: Distance) -> Deduction | None:
    codes = prover.certain.position.codes

    def cost(deduction: Deduction) -> tuple[object, ...]:
        """Mines that the player has yet to find count first, and then how far the eye must travel."""
        unflagged = sum(codes[cell] != FLAG for cell in deduction.premises() if cell in prover.made_by)
        hardest = max(len(each.needs) for each in (*prover.leading_to(deduction), deduction))
        unnamed = isinstance(deduction.argument, Pair) and deduction.argument.pattern is None
        return hardest, unflagged, unnamed, min(map(distance, deduction.argument.safe))

    while True:
        # Finding a mine never makes another number take all its cells, so one pass finds every such mine.
        for clue in sorted(prover.ledger.needs, key=lambda clue: len(prover.ledger.needs[clue].cells)):
            if (single := prover.single_at(clue)) and single.argument.mines:
                prover.make(single)
        clues = list(prover.ledger.needs)
        if singles := list(filter(None, map(prover.single_at, clues))):
            return min(singles, key=cost)
        pairs = sorted((pair for clue in clues for pair in prover.pairs_at(clue)), key=effort)
        found = [Deduction((pair.giver, pair.taker), pair) for pair in pairs]
        if direct := [deduction for deduction in found if deduction.argument.safe]:
            return min(direct, key=cost)
        following = found[0] if found else prover.harder()
        if following is None or following.argument.safe:
            return following
        prover.make(following)
