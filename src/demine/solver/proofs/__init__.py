"""`explain`: why each certain cell is certain, in steps that a person can check."""

from collections.abc import Iterator
from typing import SupportsIndex

from demine.board.grid import checked_cell
from demine.board.position import Position
from demine.solver.proofs.arguments import Deduction
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.ledger import clues_around
from demine.solver.proofs.prover import Prover
from demine.solver.proofs.shortest import shortened
from demine.solver.proofs.words import given_step, step_of
from demine.solver.steps import Step

# A proof is looked for among this many numbers first: more than a standard level has in play.
NEARBY_CLUES = 400


def explain(position: Position) -> tuple[Step, ...]:
    """The steps that settle the safe cells and mines of `analyze(position)`, easiest first.

    Flags are ignored. Raises ImpossiblePositionError when no layout fits.
    """
    return tuple(steps_of(position))


def steps_of(position: Position) -> Iterator[Step]:
    """The steps of `explain`, each found when it is asked for."""
    certain = Certainties(position)
    if len(certain.analysis.safe) + len(certain.analysis.mines) > len(certain.cells):
        yield given_step(position)
    for deduction in Prover(certain).deductions():
        yield step_of(position, deduction)


def proof_of(position: Position, cell: SupportsIndex) -> tuple[Step, ...]:
    """Just the steps that one covered cell depends on, ending with its own. Empty if it is not certain."""
    certain, cell = Certainties(position), checked_cell(position.board.grid, cell)
    chain = shortened(certain, cell, chain_to(certain, cell))
    return tuple(step_of(position, deduction) for deduction in chain)


def chain_to(certain: Certainties, cell: int) -> list[Deduction]:
    if cell in certain.cells:
        for prover in [Prover(certain)] if cell in certain.by_total else provers_around(certain, [cell]):
            for deduction in prover.deductions():
                if cell in prover.made_by:
                    return [*prover.leading_to(deduction), deduction]
    return []


def provers_around(certain: Certainties, cells: list[int]) -> Iterator[Prover]:
    """Provers that see more and more of the numbers linked to these cells, but not the total."""
    most = NEARBY_CLUES
    while True:
        clues = clues_around(certain.position, cells, most)
        yield Prover(certain, clues)
        if len(clues) < most:
            return
        most *= 4
