"""The outcome of a count, and the Python values in which callers see it."""

from math import exp, lgamma
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from demine.board.codes import COVERED, MAX_NUMBER
from demine.solver.frontier import Frontier
from demine.solver.knowledge import MINE, SAFE, UNKNOWN, Knowledge

LOG_FACTORIALS: Final = vec[float]([lgamma(n + 1) for n in range(1024)])


def log_binomial(n: i64, k: i64) -> float:
    if n < len(LOG_FACTORIALS):
        return LOG_FACTORIALS[n] - LOG_FACTORIALS[k] - LOG_FACTORIALS[n - k]
    return lgamma(float(n + 1)) - lgamma(float(k + 1)) - lgamma(float(n - k + 1))


@mypyc_attr(acyclic=True)
class Odds:
    """The risk of every unknown cell. A risk of exactly 0 or 1 is proven, even where `exact` is false."""

    def __init__(self, frontiers: vec[Frontier], outside: i64) -> None:
        self.frontiers: Final = frontiers
        self.risks: Final = vec[vec[float]]([vec[float]() for _ in range(len(frontiers))])
        # The unknown cells that touch no clue.
        self.outside: Final = outside
        self.outside_risk = 0.5
        self.exact = True
        # Meaningful only for an exact count with a mine total.
        self.log_layouts = 0.0

    def by_cell(self, knowledge: Knowledge) -> vec[float]:
        risks = vec[float]([self.outside_risk] * len(knowledge.state))
        for cell in range(len(risks)):
            if knowledge.state[cell] != UNKNOWN:
                risks[cell] = 1.0 if knowledge.state[cell] == MINE else 0.0
        for place in range(len(self.frontiers)):
            boxes = self.frontiers[place].boxes
            for box in range(len(boxes)):
                for cell in boxes[box].cells:
                    risks[cell] = self.risks[place][box]
        return risks

    def share_of(self, earlier: "Odds") -> float:
        """The part of an earlier count's layouts that are still left in this one."""
        return exp(self.log_layouts - earlier.log_layouts) if self.exact else 0.0

    def lowest_risk(self) -> float:
        lowest = self.outside_risk if self.outside else 1.0
        for risks in self.risks:
            for risk in risks:
                lowest = min(lowest, risk)
        return lowest

    def outside_cells(self, knowledge: Knowledge) -> vec[i64]:
        is_outside = vec[bool]([state == UNKNOWN for state in knowledge.state])
        for frontier in self.frontiers:
            for box in frontier.boxes:
                for cell in box.cells:
                    is_outside[cell] = False
        return vec[i64]([cell for cell in range(len(is_outside)) if is_outside[cell]])

    def settle_certain(self, knowledge: Knowledge) -> None:
        if self.outside and (self.outside_risk == 0.0 or self.outside_risk == 1.0):
            risks = self.by_cell(knowledge)
            for cell in range(len(risks)):
                _settle_if_certain(knowledge, cell, risks[cell])
            return
        for place in range(len(self.frontiers)):
            settle_certain_boxes(knowledge, self.frontiers[place], self.risks[place])


def settle_certain_boxes(knowledge: Knowledge, frontier: Frontier, risks: vec[float]) -> None:
    for box in range(len(risks)):
        if risks[box] == 0.0 or risks[box] == 1.0:
            for cell in frontier.boxes[box].cells:
                _settle_if_certain(knowledge, cell, risks[box])


def _settle_if_certain(knowledge: Knowledge, cell: i64, risk: float) -> None:
    if (risk == 0.0 or risk == 1.0) and knowledge.state[cell] == UNKNOWN:
        knowledge.settle(cell, MINE if risk == 1.0 else SAFE)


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
