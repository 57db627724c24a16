"""The fitted estimate of a position's chance of being won."""

from math import exp
from typing import Final

from librt.vecs import vec


class Valuation:
    """The chance's logarithm is a sum of rectified units and one plain one. Biases come last."""

    def __init__(self, plain: list[float], units: list[list[float]], outputs: list[float]) -> None:
        self.plain: Final = vec[float](plain)
        self.units: Final = vec[vec[float]]([vec[float](unit) for unit in units])
        self.outputs: Final = vec[float](outputs)

    def win_chance(self, features: vec[float]) -> float:
        logarithm = _activation(self.plain, features)
        for unit in range(len(self.units)):
            logarithm += self.outputs[unit] * max(_activation(self.units[unit], features), 0.0)
        return exp(min(logarithm, 0.0))


def _activation(weights: vec[float], features: vec[float]) -> float:
    total = weights[len(features)]
    for place in range(len(features)):
        total += weights[place] * features[place]
    return total
