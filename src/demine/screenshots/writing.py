"""The numbers, flags and mines that are written or drawn in a strip of a picture."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from demine.screenshots import network
from demine.screenshots.pixels import PATCH, Array, Picture, difference, middle

SURE = 0.9
LEAST_EDGE = 24
MOST_BLOTS = 120
_DIGITS = [network.ZERO, *range(1, 10)]


@dataclass(frozen=True)
class Blot:
    """A rectangle of pixels round a glyph, a word or an icon."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    def gap_to(self, other: "Blot") -> float:
        """How far it is to one on its right, in its own heights. Infinite unless they are on one line."""
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        is_next = shared > 0.6 * min(self.height, other.height) and other.left > self.left
        return (other.left - self.right) / min(self.height, other.height) if is_next else np.inf

    def joined(self, other: "Blot") -> "Blot":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Blot(left, top, max(self.right, other.right), max(self.bottom, other.bottom))


def words_in(rgb: Array, heights: tuple[float, float]) -> list[Blot]:
    """From left to right. Panels and rules are too tall or too flat to count."""
    is_edge = np.zeros(rgb.shape[:2], bool)
    is_edge[1:] = difference(rgb[1:], rgb[:-1]) > LEAST_EDGE
    is_edge[:, 1:] |= difference(rgb[:, 1:], rgb[:, :-1]) > LEAST_EDGE
    blots = [each for each in _blots(is_edge) if heights[0] <= each.height <= heights[1]]
    blots = [each for each in blots if each.width < 4 * each.height or each.height < heights[1] / 2]
    if len(blots) > MOST_BLOTS:
        return []
    words: list[Blot] = []
    for blot in sorted(blots, key=lambda each: each.left):
        for at, word in enumerate(words):
            is_inside = blot.right <= word.right and word.width < 1.5 * word.height
            is_level = max(abs(word.top - blot.top), abs(word.bottom - blot.bottom)) <= 1 + blot.height / 12
            is_close = word.gap_to(blot) < 0.15 and 0.6 < word.height / blot.height < 1.6
            if word.gap_to(blot) < 0.34 and (is_inside or is_level or is_close):
                words[at] = word.joined(blot)
                break
        else:
            words.append(blot)
    return words


def _blots(is_set: Array) -> list[Blot]:
    """Round each set of pixels that touch."""
    rows, ends = np.nonzero(np.diff(is_set, axis=1, prepend=False, append=False))
    rows, starts, stops = rows[::2], ends[::2], ends[1::2]
    if not 0 < len(rows) < 20_000:
        return []
    line = is_set.shape[1] + 2
    firsts = np.searchsorted(rows * line + stops, (rows - 1) * line + starts)
    lasts = np.searchsorted(rows * line + starts, (rows - 1) * line + stops, "right")
    parents = list(range(len(rows)))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for run, (first, last) in enumerate(zip(firsts.tolist(), lasts.tolist(), strict=True)):
        for above in range(first, last):
            parents[root(run)] = root(above)
    roots = np.array([root(run) for run in range(len(rows))])
    order = np.argsort(roots, kind="stable")
    at = np.flatnonzero(np.diff(roots[order], prepend=-1))
    lows = (np.minimum.reduceat(each[order], at).tolist() for each in (starts, rows))
    highs = (np.maximum.reduceat(each[order], at).tolist() for each in (stops, rows + 1))
    return list(map(Blot, *lows, *highs))


def _cut_out(rgb: Array, blot: Blot) -> tuple[Array, Array]:
    """Its pixels, and the colour round them."""
    part = rgb[max(blot.top - 1, 0) : blot.bottom, max(blot.left - 1, 0) : blot.right]
    return part, middle(np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]]), 0)


def _chances(parts: list[Array], ground: Array, share: float) -> Array:
    """Each is put alone in a cell, to fill this share of its height."""
    patches = []
    for part in parts:
        height, width = part.shape[:2]
        side = int(max(height / share, width) + 1)
        cell = np.full((side, side, 3), ground)
        cell[(side - height) // 2 :, (side - width) // 2 :][:height, :width] = part
        steps = (np.arange(PATCH) + 0.5) * side / PATCH
        patches.append(Picture(cell).sample(steps, steps, side))
    return network.chances(network.features(np.stack(patches)))


def icon_in(rgb: Array, blot: Blot) -> int | None:
    """FLAG or MINE, if it is one of them."""
    if not 0.5 < blot.width / blot.height < 1.4:
        return None
    part, ground = _cut_out(rgb, blot)
    chances = _chances([part], ground, 0.7)[0]
    pixels = part.reshape(-1, 3).astype(np.int16)
    if chances[network.FLAG] > SURE:
        # A cup or a key can pass for a flag, but it is neither red nor grey.
        is_red = pixels[:, 0] - pixels[:, 1:].max(1) > 90
        is_grey = np.ptp(pixels, axis=1).max() < np.ptp(ground) + 40
        return network.FLAG if is_grey or is_red.mean() > 0.12 else None
    # A clock is round too, but it has hands on its face, and a star or a coin has a colour.
    height, width = part.shape[:2]
    face = part[height * 2 // 5 : height * 7 // 10 + 1, width * 3 // 10 : width * 3 // 5 + 1]
    color = middle(face.reshape(-1, 3), 0)
    is_solid = difference(face, color).max() < min(difference(color, ground), 60)
    return network.MINE if chances[network.MINE] > SURE and is_solid and np.ptp(color) < 50 else None


def number_in(rgb: Array, blot: Blot) -> int | None:
    """If the word is up to three digits, each beyond doubt."""
    part, ground = _cut_out(rgb, blot)
    ink = difference(part, ground)
    is_ink = ink > ink.max() / 2
    rows, columns = np.flatnonzero(is_ink.any(1)), np.flatnonzero(is_ink.any(0))
    if len(rows) < 7:
        return None
    height, gaps = rows[-1] + 1 - rows[0], np.flatnonzero(np.diff(columns) > 1)
    cuts = [0, *((columns[gaps] + columns[gaps + 1] + 1) // 2), ink.shape[1]]
    spans = []
    for start, stop in pairwise(cuts):
        if is_ink[:, start:stop].any(0).sum() > 1.1 * height:
            # Bold digits may touch.
            near = (start + stop) // 2 - 1
            cut = near + int(ink[:, near : near + 3].sum(0).argmin())
            spans += [(start, cut), (cut, stop)]
        else:
            spans.append((start, stop))
    glyphs = []
    for start, stop in spans:
        own = start + np.flatnonzero(is_ink[:, start:stop].any(0))
        if len(spans) > 3 or is_ink[:, start:stop].any(1).sum() < 0.85 * height:
            return None
        glyphs.append(part[:, max(own[0] - 1, start) : min(own[-1] + 2, stop)])
    chances = np.minimum(*(_chances(glyphs, ground, share)[:, _DIGITS] for share in (0.6, 0.72)))
    return int("".join(map(str, chances.argmax(1)))) if chances.max(1).min() > SURE else None
