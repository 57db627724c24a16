"""What is possible at all, in whole numbers: bit n of a set says that n mines can be placed.

Tilted counts drop negligible terms, so their zeros prove nothing. Certainty then comes from here.
"""

from librt.vecs import vec
from mypy_extensions import i64

from demine.solver.diagram import Diagram
from demine.solver.paths import uncertain
from demine.solver.signals import check_signals


def span(fewest: int, most: int) -> int:
    fewest = max(fewest, 0)
    return (1 << most + 1) - (1 << fewest) if fewest <= most else 0


def lowest(counts: int) -> int:
    return (counts & -counts).bit_length() - 1


def _shifted(counts: int, amounts: int, up: bool) -> int:
    """Every count plus, or minus, every amount. A run of amounts costs only its logarithm."""
    result = 0
    while amounts:
        check_signals()
        start = lowest(amounts)
        length = lowest(~(amounts >> start))
        amounts = amounts >> start + length << start + length
        run = counts << start if up else counts >> start
        covered = 1
        while covered < length:
            step = min(covered, length - covered)
            run |= run << step if up else run >> step
            covered += step
        result |= run
    return result


class Sums:
    """The mine counts that several parts can reach together, as a tree like that of `Product`."""

    def __init__(self, parts: list[int]) -> None:
        self.count = len(parts)
        self.entries = list(parts)
        for pair in range(self.count - 1):
            self.entries.append(_shifted(self.entries[2 * pair], self.entries[2 * pair + 1], True))
        self.whole = self.entries[-1]

    def allowed(self, total: int) -> list[int]:
        """The counts of each part with which the others can make up the total."""
        allowed = [1 << total] * len(self.entries)
        for pair in range(self.count - 2, -1, -1):
            left, right = self.entries[2 * pair], self.entries[2 * pair + 1]
            allowed[2 * pair] = left & _shifted(allowed[self.count + pair], right, False)
            allowed[2 * pair + 1] = right & _shifted(allowed[self.count + pair], left, False)
        return allowed[: self.count]


class Support:
    """The mine counts with which each node of a diagram is reached, where each edge adds its `mines`."""

    def __init__(self, diagram: Diagram, mines: vec[i64]) -> None:
        self.diagram = diagram
        self.mines = mines
        self.reaching = [0] * diagram.node_count()
        self.reaching[0] = 1
        for edge in range(len(mines)):
            self.reaching[diagram.target[edge]] |= self.reaching[diagram.source[edge]] << int(mines[edge])
        self.counts = self.reaching[-1]

    def prove(self, risks: vec[float], allowed: int) -> None:
        """Make each risk 0 or 1 exactly where the paths that end in an allowed count leave no choice."""
        diagram = self.diagram
        finishing = [0] * len(self.reaching)
        finishing[-1] = allowed
        for layer in range(len(risks) - 1, -1, -1):
            can_be_mined = can_be_free = False
            for edge in range(diagram.first_edge[layer], diagram.first_edge[layer + 1]):
                source = diagram.source[edge]
                counts = self.reaching[source] & finishing[diagram.target[edge]] >> int(self.mines[edge])
                if counts:
                    finishing[source] |= counts
                    can_be_mined = can_be_mined or diagram.mines[edge] > 0
                    can_be_free = can_be_free or diagram.mines[edge] < len(diagram.boxes[layer].cells)
            risks[layer] = proven(risks[layer], can_be_mined, can_be_free)


def proven(risk: float, can_be_mined: bool, can_be_free: bool) -> float:
    if not can_be_mined:
        return 0.0
    return uncertain(risk) if can_be_free else 1.0


def locally_proven(diagram: Diagram, risks: vec[float]) -> vec[float]:
    """The risks, made 0 or 1 exactly where the diagram's own clues leave no choice."""
    Support(diagram, vec[i64]([0] * len(diagram.mines))).prove(risks, 1)
    return risks
