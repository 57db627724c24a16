"""A diagram as a random walk, in which every mine multiplies a path's weight by e^tilt."""

from math import exp, log
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.solver.diagram import Diagram
from demine.solver.signals import check_signals
from demine.solver.support import locally_proven

DEAD_END: Final = -1e300


class Chain:
    """`chances[edge]` is the probability of leaving a node by that edge. Logarithms keep it in range."""

    def __init__(self, diagram: Diagram, tilt: float) -> None:
        self.diagram: Final = diagram
        self.chances: Final = vec[float]([0.0] * len(diagram.ways))
        log_onward = vec[float]([DEAD_END] * diagram.node_count())
        mines_onward = vec[float]([0.0] * diagram.node_count())
        log_onward[len(log_onward) - 1] = 0.0
        stop = len(self.chances)
        while stop:
            node, start = diagram.source[stop - 1], stop - 1
            while start and diagram.source[start - 1] == node:
                start -= 1
            log_onward[node] = self._share_out(start, stop, log_onward, tilt)
            for edge in range(start, stop):
                onward = float(diagram.mines[edge]) + mines_onward[diagram.target[edge]]
                mines_onward[node] += self.chances[edge] * onward
            stop = start
        self.log_weight: Final = log_onward[0]
        self.mean_mines: Final = mines_onward[0]
        check_signals()

    def _share_out(self, start: i64, stop: i64, log_onward: vec[float], tilt: float) -> float:
        """Set the chances of one node's edges, and return the logarithm of their whole weight."""
        diagram = self.diagram
        largest = DEAD_END
        for edge in range(start, stop):
            largest = max(largest, log_onward[diagram.target[edge]] + tilt * float(diagram.mines[edge]))
        if largest <= DEAD_END:
            return DEAD_END
        weight = 0.0
        for edge in range(start, stop):
            exponent = log_onward[diagram.target[edge]] + tilt * float(diagram.mines[edge]) - largest
            self.chances[edge] = diagram.ways[edge] * exp(exponent)
            weight += self.chances[edge]
        for edge in range(start, stop):
            self.chances[edge] /= weight
        return largest + log(weight)

    def risks(self) -> vec[float]:
        """Each box's risk, with no mine total to meet."""
        diagram = self.diagram
        reaching = vec[float]([0.0] * diagram.node_count())
        reaching[0] = 1.0
        risks = vec[float]([0.0] * len(diagram.boxes))
        for layer in range(len(risks)):
            for edge in range(diagram.first_edge[layer], diagram.first_edge[layer + 1]):
                chance = reaching[diagram.source[edge]] * self.chances[edge]
                reaching[diagram.target[edge]] += chance
                risks[layer] += chance * float(diagram.mines[edge]) / float(len(diagram.boxes[layer].cells))
        return locally_proven(diagram, risks)
