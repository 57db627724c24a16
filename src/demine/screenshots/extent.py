"""How far a board reaches on its lattice, and whether it goes on out of sight.

A rectangle grows from the digits, a line of cells at a time. What tells a line of cells from a frame, a
toolbar or the page is the seams between its cells: they are as plain as those within the rectangle.
"""

from dataclasses import dataclass

import numpy as np

from demine.screenshots.frame import Frame
from demine.screenshots.glyphs import Classifier, likely_glyphs
from demine.screenshots.lattice import fitted
from demine.screenshots.network import DIGITS, OTHER, PLAIN
from demine.screenshots.pixels import (
    PATCH,
    Array,
    Axis,
    Picture,
    difference,
    grounds,
    largest_channel,
    middle,
)
from demine.screenshots.plain_cells import Looks, coarse, distances
from demine.screenshots.reading import LONGEST_SIDE, Side

BELONGS, MAY_BELONG = 0.62, 0.4
"""The share of a line's seams that make it a part of the board, and that leave this open."""
FLAT_ZEROS = 0.63
"""What a line scores that could be zeros or the page behind them, so that it is added last."""
SURE = 0.8
SAME_GROUND = 14
FAINTEST_SEAM = 2.5


@dataclass(frozen=True)
class Extent:
    frame: Frame
    cut: frozenset[Side]
    """Where the board is seen to go on."""
    flush: frozenset[Side]
    """Where the picture ends with the cells, so that it might."""


def extent(picture: Picture, classifier: Classifier, seed: Frame) -> Extent:
    # A counter's flag and digits can pass for a row of the board. A true row is added again as it grows.
    frame = seed.moved(Side.TOP, -1) if len(seed.rows) > 2 else seed
    for _ in range(8):
        size = max(len(frame.columns), len(frame.rows))
        # A pitch measured on a few cells is not to be trusted far beyond them.
        grown, is_done = _grown(picture, classifier, frame, max(size, 5))
        refitted = snapped(picture, classifier, grown)
        drift = max(abs(a - b) for a, b in zip(grown.region, refitted.region, strict=True)) / grown.x.pitch
        frame = grown if drift < 0.03 else refitted
        if is_done and drift < 0.1:
            break
    return sides_of(picture, classifier, _trimmed(picture, classifier, frame))


def sides_of(picture: Picture, classifier: Classifier, frame: Frame) -> Extent:
    board = _Board(picture, classifier, frame)
    cut = frozenset(side for side in Side if board.goes_on(side))
    flush = frozenset(side for side in Side if board.is_flush(side))
    if cut or flush:
        # In what is cropped anyway, a thin margin may be the canvas that it was pasted on.
        flush |= {side for side in Side if frame.room(side, picture) < 0.25}
        # Nor need a part of a line show its seams.
        near = (side for side in Side if 0.25 <= frame.room(side, picture) < 1)
        cut |= {side for side in near if board.starts_like_cells(side)}
    return Extent(frame, cut, flush - cut)


def _grown(picture: Picture, classifier: Classifier, frame: Frame, most: int) -> tuple[Frame, bool]:
    added = dict.fromkeys(Side, 0)
    least = FLAT_ZEROS + 0.01
    while True:
        before, board = frame, _Board(picture, classifier, frame)
        for side in Side:
            while added[side] < most and board.has_room(side) and board.belonging(side) >= least:
                board.frame = frame = frame.moved(side, 1)
                added[side] += 1
                # A colour that fades across the board is known only near what has been seen.
                if added[side] % 4 == 0:
                    break
        if frame == before:
            if least == BELONGS or most in added.values():
                return frame, most not in added.values()
            least = BELONGS


def _trimmed(picture: Picture, classifier: Classifier, frame: Frame) -> Frame:
    """Without outer lines that passed for cells while the rectangle was small."""
    for _ in range(2):
        sides = [side for side in Side if len(frame.columns if side.is_upright else frame.rows) > 4]
        inner = before = frame
        for side in sides:
            inner = inner.moved(side, -1)
        board = _Board(picture, classifier, inner)
        for side in sides:
            board.frame = rest = frame.moved(side, -1)
            if frame.room(side, picture) < -0.25:
                frame = rest
            elif board.belonging(side) < BELONGS - 0.1:
                # The inner cells alone may lack a kind that the other outer lines have.
                frame = rest if _Board(picture, classifier, rest).belonging(side) < BELONGS - 0.1 else frame
        if frame == before:
            break
    return frame


def snapped(picture: Picture, classifier: Classifier, frame: Frame) -> Frame:
    """On the lines that the picture has near its own, unless the digits read worse there."""
    columns, rows = frame.columns, frame.rows
    if min(len(columns), len(rows)) < 4:
        return frame
    left, top, right, bottom = frame.region
    # The outermost lines are the frame's, which may be thicker than a seam.
    inset = frame.x.pitch / 2
    inner = left + inset, top + inset, right - inset, bottom - inset
    x, y = fitted(
        picture, inner, frame.x.pitch, frame.y.pitch, max(0.02, 0.5 / max(len(columns), len(rows), 8))
    )
    across, down = _shift(x, frame.x, columns), _shift(y, frame.y, rows)
    options = [
        Frame(x.shifted(round(across)), y.shifted(round(down)), columns, rows),
        Frame(x.shifted(across), y.shifted(down), columns, rows),
        frame,
    ]
    if max(abs(a - b) for a, b in zip(options[0].region, frame.region, strict=True)) < 0.12 * frame.x.pitch:
        return options[0]
    probes = likely_glyphs(frame.patches(picture))
    scores = [
        classifier.among(each, each.patches(picture), probes)[:, DIGITS].max(1).sum() for each in options
    ]
    return next(each for each, score in zip(options, scores, strict=True) if score >= 0.93 * max(scores))


def _shift(new: Axis, old: Axis, cells: range) -> float:
    centre = (cells.start + cells.stop) / 2
    return (old.at(centre) - new.at(centre)) / new.pitch


def _turned(patches: Array, side: Side) -> Array:
    """So that this side is the bottom."""
    turned = patches.transpose(1, 0, 3, 2, 4) if side.is_upright else patches
    return turned[::-1, :, ::-1] if side in (Side.LEFT, Side.TOP) else turned


def _seams(lines: Array, depths: slice = slice(5, 20, 2)) -> tuple[Array, Array]:
    """For rows of cells: the contrast of each seam between two of them, and that within each cell."""
    profile = middle(lines[:, :, depths], 2).astype(np.int16)
    seams = np.concatenate([profile[:, :-1, -4:], profile[:, 1:, :4]], 2)
    return largest_channel(np.ptp(seams, axis=2)), largest_channel(np.ptp(profile[:, :, 7:17], axis=2))


def _shading(patches: Array) -> Array:
    """How much each cell's colour changes from top to bottom, inside its rim."""
    profile = middle(patches[:, :, 5:20:2], 2)
    return difference(middle(profile[:, 5:10], 1), middle(profile[:, 14:19], 1))


class _Board:
    """What the cells in a rectangle look like, to judge the lines beside it by."""

    def __init__(self, picture: Picture, classifier: Classifier, frame: Frame) -> None:
        self.picture, self.classifier, self.frame = picture, classifier, frame
        patches = frame.patches(picture)
        colors = grounds(patches)
        chances = classifier.in_frame(frame, patches)
        is_digit = chances[:, DIGITS].max(1) > SURE
        # Cells of which the network makes nothing, and plain ones, which may have a pattern.
        others = patches.reshape(-1, PATCH, PATCH, 3)[~is_digit]
        self.others = coarse(others[:: len(others) // 40 + 1])
        plain = patches.reshape(-1, PATCH, PATCH, 3)[chances[:, PLAIN] > 0.5]
        self.plain = plain[:: len(plain) // 60 + 1]
        self.grounds = _distinct(colors.reshape(-1, 3))
        self.open_grounds = _distinct(colors.reshape(-1, 3)[is_digit])
        self.seams, self.faintest, self.usual = {}, {}, {}
        for is_upright in False, True:
            lines = patches.transpose(1, 0, 3, 2, 4) if is_upright else patches
            tints = colors.swapaxes(0, 1) if is_upright else colors
            pairs = tints[:, :-1].reshape(-1, 3), tints[:, 1:].reshape(-1, 3), _seams(lines)[0].ravel()
            step = len(pairs[2]) // 600 * 2 + 1
            self.seams[is_upright] = [each[::step] for each in pairs]
            ordered = np.sort(pairs[2]) if len(pairs[2]) else np.zeros(1)
            self.faintest[is_upright] = ordered[len(ordered) // 20]
            self.usual[is_upright] = ordered[len(ordered) * 3 // 10]

    def has_room(self, side: Side) -> bool:
        depth = len(self.frame.columns if side.is_upright else self.frame.rows)
        return self.frame.room(side, self.picture) > 0.8 and depth <= LONGEST_SIDE

    def belonging(self, side: Side) -> float:
        """How much of the line beyond a side is cells of this board, from 0 to 1."""
        line = self.frame.beyond(side)
        upright = line.patches(self.picture)
        chances, patches = self.classifier.in_frame(line, upright), _turned(upright, side)[0]
        colors = grounds(patches)
        if _counts_up(chances):
            return 0
        if len(patches) == 1:
            return float(chances[0, DIGITS].sum() > 0.9 or self._is_lone_cell(side))
        seams = self._seams_agree(side, patches, colors, chances)
        is_known = _nearest(colors, self.grounds) < SAME_GROUND
        has_digits = chances[:, DIGITS].max() > SURE
        # A heading or a row of buttons is plain but for its words.
        has_words = chances[:, OTHER].max() > 0.5 and not has_digits
        clarity = 1 - chances[:, OTHER] * np.where(is_known & ~has_words, 0.6, 0.9)
        if (seams.mean() < 0.9 or clarity.mean() < 0.9) and len(self.others):
            is_copy = self._copies(upright, side)
            seams, clarity = seams | (is_copy[:-1] & is_copy[1:]), np.where(is_copy, 1, clarity)
        share = float((seams * (clarity[:-1] + clarity[1:]) / 2).mean())
        contrasts = self.seams[side.is_upright][2]
        faint = max(FAINTEST_SEAM, np.median(contrasts) / 12 if len(contrasts) else 0)
        seam = np.median(_seams(patches[None])[0])
        if self._is_bare_page(side, patches, colors, chances) or self._lacks_shading(upright, colors):
            return 0
        is_plain = (chances[:, PLAIN] > 0.5).mean() > (0.4 if has_words else 0.85)
        # Faint lines in the colour of open ground may be the page's own pattern.
        is_new_ground = seam < faint and not len(self._open_seams(side))
        if seam < FAINTEST_SEAM and (self._is_ruled(side) or (chances[:, OTHER] > 0.5).mean() > 0.7):
            return 0
        if ((is_plain or not has_digits) and seam < FAINTEST_SEAM) or is_new_ground:
            return self._flat_belonging(side, colors, share, chances[:, DIGITS].max(1) > SURE)
        return share

    def _is_ruled(self, side: Side) -> bool:
        """Whether all kinds of cell have seams between them, so that a line without any is not cells."""
        has_many = len(self.seams[side.is_upright][2]) > 40 and len(self.others) > 20
        return bool(has_many and self.faintest[side.is_upright] > 2 * FAINTEST_SEAM)

    def _lacks_seams(self, side: Side) -> bool:
        """Whether what shows of the next line is without the seams that all cells have."""
        deepest = min(int(self.frame.room(side, self.picture) * PATCH), 8)
        if deepest < 4 or not self._is_ruled(side):
            return False
        patches = self._facing(self.frame.beyond(side), side)
        seams = (_seams(patches, slice(depth, depth + 1))[0] for depth in range(3, deepest))
        return all(np.median(each) < FAINTEST_SEAM for each in seams)

    def _lacks_shading(self, line: Array, colors: Array) -> bool:
        """Whether a line is flat, though the covers of its colour are shaded. It is then the page."""
        color = middle(colors, 0)
        covers = self.plain[difference(grounds(self.plain), color) < 2 * SAME_GROUND]
        if len(covers) < 6 or _nearest(color[None], self.open_grounds)[0] < 2 * SAME_GROUND:
            return False
        usual = np.percentile(_shading(covers), 70)
        cells = line.reshape(-1, PATCH, PATCH, 3)
        is_even = np.percentile(difference(colors, color), 90) < SAME_GROUND / 2
        return bool(is_even and usual > max(2 * FAINTEST_SEAM, 4 * np.percentile(_shading(cells), 80)))

    def _is_bare_page(self, side: Side, patches: Array, colors: Array, chances: Array) -> bool:
        """Whether cells of the next line merge with each other, but not with the plain cells that they touch.

        One kind would be zeros and the other covered, and those do not touch.
        """
        is_merged = np.pad(_seams(patches[None])[0][0] < 2 * FAINTEST_SEAM, 1)
        is_bare = largest_channel(np.ptp(middle(patches[:, 5:20:2], 1), axis=1)) < 2 * FAINTEST_SEAM
        is_bare &= (is_merged[:-1] | is_merged[1:]) & (chances[:, PLAIN] > 0.5)
        if is_bare.sum() < 2:
            return False
        outer = self.frame.moved(side, -1).beyond(side)
        upright = outer.patches(self.picture)
        within, cells = self.classifier.in_frame(outer, upright), _turned(upright, side)[0]
        across = middle(np.concatenate([cells[:, -6:], patches[:, :4]], 1)[:, :, 5:20:2], 2)
        is_even = largest_channel(np.ptp(middle(patches[:, 6:19, 5:20:2], 2), axis=1)) < 2 * FAINTEST_SEAM
        steps = largest_channel(np.ptp(across, axis=1))[is_bare & is_even & (within[:, PLAIN] > SURE)]
        # A few may be flags or mines that are nothing but a colour.
        is_empty = is_bare.mean() > 0.4 and chances[:, DIGITS].max() < SURE
        if is_empty and (steps >= SAME_GROUND).sum() >= max(2, len(steps) / 3):
            return True
        is_zero = _nearest(colors, self.open_grounds) < SAME_GROUND / 2
        is_apart = _nearest(grounds(cells), self.open_grounds) >= SAME_GROUND
        is_covered = is_apart & (within[:, DIGITS].sum(1) < 0.1)
        return bool((is_bare & is_zero & is_covered).sum() >= 2)

    def goes_on(self, side: Side) -> bool:
        room = self.frame.room(side, self.picture)
        if room < 0.25 or len(self.frame.rows if side.is_upright else self.frame.columns) < 2:
            return False
        if room > 0.8:
            if self._shows_numbers(side):
                return True
            share = self.belonging(side)
            if share < BELONGS - 0.07 and not self.starts_like_cells(side):
                return False
            if share >= MAY_BELONG:
                return True
        # A line that the picture's edge or a toolbar hides in part.
        patches = self._facing(self.frame.beyond(side), side)[0]
        depths = slice(4, min(int(room * PATCH), 8))
        colors = middle(patches[:, depths, 4:20].reshape(len(patches), -1, 3), 1).astype(np.int16)
        share = float(self._seams_agree(side, patches, colors, None, depths).mean())
        if np.median(_seams(patches[None], depths)[0]) < FAINTEST_SEAM:
            middles = patches[:, 4 : min(int(room * PATCH), 12), 7:17]
            has_ink = difference(middles, colors[:, None, None]).max((1, 2)) > 3 * SAME_GROUND
            share = self._flat_belonging(side, colors, share, has_ink)
            # A margin in the colour of open ground. Even if it were the start of cells, none would be a mine.
            if room > 0.8 and share == FLAT_ZEROS and not has_ink.any():
                return False
        return share >= BELONGS

    def _shows_numbers(self, side: Side) -> bool:
        """Whether the next line has a digit on open ground, and nothing that is foreign to the board."""
        line = self.frame.beyond(side)
        patches = line.patches(self.picture)
        chances, colors = self.classifier.in_frame(line, patches), grounds(patches).reshape(-1, 3)
        is_number = (chances[:, DIGITS].sum(1) > 0.5) & (
            _nearest(colors, self.open_grounds) < SAME_GROUND / 2
        )
        is_foreign = (chances[:, OTHER] > 0.2) | (_nearest(colors, self.grounds) >= SAME_GROUND)
        return bool(is_number.any() and not is_foreign.any() and not _counts_up(chances))

    def starts_like_cells(self, side: Side) -> bool:
        """Whether the near quarter of the next line looks like that of the lines within."""
        depth = len(self.frame.columns if side.is_upright else self.frame.rows)
        patches = self._facing(self.frame.moved(side.opposite, min(4 - depth, 0)).moved(side, 1), side)
        starts = coarse(patches.reshape(-1, PATCH, PATCH, 3))[:, :16]
        apart = distances(starts[-patches.shape[1] :], starts[: -patches.shape[1]]).min(1)
        return bool(np.percentile(apart, 35) < 12) and not self._lacks_seams(side)

    def is_flush(self, side: Side) -> bool:
        """Whether too little shows beyond a side to tell a margin from the start of more cells."""
        room = self.frame.room(side, self.picture)
        if not 0.06 < room < 0.25 or len(self.frame.rows if side.is_upright else self.frame.columns) < 2:
            return room < 0.25
        patches = self._facing(self.frame.beyond(side), side)[0]
        depth = int(room * PATCH)
        is_ruled = np.median(_seams(patches[None], slice(depth, depth + 1))[0]) > 2 * FAINTEST_SEAM
        colors = patches[:, depth, PATCH // 2].astype(np.int16)
        known = self.grounds
        if room < 0.125:
            # So little could be the gap or the bevel between two cells.
            rims = self._facing(self.frame, side)[1:, :, :4, PATCH // 2].reshape(-1, 3).astype(np.int16)
            known = np.concatenate([known, _distinct(rims)])
        is_like_cells = np.median(_nearest(colors, known)) < SAME_GROUND / 2 and not self._lacks_seams(side)
        return bool(is_ruled or is_like_cells)

    def _facing(self, frame: Frame, side: Side) -> Array:
        return _turned(frame.patches(self.picture), side)

    def _copies(self, patches: Array, side: Side) -> Array:
        """Which cells of a line have a pattern along it, and the same as a cell of the board."""
        looks = coarse(patches.reshape(-1, PATCH, PATCH, 3))
        along = np.ptp(looks.reshape(-1, 8, 8, 3), axis=1 if side.is_upright else 2)
        pattern = largest_channel(along).mean(1)
        is_copy: Array = pattern > 5
        apart = distances(looks[is_copy], self.others).min(1)
        is_copy[is_copy] = apart < np.minimum(pattern[is_copy] / 4, 9)
        return is_copy

    def _is_lone_cell(self, side: Side) -> bool:
        """Beside a rectangle one cell thick there is no seam to go by but the cell's own two."""
        line = self.frame.beyond(side)
        for end in (Side.TOP, Side.BOTTOM) if side.is_upright else (Side.LEFT, Side.RIGHT):
            line = line.moved(end, 1)
        seams, within = _seams(self._facing(line, side))
        return bool(seams.min() > max(2 * FAINTEST_SEAM, within[0, 1]))

    def _seams_agree(
        self,
        side: Side,
        patches: Array,
        colors: Array,
        chances: Array | None,
        depths: slice = slice(5, 20, 2),
    ) -> Array:
        """Whether each seam of a line is one that this board could have."""
        seams, within = (each[0] for each in _seams(patches[None], depths))
        firsts, seconds, contrasts = self.seams[side.is_upright]
        if chances is not None:
            within = np.where(chances[:, PLAIN] + chances[:, OTHER] > 0.5, within, 0)
        is_known = _nearest(colors, self.grounds) < SAME_GROUND
        faintest, usual = self.faintest[side.is_upright], self.usual[side.is_upright]
        to_first, to_second = (difference(colors[:, None], each) for each in (firsts, seconds))
        apart = np.minimum(np.maximum(to_first[:-1], to_second[1:]), np.maximum(to_second[:-1], to_first[1:]))
        agree = np.zeros(len(seams), bool)
        for at, seam in enumerate(seams):
            nearest = apart[at].min(initial=255)
            if nearest < SAME_GROUND:
                like = np.sort(contrasts[apart[at] <= nearest + 5])
                expected = like[len(like) // 4]
                agree[at] = seam >= 0.3 * expected or expected < 1.5 * FAINTEST_SEAM
            elif is_known[at] and is_known[at + 1]:
                agree[at] = seam >= 0.3 * faintest or faintest < 1.5 * FAINTEST_SEAM
            else:
                agree[at] = seam > max(
                    1.5 * FAINTEST_SEAM, min(0.15 * usual, 8), 1.5 * within[at : at + 2].min()
                )
        return agree

    def _open_seams(self, side: Side) -> Array:
        firsts, seconds, contrasts = self.seams[side.is_upright]
        apart = np.maximum(*(_nearest(each, self.open_grounds) for each in (firsts, seconds)))
        result: Array = contrasts[apart < SAME_GROUND]
        return result

    def _flat_belonging(self, side: Side, colors: Array, share: float, is_digit: Array) -> float:
        """Where cells merge, a line of them looks like the page. Only the rules can tell."""
        depth = len(self.frame.columns if side.is_upright else self.frame.rows)
        outer = self.frame.moved(side.opposite, min(2 - depth, 0))
        patches = outer.patches(self.picture)
        order = np.arange(len(outer.rows) * len(outer.columns)).reshape(patches.shape[:2])
        order = (order.T if side.is_upright else order)[:: -1 if side in (Side.LEFT, Side.TOP) else 1]
        shape, cells = order.shape, patches.reshape(-1, PATCH, PATCH, 3)[order.ravel()]
        chances = self.classifier.in_frame(outer, patches)[order.ravel()]
        kinds = chances.argmax(-1)
        numbers = np.where((kinds <= 8) & (chances.max(-1) > SURE), kinds, 0)
        is_apart = _nearest(grounds(cells), self.open_grounds) >= SAME_GROUND
        is_covered = ((numbers == 0) & (is_apart | (kinds != PLAIN))).reshape(shape)
        if np.median(_nearest(colors, self.open_grounds)) < SAME_GROUND:
            # They would be zeros, which touch no covered cell and have the seams of other open cells.
            seams = self._open_seams(side)
            is_ruled = len(seams) and np.median(seams) > 1.5 * FAINTEST_SEAM
            is_zero = ~is_digit & (_nearest(colors, self.open_grounds) < SAME_GROUND)
            by_cover = np.convolve(is_covered[-1], [1, 1, 1])[1:-1] > 0
            return 0 if (is_zero & by_cover).any() or is_ruled else min(share, FLAT_ZEROS)
        if self._is_ruled(side):
            return share
        # A cover may have the colour of the ground, and differ only in its bevel.
        if not numbers.any():
            return share
        is_apart = Looks(cells).surface_distance(np.arange(len(cells)), np.flatnonzero(numbers)) > 10
        is_covered |= ((numbers == 0) & is_apart).reshape(shape)
        lacking = (numbers.reshape(shape)[-1] > np.convolve(is_covered.sum(0), [1, 1, 1])[1:-1])[1:-1]
        is_needed = lacking.sum() >= max(len(lacking) / 2, 1) and difference(colors, colors[0]).max() < 30
        return 1 if is_needed else share


def _counts_up(chances: Array) -> bool:
    """Whether the line numbers the columns or rows."""
    kinds = chances.argmax(1)
    return bool(
        ((np.diff(kinds) == 1) & (kinds[1:] <= 9) & (kinds[:-1] > 0)).sum() >= max(5, min(len(kinds), 9) - 3)
        and set(range(1, 8)) <= set(kinds.tolist())
    )


def _distinct(colors: Array) -> Array:
    keys = (colors // 3).astype(np.int32)
    return colors[np.unique(keys[:, 0] << 16 | keys[:, 1] << 8 | keys[:, 2], return_index=True)[1]]


def _nearest(colors: Array, known: Array) -> Array:
    result: Array = difference(colors[:, None], known).min(1, initial=255)
    return result
