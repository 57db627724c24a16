"""The mine counter, where it is the usual red display of seven segments above the board's left half."""

import numpy as np

from demine.screenshots.frame import Frame
from demine.screenshots.pixels import Array, Picture

# Top, upper left, upper right, middle, lower left, lower right and bottom, as shares of a digit's box.
_SEGMENTS = (0.5, 0.05), (0.1, 0.28), (0.9, 0.28), (0.5, 0.5), (0.1, 0.72), (0.9, 0.72), (0.5, 0.95)
_DIGITS = {
    "1110111": "0", "1011101": "2", "1011011": "3", "0111010": "4", "1101011": "5", "1101111": "6",
    "0101111": "6", "1010010": "7", "1110010": "7", "1111111": "8", "1111011": "9", "1111010": "9",
    "0001000": "-",
}  # fmt: skip
_CELL = 32


def counter_above(picture: Picture, frame: Frame) -> int | None:
    left, top, right, _ = frame.region
    pitch = frame.x.pitch
    step = pitch / _CELL
    xs = np.arange(left - pitch / 2, min((left + right) / 2 - pitch * 0.6, left + 7 * pitch), step)
    ys = np.arange(max(top - 4 * pitch, 0), top - pitch / 8, step)
    if min(len(xs), len(ys)) < _CELL / 2:
        return None
    rgb = picture.sample(xs, ys, pitch * 0.6).astype(np.int16)
    redness = rgb[..., 0] - np.maximum(rgb[..., 1], rgb[..., 2])
    if redness.max() < 70:
        return None
    # Segments that are off still glow at up to half the strength.
    lit = redness > 0.62 * np.percentile(redness[redness > redness.max() / 2], 90)
    start, stop = max(_runs(lit.any(1), _CELL // 6), key=lambda run: run[1] - run[0])
    lit, height = lit[start:stop], stop - start
    runs = _runs(lit.any(0), 0)
    if height < _CELL / 2 or not 2 <= len(runs) <= 4:
        return None
    behind = rgb[start:stop, runs[0][0] : runs[-1][1], 1]
    text = "".join(_digit(lit[:, first:last]) for first, last in runs)
    return int(text) if text.removeprefix("-").isdigit() and np.median(behind) < 70 else None


def _runs(is_set: Array, gap: int) -> list[tuple[int, int]]:
    places = np.flatnonzero(is_set)
    parts = np.split(places, np.flatnonzero(np.diff(places) > gap + 1) + 1)
    return [(int(part[0]), int(part[-1]) + 1) for part in parts]


def _digit(lit: Array) -> str:
    height, width = lit.shape
    if width < 0.25 * height:
        return "1" if lit.any(1).mean() > 0.6 else "?"
    if width > 0.8 * height:
        return "?"

    def is_lit(x: float, y: float) -> bool:
        rows = slice(max(int((y - 0.05) * height), 0), int((y + 0.05) * height) + 1)
        return bool(lit[rows, max(int((x - 0.08) * width), 0) : int((x + 0.08) * width) + 1].mean() > 0.35)

    return _DIGITS.get("".join(str(int(is_lit(x, y))) for x, y in _SEGMENTS), "?")
