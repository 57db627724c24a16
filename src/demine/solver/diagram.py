"""Every way to fill a frontier, as the paths through a layered graph."""

from math import comb
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from demine.solver.boxes import Box
from demine.solver.budget import Budget

KEY_BITS: Final = 62
LARGEST_BOX: Final = 32
BINOMIALS: Final = vec[float]([float(comb(n, k)) for n in range(LARGEST_BOX) for k in range(LARGEST_BOX)])


@mypyc_attr(acyclic=True)
class Diagram:
    """Layer n holds a node for each way that the clues in play can stand after n boxes are filled.

    An edge puts some mines in the next box. Fillings that leave every clue needing the same share a node,
    so the size follows the frontier's width and not its length. Node 0 is the start and the last the end.
    """

    def __init__(self, boxes: vec[Box]) -> None:
        self.boxes: Final = boxes
        room = 4 * len(boxes)
        self.source = vec[i64](capacity=room)
        self.target = vec[i64](capacity=room)
        self.mines = vec[i64](capacity=room)
        self.ways = vec[float](capacity=room)
        # The edges of box n start at first_edge[n], and the nodes of layer n at first_node[n].
        self.first_edge: Final = vec[i64]([0] * (len(boxes) + 1))
        self.first_node: Final = vec[i64]([0] * (len(boxes) + 2))

    def node_count(self) -> i64:
        return self.first_node[len(self.boxes) + 1]

    def has_path(self) -> bool:
        return self.node_count() > self.first_node[len(self.boxes)]


@mypyc_attr(acyclic=True)
class _Keys:
    """The nodes, each known by a key that packs what every clue in play still needs."""

    def __init__(self, needs: vec[i64], rooms: vec[i64]) -> None:
        self.needs: Final = needs
        self.room: Final = rooms[:]
        self.shift: Final = vec[i64]([0] * len(needs))
        self.mask: Final = vec[i64]([0] * len(needs))
        self.used_bits: i64 = 0
        self.of_node = vec[i64]([0], capacity=4 * len(needs))
        self.table = vec[i64]([0] * 32)

    def bring_into_play(self, clue: i64) -> bool:
        """Find bits for a clue, unless the key is full."""
        mask: i64 = 1
        while mask < self.needs[clue]:
            mask = 2 * mask + 1
        shift: i64 = 0
        while self.used_bits >> shift & mask:
            shift += 1
        if mask >> (KEY_BITS - shift):
            return False
        self.shift[clue], self.mask[clue] = shift, mask
        self.used_bits |= mask << shift
        return True

    def reserve(self, nodes: i64) -> None:
        size = len(self.table)
        if size < 2 * nodes:
            while size < 2 * nodes:
                size *= 2
            self.table = vec[i64]([0] * size)

    def node(self, key: i64, layer_start: i64) -> i64:
        """Find or add a node in the newest layer. Entries from older layers count as empty slots."""
        table = self.table
        slot = ((key ^ key >> 31) & 0x7FFFFFFF) * 0x9E3779B1 >> 24
        while True:
            slot &= len(table) - 1
            node = table[slot]
            if node < layer_start:
                node = table[slot] = len(self.of_node)
                self.of_node = append(self.of_node, key)
                return node
            if self.of_node[node] == key:
                return node
            slot += 1


def build_diagram(boxes: vec[Box], needs: vec[i64], rooms: vec[i64], budget: Budget) -> Diagram | None:
    """None when the frontier is too wide. `rooms` counts each clue's unknown cells."""
    diagram = Diagram(boxes)
    keys = _Keys(needs, rooms)
    diagram.first_node[1] = 1
    for layer in range(len(boxes)):
        if not _add_layer(diagram, keys, layer, budget):
            return None
    return diagram


def _add_layer(diagram: Diagram, keys: _Keys, layer: i64, budget: Budget) -> bool:
    box = diagram.boxes[layer]
    size, clues = len(box.cells), box.clues
    entering: i64 = 0
    one_mine: i64 = 0
    finished_bits: i64 = 0
    for clue in clues:
        if not keys.mask[clue]:
            if not keys.bring_into_play(clue):
                return False
            entering += keys.needs[clue] << keys.shift[clue]
        one_mine += 1 << keys.shift[clue]
        keys.room[clue] -= size
        if not keys.room[clue]:
            finished_bits |= keys.mask[clue] << keys.shift[clue]
    keys.used_bits ^= finished_bits

    start, stop = diagram.first_node[layer], diagram.first_node[layer + 1]
    if not budget.spend((stop - start) * (size + 1)):
        return False
    keys.reserve((stop - start) * (size + 1))
    for node in range(start, stop):
        key = keys.of_node[node] + entering
        fewest: i64 = 0
        most = size
        for clue in clues:
            need = key >> keys.shift[clue] & keys.mask[clue]
            most = min(most, need)
            fewest = max(fewest, need - keys.room[clue])
        for mines in range(fewest, most + 1):
            diagram.source = append(diagram.source, node)
            diagram.target = append(diagram.target, keys.node(key - mines * one_mine, stop))
            diagram.mines = append(diagram.mines, mines)
            diagram.ways = append(diagram.ways, BINOMIALS[size * LARGEST_BOX + mines])
    diagram.first_edge[layer + 1] = len(diagram.source)
    diagram.first_node[layer + 2] = len(keys.of_node)
    return True
