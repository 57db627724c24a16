"""A position as equations in variables that are 0 or 1, and their solutions when there are few."""

from dataclasses import dataclass
from math import log

from demine.board.codes import COVERED, MAX_NUMBER, MINE
from demine.board.position import Position
from demine.solver.analysis import ANALYSIS_STEPS, checked_odds, solver_for
from demine.solver.census import count_layouts
from demine.solver.layouts import list_layouts
from demine.solver.odds import findings

MOST_LAYOUTS = 100


@dataclass(frozen=True)
class Equation:
    """These covered cells hold so many mines, beside the known ones."""

    clue: int | None
    """The cell of the number; None for the total."""
    cells: tuple[int, ...]
    mines: int


@dataclass(frozen=True)
class System:
    equations: tuple[Equation, ...]
    layouts: tuple[tuple[int, ...], ...] | None
    """The mines of each layout that fits, known ones included; None when they are many or uncounted."""


def system_of(position: Position) -> System:
    return System(equations_of(position), _few_layouts(position))


def equations_of(position: Position) -> tuple[Equation, ...]:
    """One that has no cells is left out, unless it is false."""
    codes, neighbors, total = position.codes, position.board.grid.neighbors, position.board.mines
    equations = []
    for clue, number in enumerate(codes):
        if number <= MAX_NUMBER:
            cells = tuple(n for n in neighbors[clue] if codes[n] >= COVERED)
            equations.append(Equation(clue, cells, number - sum(codes[n] == MINE for n in neighbors[clue])))
    covered = tuple(cell for cell, code in enumerate(codes) if code >= COVERED)
    if total is not None:
        equations.append(Equation(None, covered, total - codes.count(MINE)))
    return tuple(each for each in equations if each.cells or each.mines)


def system_json(system: System) -> dict[str, object]:
    equations = [{"clue": each.clue, "cells": each.cells, "mines": each.mines} for each in system.equations]
    return {"equations": equations, "layouts": system.layouts}


def _few_layouts(position: Position) -> tuple[tuple[int, ...], ...] | None:
    solver = solver_for(position, ANALYSIS_STEPS)
    knowledge, odds = solver.knowledge, checked_odds(position, solver)
    if not odds.exact or (knowledge.has_total and odds.log_layouts > log(MOST_LAYOUTS + 0.5)):
        return None
    _, certain, _ = findings(odds, knowledge, position.codes)
    odds.settle_certain(knowledge)
    odds = checked_odds(position, solver)
    if not knowledge.has_total:
        count = count_layouts(knowledge, odds, ANALYSIS_STEPS)
        if count is None or count > MOST_LAYOUTS:
            return None
    found, outside = [], odds.outside_cells(knowledge)
    for mines in [knowledge.mines_left] if knowledge.has_total else range(knowledge.unknown_count + 1):
        layouts = list_layouts(odds.frontiers, outside, mines)
        for place in range(layouts.count):
            cells = (cell for cell, mined in zip(layouts.cells, layouts.mined, strict=True) if mined[place])
            found.append(tuple(sorted(certain.union(cells))))
    return tuple(sorted(found))
