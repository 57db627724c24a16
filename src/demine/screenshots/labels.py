"""What each cell of a board shows, from the network's chances and from how the cells compare."""

import numpy as np

from demine.board import codes
from demine.screenshots.glyphs import blocks, leaders
from demine.screenshots.network import FLAG, MINE, OTHER, PLAIN, QUESTION, ZERO, features
from demine.screenshots.pixels import Array, difference, grounds, largest_channel, middle
from demine.screenshots.plain_cells import ALIKE, Looks, covered_or_open
from demine.screenshots.reading import Side
from demine.screenshots.rules import SURE, Draft

_NUMBER_CLASSES = [ZERO, *range(1, 9)]
_MARKS = {FLAG: codes.FLAG, MINE: codes.SHOWN_MINE, QUESTION: codes.QUESTION}
_ALIKE_SHAPES, _ALIKE_COLORS, _ALIKE_PATTERNS = 0.42, 70, 20
_RIGHT, _BELOW = 4, 6
"""Places among a cell's neighbours."""


def labelled(patches: Array, chances: Array, width: int, height: int, open_sides: frozenset[Side]) -> Draft:
    """`open_sides` are those beyond which there may be mines."""
    return _Labeller(patches, chances, _neighbours(width, height, open_sides)).draft(width, height)


def _neighbours(width: int, height: int, open_sides: frozenset[Side]) -> Array:
    """Beyond an open side lies the cell after the last, and beyond a whole side the one after that."""
    count = width * height
    cells = np.pad(np.arange(count).reshape(height, width), 1, constant_values=count)
    for side, line in zip(Side, (cells[:, 0], cells[0], cells[:, -1], cells[-1]), strict=True):
        if side not in open_sides:
            line[:] = count + 1
    steps = [(dy, dx) for dy in range(3) for dx in range(3) if (dy, dx) != (1, 1)]
    return np.stack([cells[dy : dy + height, dx : dx + width].ravel() for dy, dx in steps], 1)


class _Labeller:
    def __init__(self, patches: Array, chances: Array, around: Array) -> None:
        self.patches, self.around, self.looks = patches, around, Looks(patches)
        chances = self._with_patterns_plain(chances)
        self.is_plain = chances[:, PLAIN] > 0.5
        self.groups = np.arange(len(patches))
        self.chances = self._pooled(chances)
        self.by_number = self.chances[:, _NUMBER_CLASSES]
        as_number, as_mark = self.by_number.sum(1), self.chances[:, list(_MARKS)].sum(1)
        rest = 1 - as_number - as_mark
        self.is_number = ~self.is_plain & (as_number >= np.maximum(as_mark, rest))
        self.is_marked = ~self.is_plain & ~self.is_number & (as_mark >= rest)
        marks = np.array(list(_MARKS.values()))[self.chances[:, list(_MARKS)].argmax(1)]
        self.codes = np.where(
            self.is_number, self.by_number.argmax(1), np.where(self.is_marked, marks, codes.COVERED)
        )
        self.trust = np.where(self.is_number, self.by_number.max(1), np.where(self.is_marked, as_mark, 0))
        self.doubtful = np.zeros(len(patches), bool)

    def draft(self, width: int, height: int) -> Draft:
        self._settle_plain_cells()
        self._compare_surfaces()
        self._compare_digits()
        self._check_zeros()
        self._check_covers()
        self._check_seams()
        order = np.argsort(keys := self.groups * 256 + self.codes, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
        covered = np.flatnonzero(self.is_plain & (self.codes == codes.COVERED))
        to_numbers = self.looks.surface_distance(
            covered[:: len(covered) // 30 + 1], np.flatnonzero(self.is_number)
        )
        return Draft(
            width,
            height,
            bytearray(self.codes.astype(np.uint8).tobytes()),
            trust=self.trust.tolist(),
            by_number=self.by_number.tolist(),
            doubtful=set(np.flatnonzero(self.doubtful).tolist()),
            groups=sorted(tuple(group.tolist()) for group in groups),
            unreadable=int((self.doubtful & (self.chances[:, [9, OTHER]].sum(1) > 0.5)).sum()),
            has_covers=not len(covered) or bool(np.median(to_numbers) > 2.5),
        )

    def _with_patterns_plain(self, chances: Array) -> Array:
        """A tile's own pattern can look like a glyph. It gives itself away by filling an area, or by
        being common though it is nothing that the network knows."""
        chances, count = chances.copy(), len(chances)
        as_number, as_mark = chances[:, _NUMBER_CLASSES].sum(1), chances[:, list(_MARKS)].sum(1)
        is_sure = chances[:, _NUMBER_CLASSES].max(1) > SURE
        centres = self.looks.whole.reshape(count, 8, 8, 3)[:, 1:7, 1:7].reshape(count, -1)
        kinds = leaders(np.where(is_sure[:, None], -255, centres), _ALIKE_PATTERNS)
        alike_around = (np.append(kinds, [-1, -1])[self.around] == kinds[:, None]).sum(1)
        for kind in np.unique(kinds[~is_sure & (chances[:, PLAIN] < SURE)]):
            members = kinds == kind
            if members.sum() < 4:
                continue
            number, mark, plain = (each[members].mean() for each in (as_number, as_mark, chances[:, PLAIN]))
            if (
                (alike_around[members].max() == 8 and mark < SURE)
                or (number < 0.15 and mark < 0.7)
                or plain > 0.6
            ):
                # One that stands out as a digit may be a faint one.
                chances[members & (as_number < max(number + 0.3, 0.4))] = np.eye(chances.shape[1])[PLAIN]
        return chances

    def _pooled(self, chances: Array) -> Array:
        """Glyphs that look alike are one glyph, unless the network is sure that they are not."""
        shown = np.flatnonzero(~self.is_plain)
        if not len(shown):
            return chances
        batches = np.array_split(shown, len(shown) // 1000 + 1)
        shapes = np.concatenate([blocks(features(self.patches[each])[:, 3:21, 3:21], 3) for each in batches])
        colors = self.looks.whole[shown].reshape(-1, 8, 8, 3)[:, 2:6, 2:6].reshape(len(shown), -1)
        self.groups[shown] = shown[
            leaders(np.concatenate([shapes / _ALIKE_SHAPES, colors / _ALIKE_COLORS], 1), 1)
        ]
        pooled = chances.copy()
        for leader in np.unique(self.groups[shown]):
            members = np.flatnonzero(self.groups == leader)
            mean = chances[members].mean(0)
            agrees = chances[members, mean.argmax()] > 0.15
            if agrees.any():
                pooled[members[agrees]] = chances[members[agrees]].mean(0)
            # A group is judged by its first cell, so those that disagree are grouped by what they show.
            classes = np.where(agrees, -1, chances[members].argmax(1))
            _, firsts, parts = np.unique(classes, return_index=True, return_inverse=True)
            self.groups[members] = members[firsts[parts]]
        return pooled

    def _settle_plain_cells(self) -> None:
        if not self.is_plain.any():
            return
        # A glyph that is barely a digit may be a flag, which the numbers around it need.
        numbers = np.append(np.where(self.is_number & (self.trust > 0.6), self.codes, -1), [-1, -1])
        is_plain, is_marked = (np.append(each, [False, False]) for each in (self.is_plain, self.is_marked))
        verdict = covered_or_open(self.looks, self.around, numbers, is_plain, is_marked)
        plain = self.is_plain
        self.codes[plain] = np.where(verdict.is_covered, codes.COVERED, 0)
        self.groups[plain] = len(self.groups) + verdict.kinds
        self.trust[plain] = np.where(verdict.is_sure, 1, 0.5)
        # A faint or half-hidden digit must not pass for nothing.
        self.doubtful[plain] = ~verdict.is_sure | (self.by_number[plain, 1:].sum(1) > 0.15)

    def _compare_surfaces(self) -> None:
        """A digit lies on open ground and a flag on a cover, whatever is drawn over them."""
        is_covered = self.is_plain & (self.codes == codes.COVERED)
        is_open = (self.is_plain & ~is_covered) | (self.is_number & (self.trust > SURE))
        shown = np.flatnonzero(~self.is_plain)
        for leader in np.unique(self.groups[shown]):
            members = np.flatnonzero(self.groups == leader)
            others = self.groups != leader
            covers = np.flatnonzero(
                (is_covered | ((self.codes == codes.FLAG) & (self.trust > SURE))) & others
            )
            to_covered, to_open = (
                float(np.median(self.looks.surface_distance(members[:3], each)))
                for each in (covers, np.flatnonzero(is_open & others))
            )
            on_cover, on_ground = 2 * to_covered + 3 < to_open < 255, 2 * to_open + 3 < to_covered
            self._judge(members, on_cover, on_ground)

    def _judge(self, members: Array, on_cover: bool, on_ground: bool) -> None:
        first = members[0]
        as_number = self.by_number[first].sum()
        if self.is_number[first]:
            self.doubtful[members] = on_cover and (self.trust[first] < 0.985 or len(members) < 3)
            if on_cover and self.trust[first] < SURE:
                self.codes[members] = codes.COVERED
        elif self.is_marked[first]:
            is_clear = self.trust[first] > SURE or (as_number < (0.3 if on_cover else 0.06) and not on_ground)
            is_common = len(members) >= 5 and self.trust[first] > 0.75 and as_number < 0.15
            self.doubtful[members] = not (is_clear or is_common)
        elif on_cover and as_number < 0.2:
            self.trust[members] = SURE
        else:
            self.doubtful[members] = len(members) < 3 or on_ground or as_number > 0.05
            beside = np.append(self.codes, [codes.COVERED, 0])[self.around[members]]
            if on_ground or (as_number > 0.25 and not on_cover):
                best = self.by_number[first, 1:].argmax() + 1
                self.codes[members] = np.where((beside > 8).any(1), best, 0)

    def _compare_digits(self) -> None:
        """A digit is in doubt where it looks more like another number than like its own."""
        firsts = np.flatnonzero(self.is_number & (self.groups == np.arange(len(self.groups))))
        if not len(firsts):
            return
        # By shape alone, since a digit may be dimmed.
        shapes = blocks(features(self.patches[firsts])[:, 3:21, 3:21, :1], 3)
        for at, first in enumerate(firsts):
            if self.trust[first] > 0.99:
                continue
            apart = np.abs(shapes - shapes[at]).mean(1)
            is_known = (self.trust[firsts] > SURE) & (firsts != first)
            is_same = self.codes[firsts] == self.codes[first]
            own, other = (apart[is_known & each].min(initial=255) for each in (is_same, ~is_same))
            members = self.groups == first
            if 1.5 * other < own < 255:
                self.trust[members] = min(self.trust[first], 0.8)
            elif 1.5 * own < other < 255 and self.trust[first] > 0.6:
                self.trust[members] = max(self.trust[first], SURE)

    def _check_zeros(self) -> None:
        """Where a zero touches a covered cell, one of them may be something else."""
        is_zero = self.is_plain & (self.codes == 0)
        for cell in np.flatnonzero(is_zero & (np.append(self.codes > 8, [False, False])[self.around]).any(1)):
            covered = [each for each in self.around[cell] if each < len(is_zero) and self.codes[each] > 8]
            if all(self.doubtful[each] for each in covered):
                continue
            patch = self.patches[cell]
            is_bare = difference(patch[7:17, 7:17], grounds(patch)).max() < 8
            is_usual = (
                is_bare and np.count_nonzero(self.groups == self.groups[cell]) >= 4 and len(covered) < 4
            )
            self.doubtful[cell] |= not is_usual
            for each in covered:
                self.doubtful[each] |= np.count_nonzero(self.groups == self.groups[each]) < 3

    def _check_covers(self) -> None:
        """A plain cell that was taken for covered is in doubt if it has the look of open ground."""
        covers = np.flatnonzero(self.is_plain & (self.codes == codes.COVERED))
        opened = np.flatnonzero(self.codes <= 8)
        by_zero = covers[np.append(self.codes == 0, [False, False])[self.around[covers]].any(1)]
        self.doubtful[by_zero] |= self.looks.surface_distance(by_zero, opened) < ALIKE
        # Nothing vouches for a cell that resembles no other cover.
        odd = covers[np.bincount(self.groups)[self.groups[covers]] == 1]
        to_open, to_covered = (self.looks.surface_distance(odd, each) for each in (opened, covers))
        self.doubtful[odd] |= (2 * to_open + 3 < to_covered) & (to_covered < 255)

    def _check_seams(self) -> None:
        """Where the covers beside numbers have seams between them, an area with none is the page."""
        is_cover = np.append(self.is_plain & (self.codes == codes.COVERED), [False, False])
        by_number = np.append(self.is_number, [False, False])[self.around].sum(1) > 0
        merged_sides, is_ruled = np.zeros(len(self.codes), int), []
        for place, patches in (_RIGHT, self.patches), (_BELOW, self.patches.swapaxes(1, 2)):
            firsts = np.flatnonzero(is_cover[:-2] & is_cover[self.around[:, place]])
            seconds = self.around[firsts, place]
            across = np.concatenate([patches[firsts, 8:16, -6:], patches[seconds, 8:16, :6]], 2)
            seams = largest_channel(np.ptp(middle(across, 1), axis=1))
            merged_sides[firsts] += seams < 3
            is_ruled += (seams[by_number[firsts] & by_number[seconds]] > 8).tolist()
        if sum(is_ruled) >= max(6, len(is_ruled) / 5):
            self.doubtful |= merged_sides == 2
