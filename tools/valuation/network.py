"""The network of `demine.players.valuation`, with what it takes to train it."""

import numpy as np
from valuation.recording import GRAIN

from demine.players.features import FEATURE_COUNT

UNITS = 128, 32
WEIGHT_DECAY = 0.05
# Whitening stops short of the directions that vary less than this, which are mostly noise.
LEAST_VARIANCE = 0.1


class Network:
    """Trained on whitened features: the matrices by Muon, and the rest by Adam."""

    def __init__(self, rows: np.ndarray, rng: np.random.Generator) -> None:
        self.ceilings = rows.max(0) * GRAIN
        sample = rows[:: len(rows) // 200_000 + 1].astype(float)
        spread = sample.std(0) + 0.1 / GRAIN
        variances, axes = np.linalg.eigh(np.cov((sample / spread).T))
        whitening = axes / np.sqrt(variances + LEAST_VARIANCE) @ axes.T / spread[:, None]
        self.whitening, self.mean = whitening.astype(np.float32), sample.mean(0).astype(np.float32)
        first, second = UNITS
        shapes = (FEATURE_COUNT, first), first, (first, second), second, second
        sizes = 0.05, 0.1, 0.1, 0.1, 0.02
        self.weights = [
            rng.normal(0, size, shape).astype(np.float32) for size, shape in zip(sizes, shapes, strict=True)
        ]
        self.weights[0][:, 0] = self.weights[2][:, 0] = 0
        self.weights[1][0] = -0.6
        self.moments = [[np.zeros_like(each), np.zeros_like(each)] for each in self.weights]
        self.steps = 0

    def _forward(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        inputs, input_biases, middle, middle_biases, outputs = self.weights
        inputs = self.whitening @ inputs
        first = rows @ inputs
        first += input_biases - self.mean @ inputs
        plain = first[:, 0].copy()
        second = np.maximum(first, 0, out=first) @ middle + middle_biases
        plain += second[:, 0]
        return first, second, plain + np.maximum(second, 0, out=second) @ outputs

    def values(self, rows: np.ndarray, first_row: np.ndarray) -> np.ndarray:
        """Of every position."""
        parts = np.array_split(rows, len(rows) // 2048 + 1)
        logarithms = np.concatenate([[0.0], *(self._forward(part.astype(np.float32))[2] for part in parts)])
        return np.exp(np.minimum(np.diff(logarithms.cumsum()[first_row]), 0))

    def step(
        self, rows: np.ndarray, owners: np.ndarray, labels: np.ndarray, trust: np.ndarray, rate: float
    ) -> None:
        """`owners` gives each row's place among the labels."""
        rows = rows.astype(np.float32)
        first, second, logarithms = self._forward(rows)
        values = np.exp(np.minimum(np.bincount(owners, logarithms, len(labels)), 0.5))
        # The Poisson loss, whose best fit is the mean label.
        error = ((values - labels) * trust / len(labels)).astype(np.float32)[owners]
        second_blame = np.outer(error, self.weights[4]) * (second > 0)
        second_blame[:, 0] += error
        first_blame = second_blame @ self.weights[2].T
        first_blame *= first > 0
        first_blame[:, 0] += error
        total_blame = np.ones_like(error) @ first_blame
        inputs = self.whitening.T @ (rows.T @ first_blame - np.outer(self.mean, total_blame))
        gradients = inputs, total_blame, first.T @ second_blame, second_blame.sum(0), error @ second
        self.steps += 1
        rate *= min(1.0, self.steps / 300)
        for weights, gradient, moments in zip(self.weights, gradients, self.moments, strict=True):
            moments[0] += 0.1 * (gradient - moments[0])
            # The tiny term keeps the moments of idle units from becoming denormal numbers, which are slow.
            moments[0] += 1e-20
            if weights.ndim == 2:
                change = _orthogonal(0.9 * moments[0] + 0.1 * gradient) * 0.2 * len(weights) ** 0.5
            else:
                moments[1] += 0.005 * (gradient**2 + 1e-16 - moments[1])
                change = moments[0] / np.sqrt(moments[1])
            weights -= rate * (change + WEIGHT_DECAY * weights)

    def exported(self) -> dict[str, object]:
        """The arguments of a `Valuation`."""
        inputs, input_biases, middle, middle_biases, outputs = (each.astype(float) for each in self.weights)
        inputs = self.whitening @ inputs
        arrays = {
            "ceilings": self.ceilings,
            "first": np.vstack([inputs / GRAIN, input_biases - self.mean @ inputs]),
            "second": np.vstack([middle, middle_biases]),
            "outputs": outputs,
        }
        return {name: array.round(4).tolist() for name, array in arrays.items()}


def _orthogonal(matrix: np.ndarray) -> np.ndarray:
    """A tall matrix with its singular values all brought near 1, by Keller Jordan's iteration."""
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(4):
        square = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * square @ square - 4.775 * square)
    return matrix
