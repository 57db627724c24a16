"""Whether a layout that was dealt elsewhere needs no guess, as its code or its replay may claim."""

from demine.board.layout import Layout
from demine.board.rng import Rng
from demine.dealing.dealer import ANY_TECHNIQUE, Dealer
from demine.dealing.difficulty import Difficulty
from demine.dealing.no_guess import DIFFICULTIES, REPAIR_STEPS_PER_CELL, STEPS_FOR_RARE
from demine.solver.budget import Budget


def difficulty_of(layout: Layout, start: int) -> Difficulty | None:
    """None unless logic clears it from `start`, within as many steps as any deal may take."""
    if start in layout.mines:
        return None
    budget = Budget(STEPS_FOR_RARE + REPAIR_STEPS_PER_CELL * len(layout.grid))
    dealer = Dealer(layout.grid.neighbors, len(layout.mines), [start], ANY_TECHNIQUE, Rng(0), budget)
    dealer.lay(list(layout.mines))
    return DIFFICULTIES[dealer.needed] if dealer.verify() else None
