"""Odds turned into the Python values that callers see."""

from mypy_extensions import i64

from demine.board.codes import COVERED, MAX_NUMBER
from demine.solver.knowledge import Knowledge
from demine.solver.odds import Odds


def findings(
    odds: Odds, knowledge: Knowledge, codes: bytes
) -> tuple[frozenset[int], frozenset[int], tuple[float | None, ...]]:
    """The covered cells that are safe, those that are mines, and every cell's probability."""
    risks = odds.by_cell(knowledge)
    safe: list[int] = []
    mines: list[int] = []
    probabilities: list[object] = [None] * len(codes)
    # Most cells repeat the risk before them, and can share its object.
    last_risk = -1.0
    last: object = None
    for cell in range(len(risks)):
        code: i64 = codes[cell]
        if code <= MAX_NUMBER or (code < COVERED and risks[cell] == 0.0):
            continue
        if risks[cell] != last_risk:
            last_risk = risks[cell]
            last = last_risk
        probabilities[cell] = last
        if last_risk == 0.0:
            safe.append(cell)
        elif last_risk == 1.0:
            mines.append(cell)
    return frozenset(safe), frozenset(mines), tuple(probabilities)  # type: ignore[arg-type]
