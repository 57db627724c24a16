"""Several players on the same seeds: their order, and which of the differences are more than luck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import exp, lgamma, log

from demine.lab.result import Standing

SIGNIFICANCE = 0.05
# A bot whose hangs and restarts have cost this many seconds is withdrawn, or the table would wait for hours.
PATIENCE = 60.0


@dataclass(frozen=True)
class Comparison:
    rival: str
    pair: Standing
    p_value: float
    """Already raised to allow for the number of pairs."""

    @property
    def is_real(self) -> bool:
        return self.p_value <= SIGNIFICANCE


@dataclass(frozen=True)
class Entry:
    player: str
    rank: int
    """Players with as many wins share one."""
    standing: Standing
    comparisons: tuple[Comparison, ...]

    @property
    def better_than(self) -> list[str]:
        return [each.rival for each in self.comparisons if each.is_real and each.pair.difference > 0]


def ranking(standings: Mapping[str, Standing]) -> list[Entry]:
    """Best first. All must have played the same games, and noted their `results`."""
    names = sorted(standings, key=lambda name: -standings[name].wins)
    won = {name: int(standings[name].results, 2) for name in names}

    def paired(one: str, other: str) -> Standing:
        own, shared = standings[one], (won[one] & won[other]).bit_count()
        return Standing(own.games, own.wins, rival_wins=standings[other].wins, shared_wins=shared)

    pairs = {frozenset(two): paired(*two) for two in combinations(names, 2)}
    chances = [sign_test(p.wins - p.shared_wins, p.rival_wins - p.shared_wins) for p in pairs.values()]
    p_values = dict(zip(pairs, holm(chances), strict=True))
    return [
        Entry(
            name,
            1 + sum(other.wins > standings[name].wins for other in standings.values()),
            standings[name],
            tuple(
                Comparison(rival, paired(name, rival), p_values[frozenset((name, rival))])
                for rival in names
                if rival != name
            ),
        )
        for name in names
    ]


def sign_test(ahead: int, behind: int) -> float:
    """McNemar's exact test: how often equal players would split so unevenly the games that only one won."""
    games, fewer = ahead + behind, min(ahead, behind)
    term = exp(lgamma(games + 1) - lgamma(fewer + 1) - lgamma(games - fewer + 1) - games * log(2))
    tail = 0.0
    while tail + term > tail:
        tail += term
        term *= fewer / (games - fewer + 1)
        fewer -= 1
    return min(2 * tail, 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, under which a level bounds the chance of even one false finding among them all."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for passed, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - passed) * p_values[place])
        adjusted[place] = min(highest, 1.0)
    return adjusted
