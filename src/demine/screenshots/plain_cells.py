"""Which plain cells are covered and which are zeros, in a look that has never been seen.

The cells are sorted into kinds that look alike. Each kind is then covered or open as a whole, whichever
breaks the rules least: a number needs covered neighbours, and a zero hardly ever has one.
"""

from dataclasses import dataclass

import numpy as np

from demine.screenshots.glyphs import blocks, leaders
from demine.screenshots.pixels import Array, grounds, largest_channel

ALIKE = 3.5
"""The mean difference, in levels of colour, up to which plain cells are of one kind."""
MOST_KINDS = 120
# What each costs, as a rough logarithm of how rare it is.
MISSING_MINE, ZERO_BY_COVERED, COVERED_BY_NUMBER, MOST_FOR_LOOKS = 4.0, 1.5, 0.3, 5.0
SURE = 1.5
LEAST_BORDER = 6

_RIM = np.pad(np.zeros((6, 6), bool), 1, constant_values=True).ravel()


class Looks:
    """Cells as 8 by 8 colours, to be compared whole or by the surface round a glyph."""

    def __init__(self, patches: Array) -> None:
        self.whole = coarse(patches)
        ground = np.repeat(grounds(patches)[:, None].astype(np.float32), 20, 1)
        self.surface = np.concatenate([self.whole[:, _RIM], ground], 1)

    def surface_distance(self, cells: Array, others: Array) -> Array:
        """From each cell to the nearest of the others, itself aside."""
        others = others[:: len(others) // 150 + 1]
        apart = distances(self.surface[cells], self.surface[others])
        result: Array = np.where(cells[:, None] == others, 255, apart).min(1, initial=255)
        return result


def coarse(patches: Array) -> Array:
    return blocks(patches.astype(np.uint16), 3).astype(np.float32).reshape(len(patches), 64, 3)


def distances(firsts: Array, seconds: Array) -> Array:
    rows = [largest_channel(np.abs(seconds - first)).mean(1) for first in firsts]
    return np.array(rows, np.float32).reshape(len(firsts), len(seconds))


@dataclass(frozen=True)
class Verdict:
    """One entry for each plain cell."""

    kinds: Array
    is_covered: Array
    is_sure: Array


def covered_or_open(
    looks: Looks, around: Array, numbers: Array, is_plain: Array, is_marked: Array
) -> Verdict:
    """`around` has each cell's eight neighbours. The other arrays have one entry a cell, and then two for
    what lies beyond a cut side and a whole one. `numbers` is -1 where there is none."""
    plain = np.flatnonzero(is_plain)
    kinds, apart = _kinds(looks.whole[plain])
    count = len(apart)
    kind_of = np.full(len(is_plain), count)
    kind_of[plain] = kinds
    digits = np.flatnonzero(numbers >= 0)
    may_be_mine = (numbers < 0) & ~is_plain
    may_be_mine[-1] = False
    needed = numbers[digits] - may_be_mine[around[digits]].sum(1)
    beside = np.zeros((len(digits), count + 1), np.float32)
    np.add.at(beside, (np.arange(len(digits))[:, None], kind_of[around[digits]]), 1)
    touching = np.zeros((count, count + 1), np.float32)
    np.add.at(touching, (kinds[:, None], kind_of[around[plain]]), 1)
    by_marks = np.bincount(kinds, is_marked[around[plain]].sum(1), count)
    if_covered = COVERED_BY_NUMBER * (beside[:, :count] > 0).sum(0) - ZERO_BY_COVERED * by_marks
    costs = _Costs(beside[needed > 0, :count], needed[needed > 0], touching[:, :count], if_covered)
    moves = _moves(apart, touching[:, :count])

    examples = [plain[kinds == kind][:: np.count_nonzero(kinds == kind) // 5 + 1] for kind in range(count)]
    to_digits, to_flags = (
        np.array([np.median(looks.surface_distance(each, others)) for each in examples])
        for others in (digits, np.flatnonzero(is_marked))
    )
    costs.if_covered = if_covered + np.clip(np.log(12 / (to_digits + 2)), -1, 1)
    covered = costs.cheapest(moves)
    known = np.where(np.eye(count, dtype=bool) | (costs.margins(covered) < 3), 255, apart)
    to_open = np.minimum(to_digits, known[:, ~covered].min(1, initial=255))
    # A mine on show often lies on open ground, so a mark says less than a plain cell does.
    to_covered = np.minimum(np.minimum(to_flags + 8, known[:, covered].min(1, initial=255)), 40)
    likeness = 3 * np.log((to_covered + 2) / (np.minimum(to_open, 40) + 2))
    # A few misread marks must not turn a wide area with the very look of open ground into covers.
    weight = np.where((to_digits < ALIKE) & (likeness > 0), 1 + np.sqrt(np.bincount(kinds)) / 2, 1)
    costs.if_covered = if_covered + weight * np.clip(likeness, -MOST_FOR_LOOKS, MOST_FOR_LOOKS)
    covered = costs.cheapest(moves)
    is_sure = costs.margins(covered) >= SURE
    if (covered & (to_digits > 4 * ALIKE)).any():
        # Covers have a look of their own here, and these have the look of open ground.
        is_sure &= ~covered | (to_digits > ALIKE / 2)
    is_covered = np.zeros(len(is_plain), bool)
    is_covered[plain] = covered[kinds]
    is_opening = _openings(around, numbers, is_covered, may_be_mine)[plain]
    # Where the rules and the look disagree, the player must say.
    is_split = np.bincount(kinds, is_opening) < np.bincount(kinds)
    return Verdict(
        kinds + count * is_opening,
        covered[kinds] & ~is_opening,
        np.where(is_opening, ~is_split[kinds], is_sure[kinds]),
    )


def _openings(around: Array, numbers: Array, is_covered: Array, may_be_mine: Array) -> Array:
    """Areas taken for covered that touch no mark, and in which none of the many numbers round them
    needs a mine. Play hardly ever leaves such an area, unless it is zeros."""
    count, is_closed = len(around), is_covered | may_be_mine
    is_closed[count:] = False
    areas = np.where(is_closed, np.arange(count + 2), count)
    while True:
        lowest = areas.copy()
        lowest[:count] = np.where(is_closed[:count], np.minimum(areas[around].min(1), areas[:count]), count)
        if (lowest == areas).all():
            break
        areas = lowest[lowest]
    digits = np.flatnonzero(numbers > 0)
    beside, is_possible = areas[around[digits]], (is_covered | may_be_mine)[around[digits]]
    unmarked = np.setdiff1d(areas[is_covered], areas[may_be_mine])
    borders = {area: (beside == area).any(1) for area in unmarked}

    def are_met_without(left_out: list[int], border: Array) -> bool:
        possible = is_possible[border] & ~np.isin(beside[border], left_out)
        return bool((possible.sum(1) >= numbers[digits[border]]).all())

    # Two areas may each be spare, but not both.
    spare = [area for area, border in borders.items() if are_met_without([area], border)]
    wide = [area for area in spare if borders[area].sum() >= LEAST_BORDER]
    return np.isin(areas, [area for area in wide if are_met_without(spare, borders[area])])


def _kinds(looks: Array) -> tuple[Array, Array]:
    """Each cell's kind, and the distance between the nearest cells of each two kinds."""
    within = 8.0
    while (
        len(firsts := np.unique(leading := leaders(looks.reshape(len(looks), -1), within))) > 3 * MOST_KINDS
    ):
        within *= 1.5
    apart, limit = distances(looks[firsts], looks[firsts]), ALIKE
    while (joined := _components(apart < limit)).max() >= MOST_KINDS:
        limit *= 1.3
    between = np.full((joined.max() + 1,) * 2, 255, np.float32)
    np.minimum.at(between, (joined[:, None], joined), apart)
    return joined[np.searchsorted(firsts, leading)], between


def _components(linked: Array) -> Array:
    labels = np.arange(len(linked))
    while True:
        lowest = np.minimum(np.where(linked, labels, len(labels)).min(1), labels)
        if (lowest == labels).all():
            return np.unique(labels, return_inverse=True)[1]
        labels = lowest[lowest]


def _moves(apart: Array, touching: Array) -> Array:
    """Sets of kinds that may change together, such as the two shades of a chequered field."""
    partitions = [np.arange(len(apart)), _components(touching > 0), _components(touching > 2)]
    partitions += [_components(apart < limit) for limit in (5, 7, 10, 14, 20, 28, 40)]
    return np.unique(
        np.concatenate([each == np.arange(each.max() + 1)[:, None] for each in partitions]), axis=0
    )


@dataclass
class _Costs:
    beside: Array
    """How many neighbours of each kind each number has."""
    needed: Array
    touching: Array
    if_covered: Array

    def of(self, states: Array) -> Array:
        covered = states.astype(np.float32)
        missing = np.clip(self.needed - covered @ self.beside.T, 0, 2).sum(1)
        mixed = ((covered @ self.touching) * (1 - covered)).sum(1)
        total: Array = MISSING_MINE * missing + ZERO_BY_COVERED * mixed + covered @ self.if_covered
        return total

    def cheapest(self, moves: Array) -> Array:
        state = np.ones(len(self.touching), bool)
        while True:
            options = np.concatenate([state[None], state & ~moves, state | moves])
            costs = self.of(options)
            if costs.min() > costs[0] - 0.01:
                return state
            state = options[costs.argmin()]

    def margins(self, state: Array) -> Array:
        """What it would cost to decide otherwise about each kind."""
        result: Array = self.of(state ^ np.eye(len(state), dtype=bool)) - self.of(state[None])
        return result
