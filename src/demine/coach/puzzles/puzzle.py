"""A position whose safe cells are all to be found, with the proof that rates it."""

from dataclasses import dataclass
from functools import lru_cache

from demine.board.codes import FLAG, MINE
from demine.board.position import Position
from demine.coach.exercises import Aim, Exercise
from demine.coach.puzzles.codes import code_of, position_in
from demine.coach.puzzles.rating import pattern_of, rating_of
from demine.errors import ImpossiblePositionError, InvalidCodeError
from demine.solver.analysis import analyze
from demine.solver.proofs.arguments import Deduction
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.prover import Prover
from demine.solver.proofs.words import step_of
from demine.solver.steps import Step


@dataclass(frozen=True)
class Puzzle:
    known: Position
    """With known mines where the player sees flags, which are all provably right."""
    safe: frozenset[int]
    proof: tuple[Deduction, ...]

    @property
    def position(self) -> Position:
        return _recoded(self.known, MINE, FLAG)

    @property
    def code(self) -> str:
        return code_of(self.position)

    @property
    def rating(self) -> int:
        return rating_of(self.proof)

    @property
    def pattern(self) -> str:
        return pattern_of(self.proof)

    @property
    def exercise(self) -> Exercise:
        return Exercise(self.known, None, Aim.SAFE, len(self.safe))

    def steps(self) -> list[Step]:
        return [step_of(self.known, deduction) for deduction in self.proof]


def puzzle_of(certain: Certainties) -> Puzzle | None:
    """None unless there are safe cells, and all can be explained."""
    safe = certain.analysis.safe
    if not certain.analysis.exact or not safe:
        return None
    prover, needed = Prover(certain), set[Deduction]()
    for deduction in prover.deductions():
        if deduction.argument.safe:
            needed.update(prover.leading_to(deduction), [deduction])
            if safe <= prover.made_by.keys():
                return Puzzle(certain.position, safe, tuple(each for each in prover.made if each in needed))
    return None


@lru_cache(maxsize=16)
def puzzle_named(code: str) -> Puzzle:
    """Anyone can write a code, so nothing in it is taken on trust."""
    position = position_in(code)
    try:
        is_sound = position.flags <= analyze(position).mines
    except ImpossiblePositionError:
        is_sound = False
    if not is_sound or not (puzzle := puzzle_of(Certainties(_recoded(position, FLAG, MINE)))):
        raise InvalidCodeError(
            "this link holds no puzzle: it needs a safe cell, and numbers and flags that fit"
        )
    return puzzle


def _recoded(position: Position, old: int, new: int) -> Position:
    return Position.from_codes(position.board, position.codes.replace(bytes([old]), bytes([new])))
