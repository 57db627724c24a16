"""Temporal-difference learning from a record of self-play."""

import numpy as np
from valuation.network import Network
from valuation.recording import Record

BATCH_SIZE = 1024
# A label that is exact, or a mean over a click's outcomes, is less noisy than one from a single run.
TRUST_IN_A_MEAN = 2.5


def labels_of(record: Record, values: np.ndarray, carried: float) -> np.ndarray:
    """Each position's label, or NaN: the mean value after its step, and a share of the next label's surprise.

    No label depends on whether a guess happened to hit a mine, except through that share.
    """
    labels = record.exact.astype(float)
    means = np.bincount(record.step_of, record.chance * values, len(record.source))
    steps = np.flatnonzero(record.source >= 0)
    is_waiting = np.zeros(len(values) + 1, bool)
    is_waiting[record.source[steps]] = True
    while len(steps):
        is_ready = ~is_waiting[record.reached[steps]]
        ready, steps = steps[is_ready], steps[~is_ready]
        reached = record.reached[ready]
        surprise = np.where(reached >= 0, np.nan_to_num(labels[reached] - values[reached]), 0)
        share = np.where(record.is_mean[ready], carried**2, carried)
        labels[record.source[ready]] = means[ready] + share * surprise
        is_waiting[record.source[ready]] = False
    return labels


def train_once(
    network: Network, record: Record, carried: float, rates: tuple[float, float], rng: np.random.Generator
) -> None:
    """One pass over the record, with the learning rate going from the first of `rates` to the second."""
    labels = labels_of(record, network.values(record.rows, record.first_row), carried)
    trust = np.full(len(labels), TRUST_IN_A_MEAN, np.float32)
    trust[record.source[(record.is_mean == 0) & (record.source >= 0)]] = 1
    row_counts = np.diff(record.first_row)
    chosen = rng.permutation(np.flatnonzero(~np.isnan(labels) & (row_counts > 0)))
    batches = np.array_split(chosen, max(len(chosen) // BATCH_SIZE, 1))
    for batch, rate in zip(batches, np.linspace(*rates, len(batches)).tolist(), strict=True):
        counts = row_counts[batch]
        owners = np.repeat(np.arange(len(batch)), counts)
        rows = (record.first_row[batch] - counts.cumsum() + counts)[owners] + np.arange(len(owners))
        network.step(record.rows.take(rows, 0), owners, labels[batch], trust[batch], rate)
