"""The network's view of many cells, asked only once for those that look the same."""

from itertools import product

import numpy as np

from demine.screenshots import network
from demine.screenshots.frame import Frame
from demine.screenshots.pixels import PATCH, Array, Axis, Picture, difference, grounds

PROBES, MOST_SECOND_LOOKS = 20, 30
MAGNIFIED_PART = 0.55
SAME = 0.16
"""How far any block of two cells' features may differ, where a glyph's contrast is 1."""


def blocks(inputs: Array, side: int) -> Array:
    """Each cell's means over squares of this side, in one row."""
    rows = sum(inputs[:, step::side] for step in range(1, side)) + inputs[:, ::side]
    squares = sum(rows[:, :, step::side] for step in range(1, side)) + rows[:, :, ::side]
    result: Array = squares.reshape(len(inputs), np.prod(squares.shape[1:])) / side**2
    return result


def _telling(rows: Array) -> Array:
    """A few columns that vary much, which rule out most rows at little cost."""
    return np.argsort(-rows.std(0))[:48:4]


def leaders(rows: Array, within: float) -> Array:
    """For each row, the first that differs from it by less than this everywhere."""
    result = np.empty(len(rows), np.intp)
    left = np.arange(len(rows))
    telling = rows[:, _telling(rows)]
    while len(left):
        is_same = np.abs(telling[left] - telling[left[0]]).max(1) < within
        is_same[is_same] = np.abs(rows[left[is_same]] - rows[left[0]]).max(1) < within
        result[left[is_same]] = left[0]
        left = left[~is_same]
    return result


def _has_small_glyph(patches: Array) -> Array:
    """Some programs write a digit in the type of a menu, in the middle of a large button."""
    ink = difference(patches[:, 4:20, 4:20], grounds(patches)[:, None, None])
    contrast = ink.max((1, 2), initial=0)
    is_ink = ink > contrast[:, None, None] / 3
    rows, columns = is_ink.any(2), is_ink.any(1)
    is_central = ~(rows[:, [0, 1, -2, -1]] | columns[:, [0, 1, -2, -1]]).any(1)
    result: Array = is_central & (contrast > 50) & (rows.sum(1) >= 4) & (rows.sum(1) <= 8)
    return result


def second_look(patches: Array, chances: Array) -> Array:
    """Unsure cells are shown to the network again, a pixel off each way, and its answers are averaged."""
    unsure = np.flatnonzero((chances.max(1) < 0.985) & ~_has_small_glyph(patches))
    if not len(unsure):
        return chances
    # Cells that were classified as one have the very same chances.
    _, firsts, members, counts = np.unique(
        chances[unsure], axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    means = chances[unsure[firsts]]
    chosen = np.argsort(means[:, network.PLAIN] - counts, kind="stable")[:MOST_SECOND_LOOKS]
    inputs = network.features(patches[unsure[firsts[chosen]]])
    for shift in (1, 0), (-1, 0), (0, 1), (0, -1):
        means[chosen] += network.chances(np.roll(inputs, shift, (1, 2)))
    result = chances.copy()
    result[unsure] = (means / means.sum(1, keepdims=True))[members.ravel()]
    return result


def likely_glyphs(patches: Array) -> Array:
    """Cells with something in the middle and little at the sides, spread over the region."""
    colors = grounds(patches)[:, :, None, None]
    inner = difference(patches[:, :, 7:17, 7:17], colors).max((2, 3))
    sides = difference(patches[:, :, 6:18:2, [3, PATCH - 4]], colors).mean((2, 3))
    clarity = np.where(inner > 20, inner / (sides + inner / 8 + 8), 0).ravel()
    best = np.argsort(-clarity, kind="stable")[: min(np.count_nonzero(clarity), 3 * PROBES)]
    return best[:: -(-len(best) // PROBES) or 1] if len(best) > 2 * PROBES else best[:PROBES]


class Classifier:
    """Remembers the cells of one picture."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._seen = np.empty((0, 300), np.float32)
        self._by_place: dict[tuple[Axis, Axis], dict[tuple[int, int], Array]] = {}
        self._chances = np.empty((0, network.CLASSES), np.float32)

    def in_frame(self, frame: Frame, patches: Array) -> Array:
        """As `among`, for all of a frame's cells. No cell is looked at twice."""
        known = self._by_place.setdefault((frame.x, frame.y), {})
        places = list(product(frame.rows, frame.columns))
        if new := [at for at, place in enumerate(places) if place not in known]:
            found = self.among(frame, patches, np.array(new))
            known.update(zip((places[at] for at in new), found, strict=True))
        return np.array([known[place] for place in places])

    def among(self, frame: Frame, patches: Array, cells: Array) -> Array:
        """The chance of each class for some of a frame's cells, numbered row by row."""
        rows, columns = np.divmod(cells, len(frame.columns))
        chosen = patches.reshape(-1, PATCH, PATCH, 3)[cells] if patches.ndim == 4 else patches[rows, columns]
        chances = self._in_parts(chosen)
        small = np.flatnonzero(_has_small_glyph(chosen))
        if len(small):
            closer = self._in_parts(np.stack([self._magnified(frame, rows[at], columns[at]) for at in small]))
            is_digit = closer[:, network.DIGITS].max(1) > 0.8
            chances[small[is_digit]] = closer[is_digit]
        return chances

    def _magnified(self, frame: Frame, row: int, column: int) -> Array:
        steps = 0.5 + ((np.arange(PATCH) + 0.5) / PATCH - 0.5) * MAGNIFIED_PART
        x, y = frame.x.shifted(frame.columns[column]), frame.y.shifted(frame.rows[row])
        pitch = min(x.pitch, y.pitch) * MAGNIFIED_PART
        return self._picture.sample(x.origin + steps * x.pitch, y.origin + steps * y.pitch, pitch)

    def _in_parts(self, patches: Array) -> Array:
        parts = [self._classified(patches[at : at + 1000]) for at in range(0, len(patches), 1000)]
        return np.concatenate(parts) if parts else self._chances[:0]

    def _classified(self, patches: Array) -> Array:
        inputs = network.features(patches)
        looks = blocks(inputs[:, 2:22, 2:22], 2)
        firsts, members = np.unique(leaders(looks, SAME), return_inverse=True)
        result = np.empty((len(firsts), network.CLASSES), np.float32)
        columns, new = _telling(looks), []
        telling = self._seen[:, columns]
        for at, look in enumerate(looks[firsts]):
            near = np.flatnonzero(np.abs(telling - look[columns]).max(1) < SAME)
            same = near[np.abs(self._seen[near] - look).max(1) < SAME]
            if len(same):
                result[at] = self._chances[same[0]]
            else:
                new.append(at)
        if new:
            result[new] = network.chances(inputs[firsts[new]])
            self._seen = np.concatenate([self._seen, looks[firsts[new]]])
            self._chances = np.concatenate([self._chances, result[new]])
        return result[members]
