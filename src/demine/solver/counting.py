"""Joining the frontiers and the cells outside them through the mine total."""

from math import log
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.solver.frontier import Frontier
from demine.solver.knowledge import Knowledge
from demine.solver.odds import Odds, log_binomial
from demine.solver.paths import risk_of
from demine.solver.tally import Product, Tally
from demine.solver.tilted import weigh_tilted

SMALLEST_SAFE_FLOAT: Final = 1e-280
LARGEST_SAFE_FLOAT: Final = 1e280
# Past this the product of the tallies is slow to take, and would overflow anyway.
MOST_FRONTIERS_FOR_WHOLE_COUNTS: Final = 900


def weigh(knowledge: Knowledge, frontiers: vec[Frontier]) -> Odds | None:
    """The odds of every unknown cell, or None when no layout fits."""
    outside = knowledge.unknown_count
    tallies = vec[Tally](capacity=2 * len(frontiers))
    for frontier in frontiers:
        if frontier.is_impossible():
            return None
        outside -= frontier.size
        if frontier.paths is not None:
            tallies = append(tallies, frontier.tally)
    odds = Odds(frontiers, outside)
    if knowledge.has_total and len(tallies) == len(frontiers) <= MOST_FRONTIERS_FOR_WHOLE_COUNTS:
        product = Product(tallies)
        weights = _outside_weights(product.whole, outside, knowledge.mines_left)
        if len(weights):
            return odds if _weigh_whole_counts(odds, product, weights, knowledge.mines_left) else None
    return odds if weigh_tilted(odds, knowledge) else None


def _outside_weights(whole: Tally, outside: i64, mines: i64) -> vec[float]:
    """For each mine count of the frontiers, the ways to place the rest, relative to the first that has any.

    Empty when a count might overflow or underflow, which would make zeros meaningless.
    """
    weights = vec[float]([0.0] * len(whole.ways))
    rest = mines - whole.fewest
    weight = largest = 1.0
    for place in range(max(0, rest - outside), min(len(weights), rest + 1)):
        if weight < SMALLEST_SAFE_FLOAT:
            return vec[float]()
        weights[place] = weight
        largest = max(largest, weight)
        weight *= float(rest - place) / float(outside - (rest - place) + 1)
    fillings = 0.0
    for ways in whole.ways:
        fillings += ways
    return weights if fillings * largest < LARGEST_SAFE_FLOAT else vec[float]()


def _weigh_whole_counts(odds: Odds, product: Product, weights: vec[float], mines: i64) -> bool:
    rest = mines - product.whole.fewest
    layouts = mined = free = 0.0
    for place in range(len(weights)):
        ways = product.whole.ways[place] * weights[place]
        layouts += ways
        mined += ways * float(rest - place)
        free += ways * float(odds.outside - (rest - place))
    if layouts == 0.0:
        return False
    odds.outside_risk = risk_of(mined, free)
    odds.log_layouts = log(layouts) + log_binomial(odds.outside, min(rest, odds.outside))
    shares = product.share(weights)
    for place in range(len(odds.frontiers)):
        paths = odds.frontiers[place].paths
        assert paths is not None
        odds.risks[place] = paths.risks(shares[place])
    return True
