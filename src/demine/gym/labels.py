"""Each cell's exact chance of being a mine, given how the game was dealt."""

import numpy as np
from numpy.typing import NDArray

from demine.board.codes import MINE
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.solver.analysis import analyze

Chances = NDArray[np.float64]

# Too small to change a float's sum with 1.
NEGLIGIBLE = 1e-17


def mine_chances(position: Position, start: int | None) -> Chances:
    """0 for an open cell, and NaN where only an estimate is known. `start` is the first click, once made."""
    if start is None and position.first_click is not FirstClick.ANY:
        return np.zeros(len(position.board.grid))
    chances = _with_layouts_alike(position)
    if start is not None and position.first_click is FirstClick.RELOCATE:
        return _after_relocation(position, start, chances)
    return chances


def _with_layouts_alike(position: Position) -> Chances:
    analysis = analyze(position)
    chances = np.array([chance or 0.0 for chance in analysis.probabilities])
    if not analysis.exact:
        chances[(chances > 0) & (chances < 1)] = np.nan
    return chances


def _after_relocation(position: Position, start: int, alike: Chances) -> Chances:
    """A mine under the first click moves to the first free cell, so the layouts are not alike.

    One whose first n cells are mines is dealt in n more ways, as any of them may be the mine that moved.
    That adds, for each n, the layouts that have those mines, in proportion to their number.
    """
    codes, chances = bytearray(position._codes), alike
    weight, weights, weighted = 1.0, 1.0, alike.copy()
    for cell in range(len(codes)):
        if cell == start:
            continue
        weight *= chances[cell]
        if not weight > NEGLIGIBLE:
            break
        codes[cell] = MINE
        if chances[cell] < 1:
            chances = _with_layouts_alike(Position._from_codes(position.board, bytes(codes)))
        weights += weight
        weighted += weight * chances
    return np.where((alike == 0) | (alike == 1), alike, weighted / (np.nan if np.isnan(weight) else weights))
