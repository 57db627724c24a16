"""A position with a task, and the verdict on each move that a learner tries in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Literal

from demine.board.checks import plural
from demine.board.codes import BLANK, COVERED, MAX_NUMBER, MINE
from demine.board.grid import checked_cell
from demine.board.layout import Layout
from demine.board.position import Position
from demine.errors import InvalidCellError
from demine.game.field import Field
from demine.reason import NO_REASON, Reason, Words
from demine.solver.analysis import ANALYSIS_STEPS, analyze, solver_for
from demine.solver.proofs import chain_to, proof_of, steps_of
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.phrases import cell_name
from demine.solver.proofs.words import step_of
from demine.solver.steps import Step, Technique
from demine.solver.witness import find_mines


class Aim(StrEnum):
    """Which proven moves count towards a task."""

    MINES = "mines"
    SAFE = "safe"
    BOTH = "both"


@dataclass(frozen=True)
class Exercise:
    position: Position
    layout: Layout | None
    """Gives the numbers of opened cells, which otherwise stay blank. Moves are judged without it."""
    aim: Aim
    wanted: int


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["right", "wrong", "unproven"]
    title: str
    parts: Reason = NO_REASON
    """What to read first, before any step."""
    steps: tuple[Step, ...] = ()
    """Why the cell is what it is, if it is certain."""
    example: tuple[int, ...] = ()
    """Otherwise, mines that fit the position and would make the move wrong."""

    @property
    def text(self) -> str:
        return self.parts.text


class Attempt:
    """An exercise being worked on. Only a proven move changes it, so its flags are known mines."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._field = Field(exercise.position.board.grid.neighbors, False)
        if exercise.layout is not None:
            self._field.lay(exercise.layout.codes)
        for cell, code in enumerate(exercise.position.codes):
            if code < COVERED:
                self._field.show(cell, code)
        self._counted = 0

    @property
    def position(self) -> Position:
        return Position.from_codes(self.exercise.position.board, self._field.codes(questions=False))

    @property
    def found(self) -> int:
        return min(self._counted, self.exercise.wanted)

    @property
    def task(self) -> str:
        position, cells = self.position, plural(self.exercise.wanted, "cell")
        task = {
            Aim.MINES: f"Flag {cells} that must hold a mine.",
            Aim.SAFE: f"Open {cells} that must be safe.",
            Aim.BOTH: f"Open or flag {cells} that you can prove.",
        }[self.exercise.aim]
        if (total := position.board.mines) is None:
            return task
        if self.exercise.layout is None:
            return f"{task}\nMines left: {total - len(position.known_mines)} of {total}."
        return f"This board has {plural(total, 'mine')} in all. {task}"

    def reason(self) -> tuple[Step, ...]:
        """The next step towards the task, if there is one."""
        position, aim = self.position, self.exercise.aim
        if aim is Aim.BOTH:
            return tuple(islice(deductions(steps_of(position)), 1))
        certain = Certainties(position)
        cells = certain.analysis.safe if aim is Aim.SAFE else certain.analysis.mines - position.known_mines
        chains = (chain_to(certain, cell) for cell in sorted(cells))
        proofs = (tuple(step_of(position, deduction) for deduction in chain) for chain in chains)
        return min(proofs, key=lambda steps: (len(steps), len(steps[0].clues)), default=())[:1]

    def play(self, cell: int, *, as_mine: bool, explain_right: bool = True) -> Verdict:
        """Flag a cell or open it. The reason for a right move can give other cells away."""
        position = self.position
        grid = position.board.grid
        cell = checked_cell(grid, cell)
        name = cell_name(grid, cell)
        if position.codes[cell] != COVERED:
            raise InvalidCellError(f"{name.text} is settled already")
        analysis = analyze(position)
        is_mine = cell in analysis.mines
        if not is_mine and cell not in analysis.safe:
            return self._guess(cell, as_mine)
        steps = proof_of(position, cell) if explain_right or is_mine != as_mine else ()
        lead = "To prove " + name + ", other cells must be settled first." if len(steps) > 1 else NO_REASON
        if is_mine != as_mine:
            title = "No, that cell is a mine" if is_mine else "No, that cell is safe"
            return Verdict("wrong", title, lead, steps)
        self.settle(cell, is_mine)
        return Verdict("right", "Right: a mine" if is_mine else "Right: safe", lead, steps)

    def settle(self, cell: int, is_mine: bool) -> None:
        """Make the right move on a cell, unjudged."""
        before = self._field.moment()
        if is_mine:
            self._field.show(cell, MINE)
        elif self.exercise.layout is None:
            self._field.show(cell, BLANK)
        else:
            self._field.open(cell)
        if self.exercise.aim is not (Aim.SAFE if is_mine else Aim.MINES):
            self._counted += self._field.moment() - before

    def _guess(self, cell: int, as_mine: bool) -> Verdict:
        position = self.position
        name = cell_name(position.board.grid, cell)
        example = _example(position, cell, BLANK if as_mine else MINE)
        if position.board.mines is None and not _touches_number(position, cell):
            why: Words = "nothing on the board proves it. No number touches it."
        elif example is None:
            why = "the solver found no proof of that."
        else:
            mines = "The mines shown here" if example else "The flags alone"
            why = (
                f"nothing on the board proves it. {mines} would fit every number too, "
                f"with {'no' if as_mine else 'a'} mine at " + name + "."
            )
        if (layout := self.exercise.layout) is None:
            title, truth = "That is a guess", f"may be {'a mine' if as_mine else 'safe'}"
        else:
            title = "A lucky guess" if (cell in layout.mines) == as_mine else "An unlucky guess"
            truth = f"happens to be {'a mine' if cell in layout.mines else 'safe'}"
        return Verdict("unproven", title, name + f" {truth}, but " + why, example=example or ())


def deductions(steps: Iterable[Step]) -> Iterator[Step]:
    """Without the step that only lists the known mines."""
    return (step for step in steps if step.technique is not Technique.GIVEN)


def by_one_number(position: Position) -> tuple[set[int], set[int]]:
    """The mines and the safe cells that a number shows at a glance."""
    codes, neighbors = position.codes, position.board.grid.neighbors
    mines: set[int] = set()
    safe: set[int] = set()
    for cell, code in enumerate(codes):
        if 0 < code <= MAX_NUMBER:
            around = neighbors[cell]
            covered = [other for other in around if codes[other] == COVERED]
            need = code - sum(codes[other] == MINE for other in around)
            if need in (0, len(covered)):
                (mines if need else safe).update(covered)
    return mines, safe


def _touches_number(position: Position, cell: int) -> bool:
    return any(position.codes[other] <= MAX_NUMBER for other in position.board.grid.neighbors[cell])


def _example(position: Position, cell: int, code: int) -> tuple[int, ...] | None:
    """New mines that fit once an uncertain cell is settled, or None if the position is too tangled to say.

    With a total they are drawn evenly from all that fit. Without one, only the numbers ask for any.
    """
    codes = bytearray(position.codes)
    codes[cell] = code
    solver = solver_for(Position.from_codes(position.board, bytes(codes)), ANALYSIS_STEPS)
    odds = solver.count()
    mines = None if odds is None else find_mines(solver.knowledge, odds)
    return None if mines is None else tuple(sorted(set(mines) - position.known_mines))
