"""Drawing one of the layouts that fit, each as likely as any other."""

from librt.vecs import vec

from demine.board.rng import Rng
from demine.solver.knowledge import MINE, Knowledge
from demine.solver.odds import Odds
from demine.solver.paths import Paths
from demine.solver.tally import Product, Tally
from demine.solver.tilted import Ensemble


def draw_mines(knowledge: Knowledge, odds: Odds, rng: Rng) -> list[int] | None:
    """Every mine of a layout, settled ones included. None when the frontiers are too wide to count."""
    if not odds.exact:
        return None
    ensemble = Ensemble(odds)
    ensemble.aim_at(knowledge.mines_left, knowledge.unknown_count)
    all_paths = ensemble.add_up()
    if len(all_paths) < len(odds.frontiers):
        return None
    product = Product(vec[Tally]([paths.tally() for paths in all_paths]))
    whole = product.whole
    chances = ensemble.outside_chances(knowledge.mines_left - whole.fewest, len(whole.ways))
    weights = {whole.fewest + place: ways * chances[place] for place, ways in enumerate(whole.ways)}
    if not any(weights.values()):
        return None
    on_frontiers = _pick(weights, rng)
    mines = [cell for cell, state in enumerate(knowledge.state) if state == MINE]
    for paths, count in zip(all_paths, _split(product, on_frontiers, rng), strict=True):
        mines += _walk_back(paths, count, rng)
    return mines + _choose(list(odds.outside_cells(knowledge)), knowledge.mines_left - on_frontiers, rng)


def _split(product: Product, mines: int, rng: Rng) -> list[int]:
    """Each frontier's part of the mines, found from the root of the product's tree down."""
    counts = [mines] * len(product.entries)
    for pair in reversed(range(product.count - 1)):
        left, right = product.entries[2 * pair], product.entries[2 * pair + 1]
        both = counts[product.count + pair]
        weights = {
            count: ways * right.ways[both - count - right.fewest]
            for count, ways in enumerate(left.ways, left.fewest)
            if 0 <= both - count - right.fewest < len(right.ways)
        }
        counts[2 * pair] = _pick(weights, rng)
        counts[2 * pair + 1] = both - counts[2 * pair]
    return counts[: product.count]


def _walk_back(paths: Paths, count: int, rng: Rng) -> list[int]:
    """The mines of one path with this many, followed from the diagram's end to its start."""
    diagram = paths.diagram
    node = diagram.node_count() - 1
    mines: list[int] = []
    for layer in reversed(range(len(diagram.boxes))):
        weights = {
            edge: paths.ways[edge] * paths.weight(diagram.source[edge], count - diagram.mines[edge])
            for edge in range(diagram.first_edge[layer], diagram.first_edge[layer + 1])
            if diagram.target[edge] == node
        }
        edge = _pick(weights, rng)
        node, count = diagram.source[edge], count - diagram.mines[edge]
        mines += _choose(list(diagram.boxes[layer].cells), diagram.mines[edge], rng)
    return mines


def _pick(weights: dict[int, float], rng: Rng) -> int:
    left = rng.fraction() * sum(weights.values())
    for key, weight in weights.items():
        left -= weight
        if left < 0.0:
            return key
    # Only rounding leads here.
    return max(weights, key=weights.__getitem__)


def _choose(cells: list[int], count: int, rng: Rng) -> list[int]:
    for place in range(count):
        other = place + rng.below(len(cells) - place)
        cells[place], cells[other] = cells[other], cells[place]
    return cells[:count]
