"""Counting layouts in whole numbers of any size, over the diagrams that the solver has built."""

from collections.abc import Iterator
from itertools import compress
from math import comb, isqrt
from typing import NamedTuple

from demine.solver.budget import Budget
from demine.solver.diagram import Diagram
from demine.solver.knowledge import Knowledge
from demine.solver.odds import Odds

# A step is one turn of a loop here, or adding this many bits.
BITS_PER_STEP = 3_000
# Past this math.comb is slower than multiplying primes.
LARGEST_PLAIN_BINOMIAL = 5_000


class _Counts(NamedTuple):
    """`ways[n]` fillings have `fewest + n` mines."""

    fewest: int
    ways: list[int]


def count_layouts(knowledge: Knowledge, odds: Odds, steps: int) -> int | None:
    """None when a frontier has no diagram, or the steps run out."""
    diagrams = [frontier.diagram for frontier in odds.frontiers if frontier.diagram is not None]
    budget = Budget(steps)
    if len(diagrams) < len(odds.frontiers) or not budget.spend(sum(len(each.mines) for each in diagrams)):
        return None
    fillings = [_fillings(diagram) for diagram in diagrams]
    if not knowledge.has_total:
        return _product(fillings) << int(odds.outside)
    # Most frontiers hold a fixed number of mines, and stay out of the costly product.
    whole, factors, mines = _Counts(0, [1]), [], int(knowledge.mines_left)
    for diagram, count in zip(diagrams, fillings, strict=True):
        part = _by_mines(diagram, count, budget)
        if part is None:
            return None
        if len(part.ways) == 1:
            factors.append(count)
            mines -= part.fewest
        elif (joined := _times(whole, part, budget)) is not None:
            whole = joined
        else:
            return None
    return _product(factors) * _with_outside(whole.ways, int(odds.outside), mines - whole.fewest)


def _layers_backwards(diagram: Diagram) -> Iterator[Iterator[tuple[int, int, int, float]]]:
    """Each layer's edges, as source, target, mines and ways. The ways are small enough to be exact."""
    for layer in reversed(range(len(diagram.boxes))):
        edges = slice(diagram.first_edge[layer], diagram.first_edge[layer + 1])
        columns = diagram.source[edges], diagram.target[edges], diagram.mines[edges], diagram.ways[edges]
        yield zip(*columns, strict=True)


def _fillings(diagram: Diagram) -> int:
    onward = {diagram.node_count() - 1: 1}
    for edges in _layers_backwards(diagram):
        before: dict[int, int] = {}
        for source, target, _, ways in edges:
            if target in onward:
                before[source] = before.get(source, 0) + int(ways) * onward[target]
        onward = before
    return onward[0]


def _by_mines(diagram: Diagram, fillings: int, budget: Budget) -> _Counts | None:
    """A node's counts lie side by side in one integer, in slots that hold the count of all the fillings."""
    width = fillings.bit_length() // 8 + 1
    slot = 8 * width
    onward = {diagram.node_count() - 1: (0, 1)}
    for edges in _layers_backwards(diagram):
        before: dict[int, tuple[int, int]] = {}
        for source, target, mines, ways in edges:
            if target not in onward:
                continue
            fewest, packed = onward[target]
            fewest, packed = fewest + mines, packed * int(ways)
            if source in before:
                (fewest, packed), (more, other) = sorted([(fewest, packed), before[source]])
                packed += other << slot * (more - fewest)
            before[source] = fewest, packed
            if not budget.spend(2 + packed.bit_length() // BITS_PER_STEP):
                return None
        onward = before
    fewest, packed = onward[0]
    data = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    return _Counts(
        fewest, [int.from_bytes(data[n : n + width], "little") for n in range(0, len(data), width)]
    )


def _times(whole: _Counts, part: _Counts, budget: Budget) -> _Counts | None:
    bits = max(whole.ways).bit_length() * (1 + max(part.ways).bit_length() // 30)
    if not budget.spend(len(whole.ways) * len(part.ways) * (BITS_PER_STEP // 3 + bits) // BITS_PER_STEP):
        return None
    ways = [0] * (len(whole.ways) + len(part.ways) - 1)
    for start, factor in enumerate(part.ways):
        span = slice(start, start + len(whole.ways))
        ways[span] = [so_far + factor * each for so_far, each in zip(ways[span], whole.ways, strict=True)]
    return _Counts(whole.fewest + part.fewest, ways)


def _with_outside(ways: list[int], outside: int, mines: int) -> int:
    """The sum of `ways[n] * comb(outside, mines - n)`, by Horner's rule so as to take only one binomial."""
    places = range(max(0, mines - outside), min(len(ways), mines + 1))
    if not places:
        return 0
    above, below = ways[places[-1]], 1
    for place in reversed(places[:-1]):
        below *= outside - (mines - place) + 1
        above = above * (mines - place) + ways[place] * below
    return _binomial(outside, mines - places[0]) * above // below


def _binomial(n: int, k: int) -> int:
    if n <= LARGEST_PLAIN_BINOMIAL:
        return comb(n, k)
    is_prime = bytearray([0, 0]) + bytes([1]) * (n - 1)
    for factor in range(2, isqrt(n) + 1):
        is_prime[factor * factor :: factor] = bytes(n // factor - factor + 1)
    factors = []
    for prime in compress(range(n + 1), is_prime):
        power = prime
        # Legendre's formula gives the prime's power in each of the three factorials.
        while power <= n:
            factors += [prime] * (n // power - k // power - (n - k) // power)
            power *= prime
    return _product(factors)


def _product(factors: list[int]) -> int:
    """In pairs, since multiplying one at a time takes quadratic time."""
    while len(factors) > 1:
        factors = [a * b for a, b in zip(factors[::2], [*factors[1::2], 1], strict=False)]
    return factors[0] if factors else 1
