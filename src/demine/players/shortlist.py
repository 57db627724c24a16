"""The safest cells, for a search to start from or to stand in for one."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from demine.players.ranking import Ranking
from demine.players.safest import rough_chance_of_zero
from demine.solver.knowledge import Knowledge

TIE_BREAK: Final = 1e-4


def safest_cells(knowledge: Knowledge, risks: vec[float], cells: vec[i64], most: i64) -> list[int]:
    """Safest first. Of cells that are all but equally safe, the likeliest to be a zero comes first."""
    ranking = Ranking(most)
    for cell in cells:
        ranking.offer(cell, 1.0 - risks[cell] + TIE_BREAK * rough_chance_of_zero(knowledge, risks, cell))
    return [int(cell) for cell in ranking.cells]
