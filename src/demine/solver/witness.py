"""Finding one layout that fits, even where the layouts cannot be counted."""

from demine.board.rng import Rng
from demine.solver.diagram import Diagram
from demine.solver.knowledge import MINE, SAFE, UNKNOWN, Knowledge
from demine.solver.odds import Odds
from demine.solver.sampling import draw_mines
from demine.solver.solver import Solver

# The search counts again after every round of guesses, so rounds times cells is its cost.
SEARCH_CELLS = 600_000
MOST_ROUNDS = 150
ROUND_STEPS = 100_000
# A round guesses one in so many of the frontiers' unknown cells.
BOLDEST = 6


def find_mines(knowledge: Knowledge, odds: Odds) -> list[int] | None:
    """Every mine of one layout, the same each time. None proves nothing. The knowledge is left with guesses.

    While the position is too tangled, this settles the cells whose estimates are clearest, until what is
    left can be counted. A contradiction takes guesses back, and more of them each time that it recurs.
    """
    rng, solver = Rng(0), Solver(knowledge, ROUND_STEPS)
    earlier: list[tuple[int, Odds]] = []
    current: Odds | None = odds
    failures = 0
    for _ in range(min(MOST_ROUNDS, 1 + SEARCH_CELLS // len(knowledge.state))):
        if current is None:
            failures += 1
            del earlier[max(1, len(earlier) - rng.below(failures)) :]
            moment, current = earlier.pop()
            knowledge.return_to(moment)
        elif (mines := _read_off(knowledge, current, rng)) is not None:
            return mines
        earlier.append((knowledge.moment(), current))
        solver.start_again()
        current = solver.count() if _guess(knowledge, current, BOLDEST + failures, rng) else None
    return None


def _read_off(knowledge: Knowledge, odds: Odds, rng: Rng) -> list[int] | None:
    if knowledge.has_total:
        return draw_mines(knowledge, odds, rng)
    diagrams = [frontier.diagram for frontier in odds.frontiers if frontier.diagram is not None]
    if len(diagrams) < len(odds.frontiers):
        return None
    settled = [cell for cell, state in enumerate(knowledge.state) if state == MINE]
    return settled + [mine for diagram in diagrams for mine in _any_path(diagram)]


def _any_path(diagram: Diagram) -> list[int]:
    """Every node can be reached from the start, so a walk back from the end meets no dead end."""
    node = diagram.node_count() - 1
    mines: list[int] = []
    for layer in reversed(range(len(diagram.boxes))):
        edges = range(diagram.first_edge[layer], diagram.first_edge[layer + 1])
        edge = next(edge for edge in edges if diagram.target[edge] == node)
        node = diagram.source[edge]
        mines += diagram.boxes[layer].cells[: diagram.mines[edge]]
    return mines


def _guess(knowledge: Knowledge, odds: Odds, one_in: int, rng: Rng) -> bool:
    """Settle some cells as their odds lean. False when one of them can be neither safe nor a mine."""
    risks = odds.by_cell(knowledge)
    cells = [cell for frontier in odds.frontiers for box in frontier.boxes for cell in box.cells]
    # The noise breaks ties, and makes a second try differ from the first.
    cells.sort(key=lambda cell: min(risks[cell], 1 - risks[cell]) + rng.fraction() / 20)
    for cell in cells[: len(cells) // one_in + 1]:
        if knowledge.state[cell] != UNKNOWN:
            continue
        moment = knowledge.moment()
        for state in (MINE, SAFE) if risks[cell] > 0.5 else (SAFE, MINE):
            knowledge.settle(cell, state)
            if knowledge.propagate():
                break
            knowledge.return_to(moment)
        else:
            return False
    return True
