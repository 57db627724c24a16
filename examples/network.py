"""A small convolutional network, in NumPy alone, that learns the exact chance of a mine in each cell.

python examples/network.py [STEPS]    trains it for a few minutes, and writes network.npz where it is run
demine bench beginner --player examples/network.py:choose --against single-point
"""

import os
import sys
from itertools import pairwise
from pathlib import Path

# `demine bench` already runs a process on each core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import demine.gym

SYMBOLS = np.arange(-1, 9)  # A covered cell, and the numbers.
CHANNELS = [len(SYMBOLS), 32, 32, 32, 32, 32, 1]
STEPS, GAMES, LEARNING_RATE = 6000, 48, 0.004
WEIGHTS_FILE = Path("network.npz")


def patches(layer):
    """A row for each cell with the 3x3 cells around it, so that a convolution is one matrix product."""
    padded = np.pad(layer, [(0, 0), (1, 1), (1, 1), (0, 0)])
    return (
        sliding_window_view(padded, (3, 3), (1, 2))
        .transpose(0, 1, 2, 4, 5, 3)
        .reshape(-1, 9 * layer.shape[3])
    )


def forward(weights, observations):
    """Each cell's log-odds of being a mine, and what each layer was given."""
    layer, given = (observations[..., None] == SYMBOLS).astype(np.float32), []
    for kernel, bias in zip(weights[::2], weights[1::2], strict=True):
        rows = patches(layer)
        given.append((layer, rows))
        output = (rows @ kernel + bias).reshape(*observations.shape, -1)
        layer = np.maximum(output, 0)
    return output[..., 0], given


def backward(weights, given, error):
    """The gradient of each weight, from that of the log-odds."""
    gradients, error = [], error[..., None]
    for kernel, (layer, rows) in zip(weights[-2::-2], given[::-1], strict=True):
        flat = error.reshape(len(rows), -1)
        gradients[:0] = rows.T @ flat, flat.sum(axis=0)
        turned = kernel.reshape(9, layer.shape[3], -1)[::-1].transpose(0, 2, 1).reshape(-1, layer.shape[3])
        error = (patches(error) @ turned).reshape(layer.shape) * (layer > 0)
    return gradients


def train(steps):
    rng, weights = np.random.default_rng(0), []
    for before, after in pairwise(CHANNELS):
        kernel = rng.normal(0, (2 / (9 * before)) ** 0.5, (9 * before, after))
        weights += kernel.astype(np.float32), np.zeros(after, np.float32)
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    envs = gymnasium.make_vec("demine/Minesweeper-v0", GAMES, board="beginner", probabilities=True)
    observations, info = envs.reset(seed=1_000_000)  # Far from the seeds that it is measured on.
    for step in range(1, steps + 1):
        labels, covered = info["probabilities"].reshape(observations.shape), observations == -1
        log_odds, given = forward(weights, observations)
        chances = (1 + np.tanh(log_odds / 2)) / 2
        # This is the gradient of the cross-entropy, and Adam follows it.
        error = ((chances - labels) * covered / GAMES).astype(np.float32)
        rate = LEARNING_RATE * min(step / 200, 1 - step / (steps + 1))
        for weight, mean, square, gradient in zip(
            weights, means, squares, backward(weights, given, error), strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
        if step % 250 == 0 or step in (1, steps):
            off = np.abs(chances - labels)[covered].mean()
            print(f"Step {step} of {steps}: its chances are off by {off:.1%} on average", flush=True)
        # The labels keep the games alive, and among the safest cells the network picks, as it will in play.
        actions = np.where(covered, labels + chances / 100, 2).reshape(GAMES, -1).argmin(axis=1)
        observations, *_, info = envs.step(actions)
    return weights


@demine.batched
def choose(positions):
    observations = np.stack([demine.gym.observation(position) for position in positions])
    log_odds, _ = forward(WEIGHTS, observations)
    return np.where(observations == -1, log_odds, np.inf).reshape(len(positions), -1).argmin(axis=1)


if __name__ == "__main__":
    np.savez(WEIGHTS_FILE, *train(int(sys.argv[1]) if sys.argv[1:] else STEPS))
    print(f"Wrote {WEIGHTS_FILE}")
elif WEIGHTS_FILE.exists():
    WEIGHTS = list(np.load(WEIGHTS_FILE).values())
else:
    advice = f"there is no {WEIGHTS_FILE} here yet; run this file with Python to train it"
    raise FileNotFoundError(advice)
