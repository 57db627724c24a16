"""Moving the mines under a player's guess, for the merciful and strict games.

A layout starts out uniform among those that fit what the player has seen. Keeping it where it already
suits the guess, and otherwise drawing among all that do, leaves it uniform.
"""

from demine.board.codes import COVERED
from demine.board.layout import Layout
from demine.board.position import Position
from demine.board.rng import Rng
from demine.solver.analysis import ANALYSIS_STEPS, checked_odds, solver_for
from demine.solver.forced import is_forced
from demine.solver.knowledge import MINE, SAFE, UNKNOWN, Knowledge
from demine.solver.sampling import draw_mines
from demine.solver.solver import Solver

# Where the whole board is too tangled to count, only this many cells around the guess are dealt again.
NEARBY_CELLS = 60


def redraw(position: Position, layout: Layout, cell: int, *, strict: bool, rng: Rng) -> Layout:
    """The layout on which to open a cell: a forced guess is safe, and with `strict` a needless one is not.

    Returns `layout` itself when nothing has to move.
    """
    is_mine = cell in layout.mines
    if position.codes[cell] < COVERED or not (is_mine or strict):
        return layout
    solver = solver_for(position, ANALYSIS_STEPS)
    knowledge = solver.knowledge
    if knowledge.propagate() and knowledge.state[cell] != UNKNOWN:
        return layout
    odds = checked_odds(position, solver)
    if odds.by_cell(knowledge)[cell] in (0.0, 1.0) or is_forced(position, solver, odds, cell) != is_mine:
        return layout
    knowledge.settle(cell, SAFE if is_mine else MINE)
    mines = _draw(solver, rng)
    if mines is None and knowledge.propagate():
        _keep_distant_cells(knowledge, layout, cell)
        mines = _draw(solver, rng)
    return layout if mines is None else Layout(layout.grid, mines)


def _draw(solver: Solver, rng: Rng) -> list[int] | None:
    odds = solver.count()
    return None if odds is None else draw_mines(solver.knowledge, odds, rng)


def _keep_distant_cells(knowledge: Knowledge, layout: Layout, centre: int) -> None:
    queue, seen, nearby = [centre], {centre}, set[int]()
    for cell in queue:
        if len(nearby) == NEARBY_CELLS:
            break
        if knowledge.state[cell] == UNKNOWN:
            nearby.add(cell)
        fresh = [other for other in layout.grid.neighbors[cell] if other not in seen]
        seen.update(fresh)
        queue += fresh
    for cell, state in enumerate(knowledge.state):
        if state == UNKNOWN and cell not in nearby:
            knowledge.settle(cell, MINE if cell in layout.mines else SAFE)
