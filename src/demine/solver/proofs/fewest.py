"""The fewest clues that pass a test which more clues never fail."""

from collections.abc import Callable, Sequence

from demine.solver.budget import Budget
from demine.solver.proofs.arguments import Need

Test = Callable[[list[Need]], bool]
HITTING_STEPS = 20_000


def irredundant(needs: Sequence[Need], passes: Test) -> list[Need]:
    """Drop clues, the last first, until none can go."""
    kept = list(needs)
    stop, chunk = len(kept), 1
    while stop:
        chunk = min(chunk, stop)
        fewer = kept[: stop - chunk] + kept[stop:]
        if passes(fewer):
            kept, stop, chunk = fewer, stop - chunk, 2 * chunk
        elif chunk == 1:
            stop -= 1
        else:
            chunk //= 2
    return kept


def fewer_than(
    limit: int, pool: Sequence[Need], passes: Test, goes_on: Callable[[], bool]
) -> list[Need] | None:
    """A smallest set that passes, if it has fewer than `limit` clues and is found while `goes_on`.

    Each set that fails is grown until nothing can be added. Any set that passes must take a clue from what
    is then left over, so the next one to try is the smallest that takes one from every such remainder.
    """

    def chosen(bits: int) -> list[Need]:
        return [need for place, need in enumerate(pool) if bits >> place & 1]

    def grown(bits: int, places: list[int]) -> int:
        more = bits | sum(1 << place for place in places)
        if not passes(chosen(more)):
            return more
        if len(places) == 1:
            return bits
        return grown(grown(bits, places[len(places) // 2 :]), places[: len(places) // 2])

    remainders: list[int] = []
    size, budget = 0, Budget(HITTING_STEPS)
    while size < limit and budget.left > 0 and goes_on():
        bits = _hitting(remainders, size, budget)
        if bits is None:
            size += 1
        elif passes(chosen(bits)):
            return chosen(bits)
        else:
            rest = [place for place in range(len(pool)) if not bits >> place & 1]
            remainders.append((1 << len(pool)) - 1 & ~grown(bits, rest))
    return None


def _hitting(sets: list[int], size: int, budget: Budget) -> int | None:
    """At most `size` bits, with one in every set."""
    if not sets:
        return 0
    if not budget.spend(len(sets)):
        return None
    sets = sorted(sets, key=int.bit_count)
    apart = taken = 0
    for each in sets:
        if not each & taken:
            apart, taken = apart + 1, taken | each
    choices, tried = sets[0] if apart <= size else 0, 0
    while choices:
        bit = choices & -choices
        bits = _hitting([each & ~tried for each in sets if not each & bit], size - 1, budget)
        if bits is not None:
            return bits | bit
        choices, tried = choices ^ bit, tried | bit
    return None
