"""The most direct proof of one cell. The prover works across the whole board, so it may reach a cell late."""

from collections.abc import Iterator
from heapq import heappop, heappush

from demine.solver.proofs.arguments import Deduction, Single
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.ledger import Ledger, clues_around
from demine.solver.proofs.pairs import effort, named, pair_of

NEARBY_CLUES = 16
MOST_CHAINS_EXTENDED = 200


def shortened(certain: Certainties, cell: int, chain: list[Deduction]) -> list[Deduction]:
    """A chain to the cell that reads fewer numbers than this one and is no harder, or else this one."""
    if len(chain) < 2:
        return chain
    with_pairs = any(len(deduction.needs) > 1 or deduction.uses_total() for deduction in chain)
    clues = clues_around(certain.position, [cell], NEARBY_CLUES)
    to_beat = _numbers_read(chain)
    # Each entry's second field keeps the order in which chains of one length were found.
    waiting: list[tuple[int, int, list[Deduction], dict[int, bool]]] = [(0, 0, [], {})]
    fewest: dict[frozenset[int], int] = {}
    found = 0
    for _ in range(MOST_CHAINS_EXTENDED):
        if not waiting:
            break
        _, _, so_far, settled = heappop(waiting)
        for deduction in _next_steps(Ledger(certain.position, clues, settled), with_pairs):
            safe, mines = deduction.argument.safe, deduction.argument.mines
            longer = [*so_far, deduction]
            length = _numbers_read(longer)
            after = settled | dict.fromkeys(safe, False) | dict.fromkeys(mines, True)
            # An inexact analysis can miss a cell, and the steps must not go beyond it.
            if (
                length >= min(to_beat, fewest.get(frozenset(after), to_beat))
                or (safe | mines) - certain.cells
            ):
                continue
            if cell in after:
                chain, to_beat = longer, length
            else:
                fewest[frozenset(after)] = length
                found += 1
                heappush(waiting, (length, found, longer, after))
    return chain


def _numbers_read(chain: list[Deduction]) -> int:
    return sum(len(deduction.needs) for deduction in chain)


def _next_steps(ledger: Ledger, with_pairs: bool) -> Iterator[Deduction]:
    """Easiest first. A number that settles its cells alone is never used in a pair."""
    undecided = {clue: need for clue, need in ledger.needs.items() if 0 < need.mines < len(need.cells)}
    for clue, need in ledger.needs.items():
        if clue not in undecided:
            yield Deduction((need,), Single(need))
    pairs = [
        named(pair, ledger)
        for need in (undecided.values() if with_pairs else ())
        for other in ledger.overlapping(need)
        if other.clue in undecided and other.clue > need.clue and (pair := pair_of(need, other))
    ]
    for pair in sorted(pairs, key=effort):
        yield Deduction((pair.giver, pair.taker), pair)
