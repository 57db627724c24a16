"""Hints in stages: where to look, and then why."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from msgspec import convert

from demine.board.codes import BLANK, COVERED, MINE
from demine.board.position import Position
from demine.coach.hints import WHAT_IT_TAKES
from demine.reason import CellName, GroupName, Part, Reason
from demine.relatives.tentaizu.puzzle import Puzzle
from demine.relatives.tentaizu.words import starry
from demine.solver.proofs.arguments import Deduction
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.phrases import Phrases, cell_name
from demine.solver.proofs.prover import Prover
from demine.solver.proofs.words import step_of
from demine.solver.steps import Group

MOST_STEPS_TOLD = 4


class Mark(StrEnum):
    STAR = "star"
    EMPTY = "empty"


@dataclass(frozen=True)
class Stage:
    """Some words, and the cells that they are about."""

    text: str
    region: tuple[int, ...] = ()
    clues: tuple[int, ...] = ()
    groups: tuple[Group, ...] = ()
    stars: tuple[int, ...] = ()
    empty: tuple[int, ...] = ()
    wrong: tuple[int, ...] = ()
    parts: tuple[str | dict[str, object], ...] = field(default=(), compare=False)
    """The text's `Reason` as plain data, since a game is saved with its hint. Version 1.0.0 saved none."""

    @classmethod
    def of(cls, reason: Reason, **about: Any) -> "Stage":  # noqa: ANN401 - the other fields
        parts = tuple(part if isinstance(part, str) else asdict(part) for part in reason)
        return cls(reason.text, parts=parts, **about)

    @property
    def reason(self) -> Reason:
        return Reason(map(_part, self.parts or (self.text,)))


def _part(saved: str | dict[str, object]) -> Part:
    if isinstance(saved, str):
        return saved
    return convert(saved, CellName) if "cell" in saved else convert(saved, GroupName)


def hint_for(puzzle: Puzzle, marks: Mapping[int, Mark]) -> list[Stage]:
    """For a puzzle that is not solved yet. It builds on the marks that are right, and on no other."""
    position = puzzle.position
    codes, wrong = bytearray(position.codes), []
    for cell, mark in sorted(marks.items()):
        if (mark is Mark.STAR) == (cell in puzzle.stars):
            codes[cell] = MINE if mark is Mark.STAR else BLANK
        else:
            wrong.append(cell)
    position = Position.from_codes(position.board, bytes(codes))
    prover = Prover(Certainties(position))
    return _correction(position, prover, wrong, marks) if wrong else _next_step(position, prover)


def _next_step(position: Position, prover: Prover) -> list[Stage]:
    singles = list(filter(None, map(prover.single_at, prover.ledger.needs)))
    deduction = (
        max(singles, key=lambda each: len(each.needs[0].cells)) if singles else next(prover.deductions())
    )
    step, grid, codes = step_of(position, deduction), position.board.grid, position.codes
    takes = starry(WHAT_IT_TAKES[step.technique])
    if step.uses_mine_count:
        return [Stage.of(Reason.of(f"Look at the whole sky. {takes}")), _reason(position, deduction)]
    region = {cell for clue in step.clues for cell in grid.neighbors[clue] if codes[cell] == COVERED}
    where = "Look around " + Phrases(position).number(step.clues[0]) + f". {takes}"
    return [Stage.of(where, region=tuple(sorted(region.union(step.clues)))), _reason(position, deduction)]


def _correction(
    position: Position, prover: Prover, wrong: list[int], marks: Mapping[int, Mark]
) -> list[Stage]:
    """About the wrong mark that the prover comes to first."""
    last = next(each for each in prover.deductions() if not prover.made_by.keys().isdisjoint(wrong))
    cell = next(cell for cell in wrong if cell in prover.made_by)
    chain, name = [*prover.leading_to(last), last], cell_name(position.board.grid, cell)
    news = "One of your marks is" if len(wrong) == 1 else f"{len(wrong)} of your marks are"
    text = f"{news} wrong. There is {'no' if marks[cell] is Mark.STAR else 'a'} star at " + name + "."
    if len(chain) > MOST_STEPS_TOLD:
        text += (
            f" The reason is {len(chain)} steps away, so take the mark off and go on from what is certain."
        )
        chain = []
    return [
        Stage.of(text, wrong=(cell,)),
        *(_reason(position, each, (cell,), chain[:place]) for place, each in enumerate(chain)),
    ]


def _reason(
    position: Position, deduction: Deduction, wrong: tuple[int, ...] = (), earlier: Collection[Deduction] = ()
) -> Stage:
    step = step_of(position, deduction)
    stars = sorted(cell for each in (*earlier, deduction) for cell in each.argument.mines)
    empty = sorted(cell for each in (*earlier, deduction) for cell in each.argument.safe)
    stage = Stage.of(step.parts.reworded(starry), clues=step.clues, groups=step.groups)
    return replace(stage, stars=tuple(stars), empty=tuple(empty), wrong=wrong)
