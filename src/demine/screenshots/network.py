"""What a cell shows, by a small convolutional network. tools/glyphs/train.py makes its weights."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from demine.screenshots.pixels import Array, grounds, largest_channel

# The classes 1 to 9 are those digits. A plain cell may be covered or open: the network does not say.
PLAIN, ZERO, FLAG, MINE, QUESTION, OTHER = 0, 10, 11, 12, 13, 14
CLASSES = 15
DIGITS = slice(1, 9)

CONVOLUTIONS = (4, 2, 1, 24), (3, 2, 1, 48), (3, 1, 0, 64)
"""The kernel, stride, padding and channels of each."""
HIDDEN = 128
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_FAINTEST = 20
_BATCH = 128


def features(patches: Array) -> Array:
    """Each pixel's distance from the ground, lightness and redness, with the glyph at full contrast."""
    offset = (patches - grounds(patches)[:, None, None]).astype(np.float32)
    distance = largest_channel(np.abs(offset))
    contrast = np.maximum(distance[:, 6:18, 6:18].max((1, 2)), _FAINTEST)
    red, green, blue = offset[..., 0], offset[..., 1], offset[..., 2]
    channels = distance, 0.3 * red + 0.5 * green + 0.2 * blue, (red - (green + blue) / 2) / 2
    scaled: Array = np.clip(np.stack(channels, -1) / contrast[:, None, None, None], -1.5, 1.5)
    return scaled


def chances(inputs: Array) -> Array:
    """The chance of each class, for each cell's `features`."""
    return np.concatenate([_forward(inputs[at : at + _BATCH]) for at in range(0, len(inputs), _BATCH)])


@cache
def _weights() -> list[Array]:
    with np.load(WEIGHTS_FILE) as file:
        return [file[f"arr_{number}"].astype(np.float32) for number in range(len(file))]


def _forward(values: Array) -> Array:
    weights = iter(_weights())

    def layer(rows: Array) -> Array:
        # With the weights in rows too, a NumPy without BLAS reads both operands in order.
        product: Array = rows @ next(weights).T + next(weights)
        return product

    for kernel, stride, padding, _ in CONVOLUTIONS:
        padded = np.pad(values, ((0, 0), (padding, padding), (padding, padding), (0, 0)))
        windows = sliding_window_view(padded, (kernel, kernel), (1, 2))[:, ::stride, ::stride]
        count, side = windows.shape[:2]
        rows = windows.transpose(0, 1, 2, 4, 5, 3).reshape(count * side * side, -1)
        values = np.maximum(layer(rows), 0).reshape(count, side, side, -1)
    scores = layer(np.maximum(layer(values.reshape(len(values), -1)), 0))
    odds = np.exp(scores - scores.max(1, keepdims=True))
    result: Array = odds / odds.sum(1, keepdims=True)
    return result
