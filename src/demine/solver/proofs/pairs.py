"""What two overlapping numbers prove, and the patterns that players know them by."""

from collections.abc import Iterator

from demine.solver.proofs.arguments import Need, Pair
from demine.solver.proofs.ledger import Ledger

# The longer patterns come first, since any other step nearby would break them up unnamed.
PATTERNS = "1-2-1", "1-2-2-1", "1-1", "1-2", None


def pair_of(one: Need, other: Need) -> Pair | None:
    for giver, taker in (one, other), (other, one):
        if taker.mines - giver.mines == len(taker.cells - giver.cells) and one.cells != other.cells:
            return Pair(giver, taker)
    return None


def effort(pair: Pair) -> tuple[int, bool, int]:
    """Orders pairs: known patterns, then one number inside the other, then those with less to subtract."""
    found = len(pair.giver.found) + len(pair.taker.found)
    return PATTERNS.index(pair.pattern), bool(pair.safe and pair.mines), found


def named(pair: Pair, ledger: Ledger) -> Pair:
    """The pair with its pattern, which is a matter of what neighbouring numbers need, on any grid."""
    one, two = pair.giver, pair.taker
    if one.mines != 1 or two.mines > 2 or two.clue not in ledger.neighbors[one.clue]:
        return Pair(one, two)
    if two.mines == 1:
        return Pair(one, two, "1-1", (two, one))
    if len(two.cells) == 3:
        for third in _beyond(one, two, ledger):
            if _is_one_two(third, two) and not pair.mines.isdisjoint(third.cells):
                return Pair(one, two, "1-2-1", (one, two, third))
        for third in _beyond(one, two, ledger):
            shared = two.cells & third.cells
            if (third.mines, len(third.cells), len(shared)) == (2, 3, 2) and pair.mines < shared:
                for last in _beyond(two, third, ledger):
                    if _is_one_two(last, third) and third.cells - last.cells == shared - pair.mines:
                        return Pair(one, two, "1-2-2-1", (one, two, third, last))
    return Pair(one, two, "1-2", (one, two))


def _is_one_two(one: Need, two: Need) -> bool:
    return one.mines == 1 and len(two.cells - one.cells) == 1


def _beyond(first: Need, second: Need, ledger: Ledger) -> Iterator[Need]:
    """The numbers that could come next in a row."""
    behind = ledger.neighbors[first.clue]
    for clue in ledger.neighbors[second.clue]:
        if clue in ledger.needs and clue != first.clue and clue not in behind:
            yield ledger.needs[clue]
