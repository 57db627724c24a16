"""Counts of fillings by their number of mines, and how those of separate frontiers combine."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

# Whole counts never fall below 1, so only tilted ones, which are probabilities, are ever trimmed.
NEGLIGIBLE: Final = 1e-40


@mypyc_attr(acyclic=True)
class Tally:
    """`ways[n]` is the weight of the fillings with `fewest + n` mines."""

    def __init__(self, fewest: i64, ways: vec[float]) -> None:
        self.fewest: Final = fewest
        self.ways: Final = ways

    def times(self, other: "Tally") -> "Tally":
        ways = vec[float]([0.0] * max(0, len(self.ways) + len(other.ways) - 1))
        for i in range(len(self.ways)):
            factor = self.ways[i]
            for j in range(len(other.ways)):
                ways[i + j] += factor * other.ways[j]
        start, stop = i64(0), len(ways)
        while start < stop and ways[start] < NEGLIGIBLE:
            start += 1
        while start < stop and ways[stop - 1] < NEGLIGIBLE:
            stop -= 1
        return Tally(
            self.fewest + other.fewest + start, ways if stop - start == len(ways) else ways[start:stop]
        )


@mypyc_attr(acyclic=True)
class Product:
    """Tallies multiplied in pairs, as a tree: entry `count + n` is the product of entries 2n and 2n + 1."""

    def __init__(self, tallies: vec[Tally]) -> None:
        self.count: Final = len(tallies)
        for pair in range(self.count - 1):
            tallies = append(tallies, tallies[2 * pair].times(tallies[2 * pair + 1]))
        self.entries: Final = tallies
        self.whole: Final = tallies[len(tallies) - 1] if self.count else Tally(0, vec[float]([1.0]))

    def share(self, weights: vec[float]) -> vec[vec[float]]:
        """Given a weight for each mine count of the whole, the weight for each count of each tally."""
        shares = vec[vec[float]]([weights for _ in range(len(self.entries))])
        for pair in range(self.count - 2, -1, -1):
            left, right = self.entries[2 * pair], self.entries[2 * pair + 1]
            offset = left.fewest + right.fewest - self.entries[self.count + pair].fewest
            shares[2 * pair] = _seen_past(right, shares[self.count + pair], offset, len(left.ways))
            shares[2 * pair + 1] = _seen_past(left, shares[self.count + pair], offset, len(right.ways))
        return shares


def _seen_past(sibling: Tally, weights: vec[float], offset: i64, length: i64) -> vec[float]:
    share = vec[float]([0.0] * length)
    for i in range(length):
        start = i + offset
        weight = 0.0
        for j in range(max(0, -start), min(len(sibling.ways), len(weights) - start)):
            weight += sibling.ways[j] * weights[start + j]
        share[i] = weight
    return share
