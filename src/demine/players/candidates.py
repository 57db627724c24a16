"""Which guesses are worth looking ahead from."""

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.players.outlook import is_plainly_dead
from demine.players.ranking import Ranking, rounded
from demine.solver.knowledge import UNKNOWN, Knowledge
from demine.solver.odds import Odds


def frontier_candidates(knowledge: Knowledge, odds: Odds) -> vec[i64]:
    cells = vec[i64]()
    for frontier in odds.frontiers:
        for box in frontier.boxes:
            for cell in box.cells:
                if knowledge.state[cell] == UNKNOWN and not is_plainly_dead(knowledge, cell):
                    cells = append(cells, cell)
    return cells


def outside_candidates(knowledge: Knowledge, odds: Odds, risks: vec[float], most_near: i64) -> vec[i64]:
    """Outside cells all carry one risk, but those with few outside neighbours tell the most.

    Of the cells that touch no frontier, one stands for all.
    """
    cells = odds.outside_cells(knowledge)
    is_outside = vec[bool]([False] * len(risks))
    for cell in cells:
        is_outside[cell] = True
    near, far = Ranking(most_near), Ranking(1)
    for cell in cells:
        if knowledge.state[cell] != UNKNOWN or not knowledge.unknown_around[cell]:
            continue
        outside_clear = frontier_clear = 1.0
        for step in knowledge.steps[cell]:
            if is_outside[cell + step]:
                outside_clear *= 1.0 - odds.outside_risk
            elif knowledge.state[cell + step] == UNKNOWN:
                frontier_clear *= 1.0 - risks[cell + step]
        if rounded(frontier_clear) == rounded(1.0):
            far.offer(cell, outside_clear)
        else:
            near.offer(cell, outside_clear * (2.0 + frontier_clear))
    return vec[i64]([cell for ranking in (far, near) for cell in ranking.cells])
