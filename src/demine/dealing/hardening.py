"""Making a layout harder than chance and repair leave it."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from demine.dealing.dealer import Dealer
from demine.dealing.reasoner import MINE_TOTAL, Reasoner
from demine.solver.knowledge import SAFE

ENDING_CELLS: Final = 32
LARGEST_KNOT: Final = 120
KNOT_CELLS_PER_MINE: Final = 3


def harden_ending(dealer: Dealer, steps: i64) -> bool:
    """Shuffle the cells that the judge settled last until the layout is as hard as wanted.

    A hard spot early on is seldom required, since play gets round it. And a try costs only these few cells.
    """
    judge, stop_at = dealer.judge, max(0, dealer.budget.left - steps)
    ending = _take_back_ending(judge)
    moment = judge.knowledge.moment()
    found = False
    while len(ending) and not found and dealer.budget.left > stop_at:
        judge.return_to(moment)
        for place in range(1, len(ending)):
            cell, other = ending[place], ending[dealer.rng.below(place + 1)]
            if dealer.mined[cell] != dealer.mined[other]:
                judge.flip(cell)
                judge.flip(other)
        for cell in ending:
            judge.look_again(cell)
        dealer.budget.spend(len(ending))
        found = judge.finish(dealer.wanted) == dealer.wanted
    # The judge's numbers were changed under it, so it cannot take its moves back.
    dealer.replace_judge()
    return found and dealer.verify()


def _take_back_ending(judge: Reasoner) -> vec[i64]:
    knowledge = judge.knowledge
    ending = vec[i64]()
    moment = knowledge.moment()
    # The start, its number and its neighbours come first, and must stay.
    earliest = 2 + len(knowledge.steps[knowledge.trail[0]])
    while moment > earliest and len(ending) < ENDING_CELLS:
        moment -= 1
        if knowledge.trail[moment] >= 0:
            ending = append(ending, knowledge.trail[moment])
    knowledge.return_to(moment)
    for place in range(moment):
        cell = knowledge.trail[place]
        if cell >= 0 and knowledge.state[cell] == SAFE and not knowledge.is_clue(cell):
            knowledge.show(cell, judge.number(cell))
    return ending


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
        size = KNOT_CELLS_PER_MINE * (1 + dealer.rng.below(min(dealer.total, LARGEST_KNOT)))
        for cell in _nearest(dealer, dealer.deck[dealer.rng.below(len(dealer.deck))], size):
            if not dealer.rng.below(KNOT_CELLS_PER_MINE):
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


def _nearest(dealer: Dealer, centre: i64, count: i64) -> vec[i64]:
    cells = vec[i64]([centre])
    is_found = vec[bool]([False] * len(dealer.mined))
    is_found[centre] = True
    place: i64 = 0
    while place < len(cells) < count:
        for step in dealer.neighbors.steps[cells[place]]:
            if not is_found[cells[place] + step]:
                is_found[cells[place] + step] = True
                cells = append(cells, cells[place] + step)
        place += 1
    return cells
