"""Putting trouble into a layout that chance would leave too easy, such as a sparse one."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.dealing.dealer import Dealer
from demine.dealing.reasoner import MINE_TOTAL

KNOT_CELLS: Final = 32
KNOT_MINES: Final = 10
MINES_PER_KNOT: Final = 100


def plant(dealer: Dealer) -> None:
    """Move some mines of a shuffled layout to where they may call for the technique wanted."""
    if not dealer.total:
        return
    planted = vec[i64]()
    spared = dealer.start
    if dealer.wanted == MINE_TOTAL:
        # Only the total can tell that a cell is safe when all its neighbours are mines.
        spared = _loneliest_cell(dealer)
        planted = vec[i64]([spared + step for step in dealer.neighbors.steps[spared]])
    else:
        for _ in range(1 + dealer.total // MINES_PER_KNOT):
            for cell in _nearest(dealer, dealer.deck[dealer.rng.below(len(dealer.deck))]):
                if dealer.rng.below(KNOT_CELLS) < KNOT_MINES:
                    planted = append(planted, cell)
    dealer.lay([])
    left = _add_mines(dealer, dealer.deck, _add_mines(dealer, planted, dealer.total, spared), spared)
    if left:
        dealer.mined[spared] = 1


def _add_mines(dealer: Dealer, cells: vec[i64], left: i64, spared: i64) -> i64:
    """Mine the first `left` of the cells that can take one, and return how many are still left."""
    for cell in cells:
        if left and not dealer.mined[cell] and cell != spared and cell not in dealer.clear:
            dealer.mined[cell] = 1
            left -= 1
    return left


def _loneliest_cell(dealer: Dealer) -> i64:
    """One with the fewest neighbours. The deck is shuffled only in part, so the search starts anywhere."""
    steps, deck = dealer.neighbors.steps, dealer.deck
    offset = dealer.rng.below(len(deck))
    best = deck[offset]
    for place in range(len(deck)):
        cell = deck[(place + offset) % len(deck)]
        if len(steps[cell]) < len(steps[best]):
            best = cell
    return best


def _nearest(dealer: Dealer, centre: i64) -> vec[i64]:
    cells = vec[i64]([centre])
    place: i64 = 0
    while place < len(cells) < KNOT_CELLS:
        for step in dealer.neighbors.steps[cells[place]]:
            if cells[place] + step not in cells:
                cells = append(cells, cells[place] + step)
        place += 1
    dealer.budget.spend(len(cells))
    return cells
