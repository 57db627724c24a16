"""Whether a guess was forced: nothing was provably safe, or waiting could never have settled it."""

from librt.vecs import vec
from mypy_extensions import i64

from demine.board.codes import COVERED
from demine.board.position import Position
from demine.solver.frontier import Frontier
from demine.solver.knowledge import MINE, SAFE, UNKNOWN, Knowledge
from demine.solver.layouts import list_layouts
from demine.solver.odds import Odds
from demine.solver.solver import Solver
from demine.solver.walls import walls_of

MOST_SEALED_FILLINGS = 5_000


def is_forced(position: Position, solver: Solver, odds: Odds, cell: int) -> bool:
    """For a cell that may be safe and may be a mine. The solver is left knowing whatever is certain."""
    knowledge = solver.knowledge
    risks = odds.by_cell(knowledge)
    if not any(risk == 0.0 and code >= COVERED for risk, code in zip(risks, position.codes, strict=True)):
        return True
    odds.settle_certain(knowledge)
    settled = solver.count()
    assert settled is not None
    return is_in_sealed_region(knowledge, settled, cell) or is_sealed_fifty_fifty(solver, settled, cell)


def is_in_sealed_region(knowledge: Knowledge, odds: Odds, cell: int) -> bool:
    """Its frontier holds a fixed number of mines, and every cell beside it will show the same anyway."""
    frontier = next((each for each in odds.frontiers if any(cell in box.cells for box in each.boxes)), None)
    if frontier is None or len(frontier.tally.ways) != 1 or frontier.tally.ways[0] > MOST_SEALED_FILLINGS:
        return False
    fillings = list_layouts(vec[Frontier]([frontier]), vec[i64](), frontier.tally.fewest)
    seen_from: dict[int, list[bytes]] = {}
    for inside, mined in zip(fillings.cells, fillings.mined, strict=True):
        for step in knowledge.steps[inside]:
            seen_from.setdefault(inside + step, []).append(bytes(mined))
    return all(
        len(set(map(sum, zip(*columns, strict=True)))) == 1
        for other, columns in seen_from.items()
        if other not in fillings.cells and knowledge.state[other] != MINE and not knowledge.is_clue(other)
    )


def is_sealed_fifty_fifty(solver: Solver, odds: Odds, cell: int) -> bool:
    """The cells that stand or fall with it can trade places without any number, or the total, changing."""
    knowledge = solver.knowledge
    if_mined, if_safe = _risks_if(solver, odds, cell, MINE), _risks_if(solver, odds, cell, SAFE)
    unknown = [other for other, state in enumerate(knowledge.state) if state == UNKNOWN]
    first = vec[i64]([other for other in unknown if if_mined[other] == 1.0 and if_safe[other] == 0.0])
    second = vec[i64]([other for other in unknown if if_mined[other] == 0.0 and if_safe[other] == 1.0])
    return 0 < len(first) == len(second) and all(
        knowledge.state[wall] == MINE for wall in walls_of(knowledge.steps, first, second)
    )


def _risks_if(solver: Solver, odds: Odds, cell: int, state: int) -> vec[float]:
    knowledge = solver.knowledge
    moment = knowledge.moment()
    knowledge.settle(cell, state)
    supposed = solver.recount(odds, moment)
    # Only an estimate can have left open a cell that is in truth certain.
    risks = vec[float]([0.5] * len(knowledge.state)) if supposed is None else supposed.by_cell(knowledge)
    knowledge.return_to(moment)
    return risks
