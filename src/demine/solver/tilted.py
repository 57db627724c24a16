"""Weighing positions whose counts do not fit a float, or whose frontiers cannot be counted.

Giving every mine a weight of e^tilt changes no probability, since all layouts hold the same total. At the
tilt where the expected total is the true one, every table is a probability distribution whose bulk is the
part that matters, so nothing overflows and the tails can be dropped.
"""

from math import exp, log
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.solver.beliefs import Beliefs
from demine.solver.budget import Budget
from demine.solver.chain import Chain
from demine.solver.knowledge import Knowledge
from demine.solver.mine_range import mine_range
from demine.solver.odds import Odds, log_binomial
from demine.solver.paths import Paths, uncertain
from demine.solver.support import Sums, Support, lowest, proven, span
from demine.solver.tally import Product, Tally

TABLE_ENTRIES: Final = 20_000_000
# The dropped tails weigh under 1e-32 in all, so above this they move no probability by 1e-12.
LEAST_TRUSTED_WEIGHT: Final = 1e-20
STEEPEST_TILT: Final = 30.0
TILT_ROUNDS: Final = 24
# Work for one search for the tilt, in edges; a clue's belief update costs as much as several.
TILT_STEPS: Final = 30_000_000
STEPS_PER_BELIEF: Final = 8
MOST_SWEEPS_A_ROUND: Final = 12
# The sets of possible counts take edges times cells bits.
SUPPORT_BITS: Final = 4_000_000_000


class Ensemble:
    """The frontiers and the outside, each filled on its own at one tilt."""

    def __init__(self, odds: Odds) -> None:
        self.odds: Final = odds
        self.tilt = 0.0
        self.chains: dict[int, Chain] = {}
        self.beliefs: Final[dict[int, Beliefs]] = {}
        steps: i64 = 1
        for place in range(len(odds.frontiers)):
            frontier = odds.frontiers[place]
            if frontier.diagram is None:
                self.beliefs[place] = Beliefs(frontier)
                steps += STEPS_PER_BELIEF * len(frontier.clues)
            else:
                steps += len(frontier.diagram.ways)
        self.rounds: Final = min(max(TILT_STEPS // steps, 6), TILT_ROUNDS)
        self.sweeps: Final = min(max(TILT_STEPS // (steps * self.rounds), 1), MOST_SWEEPS_A_ROUND)

    def outside_risk(self) -> float:
        return 1.0 / (1.0 + exp(-self.tilt))

    def set_tilt(self, tilt: float) -> float:
        """Returns the expected number of mines."""
        self.tilt = tilt
        mean = float(self.odds.outside) * self.outside_risk()
        for place in range(len(self.odds.frontiers)):
            diagram = self.odds.frontiers[place].diagram
            if diagram is not None:
                chain = self.chains[place] = Chain(diagram, tilt)
                mean += chain.mean_mines
        for beliefs in self.beliefs.values():
            for _ in range(self.sweeps):
                beliefs.sweep(tilt)
            mean += beliefs.mean_mines(tilt)
        return mean

    def aim_at(self, mines: i64, unknown: i64) -> None:
        """Find the tilt that expects this many mines, by the secant method."""
        tilt = log((float(mines) + 0.5) / (float(unknown - mines) + 0.5))
        excess = self.set_tilt(tilt) - float(mines)
        low, high, reach = -STEEPEST_TILT, STEEPEST_TILT, 0.25
        slope = 0.0
        for done in range(1, self.rounds):
            # Beliefs need their sweeps even at the right tilt, and until they settle they bracket nothing.
            if abs(excess) < 0.25 and (not self.beliefs or done > 4):
                return
            if not self.beliefs:
                low, high = (low, tilt) if excess > 0.0 else (tilt, high)
            change = reach if slope * reach <= abs(excess) else abs(excess) / slope
            following = tilt - change if excess > 0.0 else tilt + change
            if not low < following < high:
                following = (tilt + (low if excess > 0.0 else high)) / 2.0
            following_excess = self.set_tilt(following) - float(mines)
            if following != tilt:
                slope = (following_excess - excess) / (following - tilt)
            reach = 2.0 * abs(following - tilt)
            tilt, excess = following, following_excess

    def weigh_apart(self) -> None:
        """Exact where there is no total to meet, and otherwise an estimate."""
        self.odds.outside_risk = uncertain(self.outside_risk())
        for place, chain in self.chains.items():
            self.odds.risks[place] = chain.risks()
        for place, beliefs in self.beliefs.items():
            self.odds.risks[place] = beliefs.risks(self.tilt)

    def add_up(self) -> vec[Paths]:
        """The paths of each chain, as far as the budget goes."""
        all_paths, budget = vec[Paths](), Budget(TABLE_ENTRIES)
        for chain in self.chains.values():
            paths = Paths(chain.diagram, chain.chances, chain.diagram.mines)
            if not paths.add_up(budget):
                break
            all_paths = append(all_paths, paths)
        return all_paths

    def weigh_together(self, mines: i64) -> bool:
        """Meet the total exactly. False when that costs too much or would not be accurate."""
        odds, all_paths = self.odds, self.add_up()
        if len(all_paths) < len(self.chains):
            return False
        log_scale = -self.tilt * float(mines) + float(odds.outside) * log(1.0 + exp(self.tilt))
        for chain in self.chains.values():
            log_scale += chain.log_weight
        product = Product(vec[Tally]([paths.tally() for paths in all_paths]))
        rest = mines - product.whole.fewest
        weights = self.outside_chances(rest, len(product.whole.ways))
        weight = mined = 0.0
        for place in range(len(weights)):
            weight += product.whole.ways[place] * weights[place]
            mined += product.whole.ways[place] * weights[place] * float(rest - place)
        if weight < LEAST_TRUSTED_WEIGHT:
            return False
        odds.outside_risk = mined / (weight * float(max(odds.outside, 1)))
        odds.log_layouts = log(weight) + log_scale
        shares = product.share(weights)
        for place in range(len(all_paths)):
            odds.risks[place] = all_paths[place].risks(shares[place])
        return True

    def outside_chances(self, most: i64, length: i64) -> vec[float]:
        """The chance that the outside holds `most` mines, one fewer, and so on."""
        outside = self.odds.outside
        chances = vec[float]([0.0] * length)
        start = min(most, outside)
        if start >= 0:
            log_first = log_binomial(outside, start) + self.tilt * float(start)
            log_first -= float(outside) * log(1.0 + exp(self.tilt))
            # Ratios of neighbouring terms are far more accurate than log_binomial on a million cells.
            log_ratio = 0.0
            for count in range(start, max(most - length, -1), -1):
                chances[most - count] = exp(log_first + log_ratio)
                if count:
                    log_ratio += log(float(count) / float(outside - count + 1)) - self.tilt
        return chances


class Possibilities:
    """The mine counts that each frontier, and last the outside, may hold. A wide frontier gets a range.

    `closely` narrows those ranges, which costs too much to do for every move that a player tries out.
    """

    def __init__(self, ensemble: Ensemble, closely: bool = False) -> None:
        self.odds: Final = ensemble.odds
        self.supports: Final[dict[int, Support]] = {}
        parts: list[int] = []
        unknown: i64 = 0
        for frontier in self.odds.frontiers:
            unknown += frontier.size
        for place in range(len(self.odds.frontiers)):
            frontier = self.odds.frontiers[place]
            diagram = frontier.diagram
            if diagram is not None and len(diagram.mines) * frontier.size <= SUPPORT_BITS:
                self.supports[place] = Support(diagram, diagram.mines)
                parts.append(self.supports[place].counts)
            else:
                fewest, most = (ensemble.beliefs.get(place) or Beliefs(frontier)).mine_bounds()
                if closely:
                    low, high = mine_range(frontier, unknown)
                    fewest, most = max(fewest, low), min(most, high)
                parts.append(span(fewest, most))
        self.are_exact: Final = len(self.supports) == len(parts)
        self.sums: Final = Sums([*parts, span(0, self.odds.outside)])

    def prove(self, mines: i64) -> None:
        allowed = self.sums.allowed(mines)
        for place, support in self.supports.items():
            support.prove(self.odds.risks[place], allowed[place])
        can_be_free = lowest(allowed[-1]) < self.odds.outside
        self.odds.outside_risk = proven(self.odds.outside_risk, allowed[-1] > 1, can_be_free)


def weigh_tilted(odds: Odds, knowledge: Knowledge) -> bool:
    """Fill in the odds. False when no layout fits."""
    ensemble = Ensemble(odds)
    if not knowledge.has_total:
        for _ in range(5 if ensemble.beliefs else 1):
            ensemble.set_tilt(0.0)
        ensemble.weigh_apart()
        odds.exact = not ensemble.beliefs
        return True
    mines = knowledge.mines_left
    possibilities = Possibilities(ensemble)
    if mines < 0 or not possibilities.sums.whole >> int(mines) & 1:
        return False
    ensemble.aim_at(mines, knowledge.unknown_count)
    odds.exact = possibilities.are_exact and ensemble.weigh_together(mines)
    if not odds.exact:
        ensemble.weigh_apart()
    possibilities.prove(mines)
    return True
