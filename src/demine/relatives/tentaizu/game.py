"""A puzzle in progress: its marks, its hints and its end."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, Self

from demine.board.checks import plural
from demine.board.codes import COVERED, MAX_NUMBER
from demine.board.grid import checked_cell, checked_cells
from demine.board.position import Position
from demine.dealing.difficulty import Difficulty
from demine.errors import RefusedMoveError
from demine.relatives.relative import Outcome, Relative, Score
from demine.relatives.tentaizu.boards import board_named, name_of
from demine.relatives.tentaizu.dealing import deal
from demine.relatives.tentaizu.hints import Mark, Stage, hint_for
from demine.relatives.tentaizu.options import Options
from demine.relatives.tentaizu.puzzle import Puzzle
from demine.relatives.tentaizu.view import PrintablePuzzle, StarChartView, StarHint, StarPuzzle

MOST_UNDONE = 500
CONSTELLATIONS = (
    *("Heron", "Lantern", "Otter", "Kite", "Anchor", "Moth", "Teapot", "Fox", "Bridge", "Thistle", "Oar"),
    *("Snail", "Bell", "Wren", "Ladder", "Acorn", "Carp", "Spindle", "Hedgehog", "Key", "Fern", "Kettle"),
)


@dataclass(frozen=True)
class Touch:
    """`cycle` goes from no mark to empty to star, or finishes a number. `star` toggles a star."""

    kind: Literal["cycle", "star"]
    cell: int


@dataclass(frozen=True)
class Sweep:
    """Marks the unmarked cells empty or, if it begins on an empty mark, takes such marks off."""

    kind: Literal["sweep"]
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Command:
    """`hint` gives the next stage or, after the last, does what the hint says."""

    kind: Literal["undo", "clear", "hint", "dismiss", "solve"]


Move = Touch | Sweep | Command
Change = dict[int, Mark | None]


def printable(board: str, difficulty: str) -> PrintablePuzzle:
    """A fresh puzzle for a sheet, with a seed that is short enough to type."""
    seed = secrets.randbelow(10**9)
    puzzle = deal(board_named(board), Difficulty(difficulty), seed)
    return {**_described(puzzle, puzzle.position), "stars": list(puzzle.stars), "seed": str(seed)}


def _described(puzzle: Puzzle, position: Position) -> StarPuzzle:
    return {
        "grid": str(position.board.grid),
        "numbers": list(position.numbers),
        "total": position.board.mines,
        "difficulty": puzzle.difficulty,
    }


@dataclass
class StarChart(Relative[Options, Move]):
    options: Options
    puzzle: Puzzle
    marks: dict[int, Mark] = field(default_factory=dict)
    undoings: list[Change] = field(default_factory=list)
    """For each change, the marks that it replaced."""
    hint: list[Stage] = field(default_factory=list)
    """The stage that is shown, and those to come."""
    hints_taken: int = 0
    is_given_up: bool = False
    solved_ms: int | None = None

    QUESTIONS: ClassVar[Mapping[str, Callable[..., object]]] = {"printable": printable}

    @classmethod
    def start(cls, options: Options, seed: int) -> Self:
        return cls(options, options.puzzle(seed))

    @cached_property
    def _position(self) -> Position:
        return self.puzzle.position

    def play(self, move: Move, ms: int) -> None:
        if isinstance(move, Touch):
            self._change(self._touched(move))
        elif isinstance(move, Sweep):
            self._change(self._swept(move))
        elif move.kind == "hint":
            self._go_on_with_hint()
        elif move.kind == "undo":
            if not self.undoings:
                raise RefusedMoveError("there is nothing to undo")
            self._put(self.undoings.pop())
        elif move.kind == "clear":
            self._change(dict.fromkeys(self.marks))
        else:
            self.hint, self.is_given_up = [], move.kind == "solve"
        if self._marked(Mark.STAR) == list(self.puzzle.stars):
            self.solved_ms = ms

    def is_slow(self, move: Move) -> bool:
        return move.kind == "hint" and not self.hint

    def view(self) -> StarChartView:
        return {
            **_described(self.puzzle, self._position),
            "board": None if self.options.form == "typed" else name_of(self._position.board),
            "stars": self._marked(Mark.STAR),
            "empty": self._marked(Mark.EMPTY),
            "can_undo": bool(self.undoings),
            "hint": self._shown_hint(),
            "solution": list(self.puzzle.stars) if self.outcome else None,
        }

    @property
    def outcome(self) -> Outcome | None:
        name = f"the {CONSTELLATIONS[sum(self.puzzle.stars) % len(CONSTELLATIONS)]}"
        if self.is_given_up:
            return Outcome(False, "Here is the solution", f"The constellation is {name}")
        if self.solved_ms is None:
            return None
        stars = plural(len(self.puzzle.stars), "star")
        hints = f", with {plural(self.hints_taken, 'hint')}" if self.hints_taken else ""
        return Outcome(True, f"You have charted {name}", f"{stars} in {_seconds(self.solved_ms)}{hints}")

    @property
    def score(self) -> Score | None:
        if self.solved_ms is None:
            return None
        board = self._position.board
        size = f"{board.grid}, {plural(board.mines, 'star')}" if board.mines else f"Checkerboard {board.grid}"
        return Score(f"{size}, {self.puzzle.difficulty}", (self.solved_ms, 0), _seconds(self.solved_ms))

    @property
    def is_assisted(self) -> bool:
        return self.hints_taken > 0 or self.is_given_up or self.options.form == "typed"

    @property
    def is_being_studied(self) -> bool:
        return not (self.undoings or self.marks or self.hints_taken or self.is_given_up)

    def _marked(self, mark: Mark) -> list[int]:
        """With what a typed puzzle gives."""
        given = self._position.known_mines if mark is Mark.STAR else self._position.blank
        return sorted(given.union(cell for cell in self.marks if self.marks[cell] is mark))

    def _touched(self, move: Touch) -> Change:
        grid = self._position.board.grid
        cell = checked_cell(grid, move.cell)
        mark, code = self.marks.get(cell), self._position.codes[cell]
        if code <= MAX_NUMBER:
            around = grid.neighbors[cell]
            is_met = len(set(around).intersection(self._marked(Mark.STAR))) == code
            return {other: Mark.EMPTY for other in around if is_met and other not in self.marks}
        if mark is Mark.STAR:
            return {cell: None}
        return {cell: Mark.STAR if mark or move.kind == "star" else Mark.EMPTY}

    def _swept(self, move: Sweep) -> Change:
        cells = checked_cells(self._position.board.grid, move.cells)
        rubs_out = bool(cells) and self.marks.get(cells[0]) is Mark.EMPTY
        return {
            cell: None if rubs_out else Mark.EMPTY for cell in cells if self.marks.get(cell) is not Mark.STAR
        }

    def _shown_hint(self) -> StarHint | None:
        if not self.hint:
            return None
        stage = self.hint[0]
        return {
            "text": stage.text,
            "region": stage.region,
            "clues": stage.clues,
            "groups": stage.groups,
            "stars": stage.stars,
            "empty": stage.empty,
            "wrong": stage.wrong,
            "parts": stage.reason,
            "is_last": len(self.hint) == 1,
        }

    def _go_on_with_hint(self) -> None:
        if not self.hint:
            self.hint = hint_for(self.puzzle, self.marks)
            self.hints_taken += 1
        elif len(self.hint) > 1:
            del self.hint[0]
        else:
            stage = self.hint[0]
            change: Change = dict.fromkeys(stage.wrong)
            change.update(dict.fromkeys(stage.stars, Mark.STAR) | dict.fromkeys(stage.empty, Mark.EMPTY))
            self._change(change)

    def _change(self, change: Change) -> None:
        codes = self._position.codes
        news = {
            cell: mark
            for cell, mark in change.items()
            if codes[cell] == COVERED and self.marks.get(cell) != mark
        }
        if news:
            self.undoings = [*self.undoings[1 - MOST_UNDONE :], {cell: self.marks.get(cell) for cell in news}]
            self._put(news)

    def _put(self, change: Change) -> None:
        self.marks = {cell: mark for cell, mark in {**self.marks, **change}.items() if mark}
        self.hint = []


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.1f} s"
