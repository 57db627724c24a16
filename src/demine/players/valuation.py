"""The fitted estimate of a position's chance of being won."""

from math import exp
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# Units are summed this many at a time, in local variables, which is several times as fast when compiled.
BLOCK: Final = 8
# However poor a region looks, the fit knows nothing of chances below this logarithm.
LEAST_LOGARITHM: Final = -12.0


class Layer:
    """`weights[n]` holds what input n adds to each unit, and the last entry holds the biases."""

    def __init__(self, weights: list[list[float]]) -> None:
        self.biases: Final = vec[float](weights[-1])
        self.blocks: Final = vec[vec[float]](
            [
                vec[float]([weight for row in weights for weight in row[first : first + BLOCK]])
                for first in range(0, len(weights[-1]), BLOCK)
            ]
        )
        self.sums: Final = vec[float](weights[-1])
        self.offsets: Final = vec[i64]([0] * len(weights))
        self.inputs: Final = vec[float]([0.0] * len(weights))

    def apply(self, values: vec[float], floor: float) -> vec[float]:
        """The units' sums, in which values of `floor` or less count as zero."""
        offsets, inputs, sums, biases = self.offsets, self.inputs, self.sums, self.biases
        count: i64 = 0
        for place in range(len(values)):
            value = values[place]
            offsets[count], inputs[count] = BLOCK * place, value
            count += i64(value > floor) & i64(value != 0.0)
        for block in range(len(self.blocks)):
            weights = self.blocks[block]
            a = b = c = d = e = f = g = h = 0.0
            for place in range(count):
                offset, value = offsets[place] & 0xFFFF, inputs[place]
                h += value * weights[offset + 7]
                g += value * weights[offset + 6]
                f += value * weights[offset + 5]
                e += value * weights[offset + 4]
                d += value * weights[offset + 3]
                c += value * weights[offset + 2]
                b += value * weights[offset + 1]
                a += value * weights[offset]
            unit = BLOCK * block
            sums[unit], sums[unit + 1], sums[unit + 2], sums[unit + 3] = a, b, c, d
            sums[unit + 4], sums[unit + 5], sums[unit + 6], sums[unit + 7] = e, f, g, h
        for unit in range(len(sums)):
            sums[unit] += biases[unit]
        return sums


class Valuation:
    """A network with two layers of rectified units gives the logarithm of each region's chance.

    The first unit of each layer is also added as it is. Features count only up to their `ceilings`.
    """

    def __init__(
        self, ceilings: list[float], first: list[list[float]], second: list[list[float]], outputs: list[float]
    ) -> None:
        self.ceilings: Final = vec[float](ceilings)
        self.first: Final = Layer(first)
        self.second: Final = Layer(second)
        self.outputs: Final = vec[float](outputs)

    def win_chance(self, regions: vec[vec[float]]) -> float:
        logarithm = 0.0
        for features in regions:
            logarithm += max(self._logarithm(features), LEAST_LOGARITHM)
        return exp(min(max(logarithm, -600.0), 0.0))

    def _logarithm(self, features: vec[float]) -> float:
        ceilings, outputs = self.ceilings, self.outputs
        for place in range(len(features)):
            if features[place] > ceilings[place]:
                features[place] = ceilings[place]
        first = self.first.apply(features, -1e9)
        second = self.second.apply(first, 0.0)
        total = first[0] + second[0]
        for unit in range(len(second)):
            total += outputs[unit] * max(second[unit], 0.0)
        return total
