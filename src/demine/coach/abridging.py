"""Cutting a chain of deductions down to what a player needs to be told."""

from demine.board.checks import plural
from demine.board.codes import FLAG, MINE
from demine.board.position import Position
from demine.reason import Reason, Words, sentences
from demine.solver.proofs.arguments import TOTAL, Deduction
from demine.solver.proofs.phrases import Phrases
from demine.solver.proofs.words import step_of
from demine.solver.steps import Step

MOST_STEPS_TOLD = 20
# The total builds on every mine of the board, and those are not the point.
MOST_STEPS_TOLD_WITH_TOTAL = 4
MOST_CELLS_NAMED = 8


def abridged(position: Position, chain: list[Deduction]) -> tuple[Reason, tuple[Step, ...]]:
    """A summary of the steps that are left out, and the others.

    A step that only finds flagged mines is left out. It was still made, so no flag is taken on trust.
    """
    codes, say, last = position.codes, Phrases(position), chain[-1]
    flagged: list[int] = []
    news: list[Deduction] = []
    for each in chain[:-1]:
        if not each.argument.safe and all(codes[cell] == FLAG for cell in each.argument.mines):
            flagged += each.argument.mines
        else:
            news.append(each)
    most = MOST_STEPS_TOLD_WITH_TOTAL if last.uses_total() else MOST_STEPS_TOLD
    cut = 0 if len(news) < most else len(news) if last.uses_total() else len(news) - most + 1
    said: list[Words] = []
    if len(flagged) > MOST_CELLS_NAMED:
        said.append(f"this builds on {len(flagged):,} of your flags, which the numbers prove right")
    elif flagged:
        said.append(
            f"the numbers prove your flag{'s' if flagged[1:] else ''} at " + say.cells(flagged) + " right"
        )
    mines = [cell for each in news[:cut] for cell in each.argument.mines]
    safe = [cell for each in news[:cut] for cell in each.argument.safe]
    for cells, noun in (mines, "mine"), (safe, "safe cell"):
        if cells:
            places = say.cells(cells, most=MOST_CELLS_NAMED)
            said.append(f"first work out {plural(len(cells), noun)}, at " + places)
    if granted := _granted(position, chain):
        said.append(f"the numbers alone locate {plural(granted, 'mine')}")
    return sentences(said), tuple(step_of(position, each) for each in (*news[cut:], last))


def _granted(position: Position, chain: list[Deduction]) -> int:
    """How many mines the total counts as found although the chain does not argue for them."""
    found = 0
    for each in chain:
        for need in each.needs:
            if need.clue == TOTAL:
                return (position.board.mines or 0) - need.mines - found - position.codes.count(MINE)
        found += len(each.argument.mines)
    return 0
