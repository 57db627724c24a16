"""Adding up the paths of a diagram: forwards for its tally, backwards for each box's risk."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from demine.solver.budget import Budget
from demine.solver.diagram import Diagram
from demine.solver.tally import NEGLIGIBLE, Tally

# A risk is 0 or 1 only where it is certain; the others keep this far inside.
LEAST_RISK: Final = 1e-300
GREATEST_RISK: Final = 1.0 - 2.0**-53
NO_PATH: Final = 1 << 40


def uncertain(risk: float) -> float:
    return min(max(risk, LEAST_RISK), GREATEST_RISK)


def risk_of(mined: float, free: float) -> float:
    if mined == 0.0:
        return 0.0
    return 1.0 if free == 0.0 else uncertain(mined / (mined + free))


@mypyc_attr(acyclic=True)
class Paths:
    """For each node, the weight of the paths that reach it with each number of mines.

    `ways` gives each edge's weight and `mines` what it adds to the count.
    """

    def __init__(self, diagram: Diagram, ways: vec[float], mines: vec[i64]) -> None:
        self.diagram: Final = diagram
        self.ways: Final = ways
        self.mines: Final = mines
        nodes = diagram.node_count()
        # The weight for m mines, from fewest[node] to most[node], is reaching[origin[node] + m].
        self.fewest: Final = vec[i64]([NO_PATH] * nodes)
        self.most: Final = vec[i64]([-1] * nodes)
        self.origin: Final = vec[i64]([0] * nodes)
        self.reaching = vec[float]([1.0], capacity=2 * nodes)
        self.fewest[0] = self.most[0] = 0

    def add_up(self, budget: Budget) -> bool:
        """False when the budget does not cover the tables."""
        diagram = self.diagram
        for layer in range(len(diagram.boxes)):
            first, last = diagram.first_edge[layer], diagram.first_edge[layer + 1]
            for edge in range(first, last):
                source, target = diagram.source[edge], diagram.target[edge]
                if self.fewest[source] <= self.most[source]:
                    self.fewest[target] = min(self.fewest[target], self.fewest[source] + self.mines[edge])
                    self.most[target] = max(self.most[target], self.most[source] + self.mines[edge])
            if not self._make_room(diagram.first_node[layer + 1], diagram.first_node[layer + 2], budget):
                return False
            reaching = self.reaching
            for edge in range(first, last):
                source, ways = diagram.source[edge], self.ways[edge]
                here, there = self.origin[source], self.origin[diagram.target[edge]] + self.mines[edge]
                for count in range(self.fewest[source], self.most[source] + 1):
                    reaching[there + count] += ways * reaching[here + count]
            for node in range(diagram.first_node[layer + 1], diagram.first_node[layer + 2]):
                self._trim(node)
        return True

    def _make_room(self, start: i64, stop: i64, budget: Budget) -> bool:
        length = len(self.reaching)
        for node in range(start, stop):
            self.origin[node] = length - self.fewest[node]
            length += max(0, self.most[node] - self.fewest[node] + 1)
        if not budget.spend(length - len(self.reaching)):
            return False
        reaching = self.reaching
        for _ in range(length - len(reaching)):
            reaching = append(reaching, 0.0)
        self.reaching = reaching
        return True

    def _trim(self, node: i64) -> None:
        fewest, most, origin = self.fewest[node], self.most[node], self.origin[node]
        while fewest <= most and self.reaching[origin + fewest] < NEGLIGIBLE:
            fewest += 1
        while fewest <= most and self.reaching[origin + most] < NEGLIGIBLE:
            most -= 1
        self.fewest[node], self.most[node] = fewest, most

    def weight(self, node: i64, mines: i64) -> float:
        """Of the paths that reach a node with this many mines."""
        in_range = self.fewest[node] <= mines <= self.most[node]
        return self.reaching[self.origin[node] + mines] if in_range else 0.0

    def tally(self) -> Tally:
        end = len(self.origin) - 1
        start = self.origin[end] + self.fewest[end]
        return Tally(self.fewest[end], self.reaching[start : self.origin[end] + self.most[end] + 1])

    def risks(self, weights: vec[float]) -> vec[float]:
        """Each box's risk, when the rest of the board gives each entry of the tally this weight."""
        diagram, reaching = self.diagram, self.reaching
        leaving = vec[float]([0.0] * len(reaching))
        end = len(self.origin) - 1
        for place in range(len(weights)):
            leaving[self.origin[end] + self.fewest[end] + place] = weights[place]
        risks = vec[float]([0.0] * len(diagram.boxes))
        for layer in range(len(diagram.boxes) - 1, -1, -1):
            size = len(diagram.boxes[layer].cells)
            mined = free = 0.0
            for edge in range(diagram.first_edge[layer], diagram.first_edge[layer + 1]):
                source, ways = diagram.source[edge], self.ways[edge]
                here, there = self.origin[source], self.origin[diagram.target[edge]] + self.mines[edge]
                through = 0.0
                for count in range(self.fewest[source], self.most[source] + 1):
                    onward = ways * leaving[there + count]
                    leaving[here + count] += onward
                    through += reaching[here + count] * onward
                mined += float(diagram.mines[edge]) * through
                free += float(size - diagram.mines[edge]) * through
            risks[layer] = risk_of(mined, free)
        return risks
