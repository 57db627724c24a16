"""Where a picture repeats both across and down, and the lines of cells that would explain it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from demine.screenshots.pixels import Array, Axis, Picture, difference

Region = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

MOST_SEARCHED_PIXELS = 4_000_000
WINDOW, HOP, STRIP = 96, 48, 4
SPECTRUM = 128
"""Leaves room for the longest lag, so that a window does not wrap round."""
SHORTEST_LAG, LONGEST_LAG = 4, 27
LEAST_REPETITION = 0.06
MOST_STRETCH = 1.9
SMALLEST_PITCH = 9.5


@dataclass
class Repetition:
    """Windows that lie together and repeat at one pitch."""

    across: float
    down: float
    region: Region
    strength: float
    windows: int = 1

    def absorbs(self, other: "Repetition") -> bool:
        mine, theirs = self.region, other.region
        if max(abs(other.across / self.across - 1), abs(other.down / self.down - 1)) > 0.06:
            return False
        if theirs[0] > mine[2] or theirs[2] < mine[0] or theirs[1] > mine[3] or theirs[3] < mine[1]:
            return False
        left, top = min(mine[0], theirs[0]), min(mine[1], theirs[1])
        self.region = left, top, max(mine[2], theirs[2]), max(mine[3], theirs[3])
        self.windows += other.windows
        return True


def repetitions(picture: Picture) -> list[Repetition]:
    """The likeliest first."""
    first = 0
    while picture.width * picture.height > MOST_SEARCHED_PIXELS * 4**first:
        first += 1
    found: list[Repetition] = []
    for level in range(first, 12):
        if min(picture.width, picture.height) >> level < 28:
            break
        rgb, shortest = picture.level(level), 6 if level == first else 11
        upright, level_edges = _edges(rgb, 1), _edges(rgb, 0)
        found += _repeating_windows(upright, level_edges, 2**level, shortest)
        if level > first or rgb.size < MOST_SEARCHED_PIXELS:
            # Where cells have no lines between them, only their glyphs repeat.
            corners = _corners(upright, level_edges)
            found += _repeating_windows(corners, corners, 2**level, 9)
    groups: list[Repetition] = []
    for each in sorted(found, key=lambda each: -each.strength)[:800]:
        if not any(group.absorbs(each) for group in groups):
            groups.append(each)
    merged: list[Repetition] = []
    for each in groups:
        if not any(group.absorbs(each) for group in merged):
            merged.append(each)
    return sorted(merged, key=lambda each: -each.strength * min(each.windows, 16) ** 0.25)


def _corners(upright: Array, level: Array) -> Array:
    """Where edges run both ways, as they do in a glyph and not along a line."""
    both = np.minimum(upright + np.roll(upright, -1, 1), level + np.roll(level, -1, 0))
    both += np.roll(both, 1, 0) + np.roll(both, -1, 0)
    both += np.roll(both, 1, 1) + np.roll(both, -1, 1)
    result: Array = both / 8
    return result


def _repeating_windows(upright: Array, level: Array, scale: int, shortest: int) -> Iterator[Repetition]:
    across, down = _lag_scores(upright), _lag_scores(level.T).swapaxes(0, 1)
    lags = np.arange(SHORTEST_LAG, LONGEST_LAG + 1)
    stretch = np.abs(np.log(lags[:, None] / lags))
    # Cells are nearly always square.
    weight = np.where(
        stretch > np.log(MOST_STRETCH), 0, np.where(abs(lags[:, None] - lags) > 1, 0.65 - stretch / 4, 1)
    )
    promising = np.minimum(across[..., lags].max(-1), down[..., lags].max(-1)) > LEAST_REPETITION / 2
    for row, column in zip(*np.nonzero(promising), strict=True):
        xs, ys = across[row, column], down[row, column]
        both = np.sqrt(np.outer(_peaks(xs), _peaks(ys))) * weight
        best = both.max()
        if best < LEAST_REPETITION:
            continue
        # Whatever repeats also repeats at twice the pitch, so the shortest good lag is the one.
        i, j = np.argwhere(both >= 0.7 * best)[0]
        if lags[i] >= shortest and lags[i] * scale >= SMALLEST_PITCH:
            left, top = int(column) * HOP * scale, int(row) * HOP * scale
            region = left, top, left + WINDOW * scale, top + WINDOW * scale
            yield Repetition(_summit(xs, lags[i]) * scale, _summit(ys, lags[j]) * scale, region, both[i, j])


def _peaks(scores: Array) -> Array:
    before, at, after = (scores[SHORTEST_LAG + step : LONGEST_LAG + 1 + step] for step in (-1, 0, 1))
    return np.where((at >= before) & (at > after) & (at > 0), at, 0)


def _summit(scores: Array, lag: int) -> float:
    before, at, after = scores[lag - 1 : lag + 2]
    return float(lag + (before - after) / (2 * (before - 2 * at + after)))


def _edges(rgb: Array, axis: int) -> Array:
    """The change from each pixel to the next. Its root lets faint lines count beside strong ones."""
    steps = difference(rgb[:, 1:], rgb[:, :-1]) if axis else difference(rgb[1:], rgb[:-1])
    steps -= steps > 0
    roots = np.zeros(rgb.shape[:2], np.float32)
    np.sqrt(steps, out=roots[1 - axis :, axis:], dtype=np.float32)
    return roots


def _lag_scores(edges: Array) -> Array:
    """For each window and each shift to the right, how much better its edges match than at nearby shifts."""
    rows, columns = (max(-(-length // HOP), 2) for length in edges.shape)
    padded = np.pad(edges, ((0, rows * HOP - edges.shape[0]), (0, columns * HOP - edges.shape[1])))
    strips = sum(padded[step::STRIP] for step in range(1, STRIP)) + padded[::STRIP]
    power = np.empty((rows, columns - 1, SPECTRUM // 2 + 1), np.float32)
    for row, band in enumerate(strips.reshape(rows, HOP // STRIP, -1)):
        windows = sliding_window_view(band, WINDOW, 1)[:, ::HOP]
        spectrum = np.fft.rfft(windows - windows.mean(-1, keepdims=True), SPECTRUM)
        power[row] = (spectrum.real**2 + spectrum.imag**2).sum(0)
    frequency = np.arange(power.shape[-1]) / SPECTRUM
    # Blurring keeps a pitch that is no whole number of pixels from splitting its peak.
    band_pass = np.cos(np.pi * frequency) ** 2 * np.minimum(frequency * 28, 1) ** 2
    matches = np.fft.irfft((power[:-1] + power[1:]) * band_pass)[..., : LONGEST_LAG + 2]
    # The constant is about the energy of noise, which must not count as repeating.
    scores: Array = matches / (matches[..., :1] + 400) / (1 - np.arange(LONGEST_LAG + 2) / WINDOW / 2)
    return scores


def fitted(picture: Picture, region: Region, across: float, down: float, slack: float) -> tuple[Axis, Axis]:
    """The lattice in a region, with pitches within `slack` of those given, as a share of them."""
    level = picture.level_for(min(across, down), 16)
    scale = 2**level
    left, top, right, bottom = (max(int(each / scale), 0) for each in region)
    rgb = picture.level(level)[top : bottom + 1, left : right + 1]
    x = _fitted_axis(_edges(rgb, 1), across / scale, down / scale, slack)
    y = _fitted_axis(_edges(rgb, 0).T, down / scale, across / scale, slack)
    # A few cells give only a rough pitch, and cells are nearly always square.
    if abs(x.pitch / y.pitch - 1) < 0.05:
        height, width = rgb.shape[:2]
        if width < min(7 * x.pitch, height / 1.5):
            x = _fitted_axis(_edges(rgb, 1), y.pitch, y.pitch, 0.002)
        elif height < min(7 * y.pitch, width / 1.5):
            y = _fitted_axis(_edges(rgb, 0).T, x.pitch, x.pitch, 0.002)
    return Axis((left + x.origin) * scale, x.pitch * scale), Axis((top + y.origin) * scale, y.pitch * scale)


def _fitted_axis(edges: Array, pitch: float, length: float, slack: float) -> Axis:
    """`length` is a cell's other side. Edges nearly as long are its borders, and shorter ones its glyph."""
    step = max(round(length / 8), 1)
    rows = edges[::step]
    borders = (
        _lasting(rows, round(0.7 * length / step)) + 2 * _lasting(rows, round(1.15 * length / step))
    ) / 3
    everything = rows.mean(0)
    places = np.arange(len(borders))
    # A frame's few strong lines must not outweigh many faint ones.
    signal = np.sqrt(borders + everything / 2 + 0.05)
    taper = np.minimum(np.minimum(places, places[::-1]) / (pitch / 2), 1)
    signal = (signal - signal.mean()) * taper
    harmonics = max(min(int(pitch / 3), 8), 2)

    def combed(pitches: Array) -> float:
        turn = np.exp(-2j * np.pi * places / pitches[:, None])
        waves, power = turn * signal, np.zeros(len(pitches))
        for harmonic in range(1, harmonics + 1):
            power += np.abs(waves.sum(1)) ** 2 * harmonic**0.5
            waves *= turn
        return float(pitches[power.argmax()])

    fine = min(pitch / len(places) / harmonics / 2, slack / 2)
    pitch = combed(pitch * (1 + np.arange(-slack, slack + fine / 2, fine)))
    pitch = combed(pitch * (1 + np.linspace(-fine, fine, 13)))
    turn = np.exp(2j * np.pi * places / pitch)
    lines = np.maximum(borders - np.median(borders), 0) * turn
    exact = lines.sum()
    if abs(exact) <= 0.3 * np.abs(lines).sum():
        # With no clear borders, the lines lie between the glyphs.
        contrast = borders - 0.25 * (everything - borders)
        exact = ((contrast - contrast.mean()) * turn).sum()
    for _ in range(3):
        towards = np.exp(1j * np.angle(exact))
        exact = lines[(turn / towards).real > -0.1].sum() + 0.01 * towards
    return Axis(float(np.angle(exact)) / (2 * np.pi) * pitch, pitch)


def _lasting(rows: Array, reach: int) -> Array:
    """For each column, the strength of the edges that last for this many rows."""
    reach = min(reach, len(rows))
    least = rows[: len(rows) - reach + 1].copy()
    for shift in range(1, reach):
        np.minimum(least, rows[shift : shift + len(least)], out=least)
    result: Array = least.mean(0)
    return result


def has_slanted_cells(picture: Picture, region: Region) -> bool:
    """Whether it is full of straight edges at both slants, as hexagons and triangles are."""
    level = picture.level_for(max(region[2] - region[0], region[3] - region[1]), 400)
    left, top, right, bottom = (max(int(each) >> level, 0) for each in region)
    grey = picture.level(level)[top:bottom, left:right].sum(-1, dtype=np.float32)
    if min(grey.shape) < 32:
        return False
    down, across = np.gradient(_blurred(grey))
    slope = across + 1j * down
    # Squaring makes the two sides of a line agree, and a curve's parts cancel out.
    doubled = slope**2 / (np.abs(slope) + 1) ** 1.5
    mean = _blurred(_blurred(_blurred(doubled)))
    weight = np.abs(mean) * (np.abs(mean) > 0.9 * _blurred(_blurred(_blurred(np.abs(doubled)))))
    angle = np.degrees(np.angle(mean)) / 2
    shares = {each: weight[abs(angle - each) < 8].sum() / (weight.sum() + 1) for each in (-60, -30, 30, 60)}
    return bool(max(min(shares[each], shares[-each]) for each in (30, 60)) > 0.12)


def _blurred(values: Array) -> Array:
    rows = values[2:] + values[1:-1] + values[:-2]
    result: Array = (rows[:, 2:] + rows[:, 1:-1] + rows[:, :-2]) / 9
    return result
