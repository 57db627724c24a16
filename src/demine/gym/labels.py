"""Each cell's exact chance of being a mine, given how the game was dealt."""

import numpy as np
from numpy.typing import NDArray

from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.solver.prior import Prior, analyze_given


def mine_chances(position: Position, start: int | None, *, no_guess: bool = False) -> NDArray[np.float64]:
    """0 for an open cell, and NaN where only an estimate is known. `start` is the first click, once made."""
    if start is None and position.first_click is not FirstClick.ANY:
        return np.zeros(len(position.board.grid))
    analysis = analyze_given(position, Prior(start if position.first_click is FirstClick.RELOCATE else None))
    chances = np.array([chance or 0.0 for chance in analysis.probabilities])
    # No-guess layouts are not all those that fit, and cannot be counted.
    if no_guess or not analysis.exact:
        chances[(chances > 0) & (chances < 1)] = np.nan
    return chances
