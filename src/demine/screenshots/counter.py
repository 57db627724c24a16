"""The mine counter above the board: a red display of seven segments, or a number after a flag or a mine."""

import numpy as np

from demine.board import codes
from demine.screenshots.frame import Frame
from demine.screenshots.network import FLAG
from demine.screenshots.pixels import Array, Picture
from demine.screenshots.reading import Reading
from demine.screenshots.writing import icon_in, number_in, words_in

# Top, upper left, upper right, middle, lower left, lower right and bottom, as shares of a digit's box.
_SEGMENTS = (0.5, 0.05), (0.1, 0.28), (0.9, 0.28), (0.5, 0.5), (0.1, 0.72), (0.9, 0.72), (0.5, 0.95)
_DIGITS = {
    "1110111": "0", "1011101": "2", "1011011": "3", "0111010": "4", "1101011": "5", "1101111": "6",
    "0101111": "6", "1010010": "7", "1110010": "7", "1111111": "8", "1111011": "9", "1111010": "9",
    "0001000": "-",
}  # fmt: skip
_CELL = 32


def counter_above(picture: Picture, frame: Frame, reading: Reading) -> int | None:
    shown = _display(picture, frame)
    # Any of these could be a flag that was not counted.
    if shown is not None or reading.doubtful or {codes.SHOWN_MINE, codes.QUESTION} & set(reading.cells):
        return shown
    return _beside_icon(picture, frame, reading.cells.count(codes.FLAG))


def _beside_icon(picture: Picture, frame: Frame, flags: int) -> int | None:
    left, top, right, _ = frame.region
    pitch, level = frame.y.pitch, picture.level_for(frame.y.pitch, 32)
    reach = min(max(4.5 * pitch, (right - left) / 2.5), 6.5 * pitch)
    x, y, end, foot = (max(int(each) >> level, 0) for each in (left - pitch, top - reach, right + pitch, top))
    rgb, pitch = picture.level(level)[y:foot, x:end], pitch / 2**level
    if len(rgb) < 10:
        return None
    words = words_in(rgb, (max(pitch / 5, 7), max(1.7 * pitch, 42)))
    found = set()
    for icon in words:
        word = min(words, key=icon.gap_to)
        if icon.gap_to(word) > 2.5 or not 0.3 < word.height / icon.height < 1.2:
            continue
        kind = icon_in(rgb, icon)
        number = None if kind is None else number_in(rgb, word)
        # More on the same line makes it a part of something else, such as 3 / 40.
        is_part = any(word.gap_to(each) < 0.9 and each.height < 1.5 * word.height for each in words)
        if number is not None and not is_part:
            found.add((kind == FLAG, number))
    # A total is nearly always round, which a timer or a miscount of the flags seldom is.
    found = {(is_flag, number) for is_flag, number in found if _is_round(number + flags)}
    # A flag may stand for the flags that are placed, and a mine for the total.
    numbers = {number for is_flag, number in found if is_flag and number != flags}
    if not numbers:
        numbers = {number for is_flag, number in found if not (is_flag or (flags and _is_round(number)))}
    return numbers.pop() if len(numbers) == 1 else None


def _is_round(total: int) -> bool:
    return total % 5 == 0 or total == 99


def _display(picture: Picture, frame: Frame) -> int | None:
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
