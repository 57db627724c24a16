"""From a part of a picture that repeats to a few digits that lie on one lattice."""

from itertools import product

import numpy as np

from demine.screenshots.frame import Frame
from demine.screenshots.glyphs import PROBES, Classifier, likely_glyphs
from demine.screenshots.lattice import Repetition, fitted
from demine.screenshots.network import DIGITS, FLAG, MINE, OTHER
from demine.screenshots.pixels import PATCH, Array, Axis, Picture

MOST_ACROSS = 64
SURE = 0.8


def seed_in(picture: Picture, classifier: Classifier, repetition: Repetition) -> Frame | None:
    """The rectangle round the largest group of digits, if the region's cells hold any."""
    x, y = fitted(picture, repetition.region, repetition.across, repetition.down, 0.06)
    best, most = None, 0.0
    around = _covering(picture, x, y, repetition)
    if min(len(around.columns), len(around.rows)) < 2:
        return None
    mosaic = picture.sample(x.samples(around.columns), y.samples(around.rows), min(x.pitch, y.pitch))
    # The middles of cells can pass for their borders.
    for across, down in product((0, 1), repeat=2):
        columns, rows = around.columns[: -across or None], around.rows[: -down or None]
        frame = Frame(x.shifted(across / 2), y.shifted(down / 2), columns, rows)
        part = mosaic[down * PATCH // 2 :, across * PATCH // 2 :][: len(rows) * PATCH, : len(columns) * PATCH]
        patches = part.reshape(len(rows), PATCH, len(columns), PATCH, 3).swapaxes(1, 2)
        probes = likely_glyphs(patches)
        chances = classifier.among(frame, patches, probes)
        digits = chances[:, DIGITS].max(1) > SURE
        score = digits.sum() * (1 - chances[:, OTHER].sum() / (len(probes) + 1))
        if score > most:
            best, most = (frame, patches, probes[digits]), score
        if score > PROBES * 0.4:
            break
    if best is None:
        return None
    frame, patches, digits = best
    group = _largest_group(classifier, frame, patches, digits)
    ys, xs = zip(*group, strict=True)
    return Frame(frame.x, frame.y, frame.columns[min(xs) : max(xs) + 1], frame.rows[min(ys) : max(ys) + 1])


def _covering(picture: Picture, x: Axis, y: Axis, repetition: Repetition) -> Frame:
    def cells(axis: Axis, start: float, end: float, length: int) -> range:
        whole = axis.whole_cells(length)
        first = max(int((start - axis.origin) // axis.pitch) - 1, whole.start)
        last = min(int((end - axis.origin) // axis.pitch) + 2, whole.stop)
        spare = max(last - first - MOST_ACROSS, 0) // 2
        return range(first + spare, last - spare)

    left, top, right, bottom = repetition.region
    return Frame(x, y, cells(x, left, right, picture.width), cells(y, top, bottom, picture.height))


def _largest_group(
    classifier: Classifier, frame: Frame, patches: Array, starts: Array
) -> set[tuple[int, int]]:
    """Of digits and marks that touch, as rows and columns."""
    height, width = patches.shape[:2]
    seen: set[tuple[int, int]] = set()
    best: set[tuple[int, int]] = set()
    for start in starts.tolist():
        if divmod(start, width) in seen:
            continue
        group = latest = {divmod(start, width)}
        seen |= group
        while latest and len(group) < 30:
            around = {
                (row + dy, column + dx) for row, column in latest for dy, dx in product((-1, 0, 1), repeat=2)
            }
            cells = [
                (row, column)
                for row, column in sorted(around - seen)
                if 0 <= row < height and 0 <= column < width
            ]
            if not cells:
                break
            seen.update(cells)
            chances = classifier.among(frame, patches, np.array(cells) @ (width, 1))
            shown = np.maximum(chances[:, DIGITS].max(1), chances[:, FLAG] + chances[:, MINE] - 0.1) > SURE
            latest = {cell for cell, is_shown in zip(cells, shown, strict=True) if is_shown}
            group = group | latest
        best = max(best, group, key=len)
        if len(best) >= 30:
            break
    return best
