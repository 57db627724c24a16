"""What a review finds, as callers see it."""

from dataclasses import asdict, dataclass, field, fields
from enum import StrEnum

from demine.board.board import Board
from demine.board.position import Position
from demine.game.game import Status
from demine.game.record import MoveKind, Mover
from demine.players.best_guess import RatedGuess
from demine.reason import NO_REASON, Reason
from demine.solver.steps import Step, Technique, step_json


class Grade(StrEnum):
    START = "start"
    """The first click, about which nothing can be known."""
    SAFE = "safe"
    BEST_GUESS = "best-guess"
    WORSE_GUESS = "worse-guess"
    NEEDLESS_GUESS = "needless-guess"
    MINE = "mine"
    UNJUDGED = "unjudged"
    """The review's allowance of work had run out."""


RIGHT = Grade.SAFE, Grade.BEST_GUESS
MISTAKES = Grade.WORSE_GUESS, Grade.NEEDLESS_GUESS, Grade.MINE
GUESSES = Grade.BEST_GUESS, Grade.WORSE_GUESS, Grade.NEEDLESS_GUESS
GRADE_NAMES = {
    Grade.START: "First click",
    Grade.SAFE: "Proven safe",
    Grade.BEST_GUESS: "Best guess",
    Grade.WORSE_GUESS: "Worse guess",
    Grade.NEEDLESS_GUESS: "Needless guess",
    Grade.MINE: "Provable mine",
    Grade.UNJUDGED: "Not judged",
}
TECHNIQUE_NAMES = {
    Technique.GIVEN: "Given",
    Technique.ONE_NUMBER: "One number",
    Technique.TWO_NUMBERS: "Two numbers",
    Technique.SEVERAL_NUMBERS: "Several numbers",
    Technique.MINE_TOTAL: "Mine total",
}
USE_NAMES: dict[str, str] = {
    **{technique: name for technique, name in TECHNIQUE_NAMES.items() if technique is not Technique.GIVEN},
    "guessing": "Guessing",
    "flagging": "Flagging",
    "wasted": "Wasted clicks",
    "other": "Other",
}


class Outcome(StrEnum):
    WON = "won"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class GradedMove:
    """A click or chord that opened cells, judged by what was on show before it."""

    index: int
    """How many of the record's moves came before it."""
    ms: int
    think_ms: int
    """Since the last move that opened cells."""
    kind: MoveKind
    cell: int
    opened: tuple[int, ...]
    """The cells that it opened itself, without those that a zero then opened."""
    by: Mover
    grade: Grade = Grade.UNJUDGED
    text: str = ""
    technique: Technique | None = None
    """The hardest that its proof, or the missed proof, needs."""
    risk: float | None = None
    """Its chance of opening a mine. None in a no-guess game, which has no odds."""
    exact: bool = True
    """False where the risks are estimates."""
    better: int | None = None
    """The cell to open instead."""
    better_risk: float | None = None
    cost: float | None = None
    """The share that it gave up of the chance to win, if `searched` or with `guesses`, or to survive."""
    searched: bool = False
    guesses: tuple[RatedGuess, ...] = ()
    """The best few and itself, where a review with an effort judged it by their chances of winning."""
    hinted: bool = False
    """Whether it would have been faulted, but for being the move that a hint gives."""
    sealed: bool = False
    """Whether it is a guess that nothing opened elsewhere could ever have settled."""
    fatal: bool = False
    undone: bool = False
    wrong_flags: tuple[int, ...] = ()
    """The flags on safe cells that let a fatal chord through."""
    preface: str = ""
    """What is said of the proof's earlier steps, which are left out."""
    steps: tuple[Step, ...] = ()
    parts: Reason = field(default=NO_REASON, repr=False, compare=False)
    """The text again, with its references to cells."""
    preface_parts: Reason = field(default=NO_REASON, repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Summary:
    """The verdict, as a headline with what follows it and as a whole."""

    headline: str
    detail: Reason
    whole: Reason


@dataclass(frozen=True, slots=True)
class Luck:
    """Of the moves whose outcome was left to chance."""

    guesses: int
    survival: float | None
    """The chance of surviving them all. None in a no-guess game, as the next is."""
    expected_mines: float | None
    mines_hit: int
    exact: bool
    text: str


@dataclass(frozen=True, slots=True)
class TimeSpent:
    use: str
    """A key of USE_NAMES."""
    ms: int
    clicks: int


@dataclass(frozen=True, repr=False)
class Review:
    """A game's moves with their grades, and what they add up to."""

    board: Board
    status: Status
    outcome: Outcome
    verdict: str
    accuracy: float | None
    """From 0 to 1; None if the player made no move that could be judged."""
    luck: Luck
    time_spent: tuple[TimeSpent, ...]
    moves: tuple[GradedMove, ...]
    thinks: tuple[int, ...]
    """The places in `moves` of the player's longest thinks, longest first."""
    decisive: int | None
    """The place in `moves` of the fatal move, or else of the costliest mistake or the riskiest guess."""
    position: Position | None
    """What the player saw before the decisive move."""
    summary: Summary

    @property
    def counts(self) -> dict[Grade, int]:
        """How many of the player's own moves have each grade."""
        grades = [move.grade for move in self.moves if move.by is Mover.PLAYER]
        return {grade: grades.count(grade) for grade in Grade}

    def __repr__(self) -> str:
        return f"<Review {self.board}, {self.outcome}>"


def review_json(review: Review) -> dict[str, object]:
    """What `demine review --json` prints."""
    return {
        "board": str(review.board),
        "status": review.status,
        "outcome": review.outcome,
        "verdict": review.verdict,
        "accuracy": review.accuracy,
        "counts": review.counts,
        "luck": asdict(review.luck),
        "time_spent": [asdict(spent) for spent in review.time_spent],
        "thinks": list(review.thinks),
        "decisive": review.decisive,
        "position": None if review.position is None else str(review.position),
        "moves": [_move_json(move) for move in review.moves],
    }


def _move_json(move: GradedMove) -> dict[str, object]:
    names = [each.name for each in fields(move) if each.type is not Reason]
    return {name: getattr(move, name) for name in names} | {
        "guesses": [asdict(guess) for guess in move.guesses],
        "opened": list(move.opened),
        "wrong_flags": list(move.wrong_flags),
        "steps": [step_json(step) for step in move.steps],
    }
