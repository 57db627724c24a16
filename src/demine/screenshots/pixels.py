"""A picture at several scales, and its cells cut out at one size."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

PATCH = 24
"""The side of a cell once it is cut out."""
_BAND = 256


@dataclass(frozen=True)
class Axis:
    """Evenly spaced lines. Cell `n` lies between the lines `n` and `n + 1`."""

    origin: float
    pitch: float

    def at(self, line: float) -> float:
        return self.origin + line * self.pitch

    def shifted(self, cells: float) -> "Axis":
        return Axis(self.at(cells), self.pitch)

    def whole_cells(self, length: int) -> range:
        """Those in a picture of this length. A cell may lack its rim, which shows nothing."""
        first = int(np.ceil(-self.origin / self.pitch - 0.2))
        return range(first, int(np.floor((length - self.origin) / self.pitch + 0.2)))

    def samples(self, cells: range) -> Array:
        return self.at(cells.start) + (np.arange(len(cells) * PATCH) + 0.5) * (self.pitch / PATCH)


class Picture:
    """RGB bytes by row and column. Each level is half as wide as the one before."""

    def __init__(self, rgb: Array) -> None:
        self.height: int = rgb.shape[0]
        self.width: int = rgb.shape[1]
        self._levels = [rgb]

    def level(self, number: int) -> Array:
        while len(self._levels) <= number:
            self._levels.append(_halved(self._levels[-1]))
        return self._levels[number]

    def level_for(self, pitch: float, least: float) -> int:
        """The smallest picture in which a cell still has `least` pixels a side."""
        return max(int(np.log2(min(pitch, self.width, self.height) / least)), 0)

    def sample(self, xs: Array, ys: Array, pitch: float) -> Array:
        """The colours where these columns and rows cross. Beyond the picture, its edge repeats."""
        number = self.level_for(pitch, PATCH * 0.8)
        source = self.level(number)
        left, right, across = _between(xs / 2**number, source.shape[1])
        top, bottom, down = _between(ys / 2**number, source.shape[0])
        first = int(left.min())
        source, left, right = source[:, first : int(right.max()) + 1], left - first, right - first
        result = np.empty((len(ys), len(xs), 3), np.uint8)
        for start in range(0, len(ys), _BAND):
            band = slice(start, start + _BAND)
            rows = _mixed(source[top[band]], source[bottom[band]], down[band, None, None])
            result[band] = _mixed(rows.take(left, 1), rows.take(right, 1), across[:, None])
        return result

    def cells(self, x: Axis, y: Axis, columns: range, rows: range) -> Array:
        """Indexed by the cell's row and column, and then the pixel's."""
        mosaic = self.sample(x.samples(columns), y.samples(rows), min(x.pitch, y.pitch))
        return mosaic.reshape(len(rows), PATCH, len(columns), PATCH, 3).swapaxes(1, 2)


def largest_channel(values: Array) -> Array:
    """As `max` over the last axis, which is many times slower on an axis of three."""
    largest: Array = np.maximum(np.maximum(values[..., 0], values[..., 1]), values[..., 2])
    return largest


def difference(first: Array, second: Array) -> Array:
    """How far colours are apart, in the channel where that is most."""
    return largest_channel(np.maximum(first, second) - np.minimum(first, second))


def middle(values: Array, axis: int) -> Array:
    """The median, or the upper of two, in the same type."""
    result: Array = np.sort(values, axis).take(values.shape[axis] // 2, axis)
    return result


def grounds(patches: Array) -> Array:
    """The colour behind each cell's glyph, from a ring that is inside a bevel and outside most glyphs."""
    steps, rims = [4, 7, 10, 13, 16, 19], [4, 19]
    ring = [(y, x) for y in steps for x in steps if y in rims or x in rims]
    ring += [(y, x) for y in (6, 9, 12, 15, 17) for x in (3, 20)]
    ys, xs = zip(*ring, strict=True)
    return middle(patches[..., ys, xs, :], -2).astype(np.int16)


def _between(places: Array, length: int) -> tuple[Array, Array, Array]:
    places = np.clip(places - 0.5, 0, length - 1)
    before = places.astype(np.intp)
    return before, np.minimum(before + 1, length - 1), np.rint((places - before) * 128).astype(np.uint16)


def _mixed(first: Array, second: Array, share: Array) -> Array:
    mixed: Array = (first * (128 - share) + second * share + 64) >> 7
    return mixed


def _halved(rgb: Array) -> Array:
    height, width = rgb.shape[0] // 2, rgb.shape[1] // 2
    result = np.empty((height, width, 3), np.uint8)
    for start in range(0, height, _BAND):
        band = rgb[2 * start : 2 * min(start + _BAND, height), : 2 * width]
        rows = band[::2].astype(np.uint16) + band[1::2]
        for channel in range(3):
            result[start : start + _BAND, :, channel] = (
                rows[:, ::2, channel] + rows[:, 1::2, channel] + 2
            ) >> 2
    return result
