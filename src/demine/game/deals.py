"""The slow work that a move can need first. Each piece pickles, so that another process can run it."""

from collections.abc import Iterable
from dataclasses import dataclass

from demine.board.board import Board
from demine.board.codes import BLANK, COVERED, MAX_NUMBER
from demine.board.first_click import FirstClick
from demine.board.layout import Layout
from demine.board.position import Position
from demine.board.rng import Rng
from demine.dealing.difficulty import Difficulty
from demine.dealing.fair import redraw
from demine.dealing.no_guess import deal_no_guess
from demine.dealing.plain import deal
from demine.dealing.ranged import RangedBoards
from demine.game.field import Field
from demine.solver.analysis import analyze


@dataclass(frozen=True)
class DealResult:
    layout: Layout | None
    """None if the mines stay where they are."""


@dataclass(frozen=True)
class PlainDeal:
    board: Board
    first_click: FirstClick
    start: int
    seed: int

    def run(self) -> DealResult:
        mines = deal(self.board, self.first_click, self.start, Rng(self.seed))
        return DealResult(Layout(self.board.grid, mines))


@dataclass(frozen=True)
class NoGuessDeal:
    board: Board
    start: int
    seed: int
    difficulty: Difficulty | None

    def run(self) -> DealResult:
        mines = deal_no_guess(self.board, self.start, Rng(self.seed), self.difficulty)
        return DealResult(Layout(self.board.grid, mines))


@dataclass(frozen=True)
class RangedDeal:
    boards: RangedBoards
    start: int
    seed: int

    def run(self) -> DealResult:
        return DealResult(self.boards.deal(self.start, Rng(self.seed))[0])


@dataclass(frozen=True)
class Redraw:
    """The cells of one click, each judged by what the player saw before it."""

    position: Position
    layout: Layout
    cells: tuple[int, ...]
    strict: bool
    seed: int

    def run(self) -> DealResult:
        rng = Rng(self.seed)
        guesses = list(self.cells)
        if len(guesses) > 1:
            safe = analyze(self.position).safe
            guesses = [cell for cell in guesses if cell not in safe]
        layout = self.layout
        for cell in guesses:
            layout = redraw(self.position, self.layout, cell, strict=self.strict, rng=rng)
            if cell in layout.mines:
                return self._dealt(layout)
        return self._spare_all(guesses, rng) if len(guesses) > 1 else self._dealt(layout)

    def _spare_all(self, guesses: list[int], rng: Rng) -> DealResult:
        """Each guess of a chord would live alone, so look for a layout on which they all do."""
        position, layout = self.position, self.layout
        for cell in guesses:
            # With nothing safe left to open, the guess counts as forced.
            position = _with_blanks(position, analyze(position).safe)
            layout = redraw(position, layout, cell, strict=False, rng=rng)
            if cell in layout.mines:
                break
            position = _with_blanks(position, [cell])
        return self._dealt(layout)

    def _dealt(self, layout: Layout) -> DealResult:
        return DealResult(None if layout is self.layout else layout)


DealJob = PlainDeal | NoGuessDeal | RangedDeal | Redraw


def deal_here(deal: DealJob) -> DealResult:
    return deal.run()


def is_plainly_safe(field: Field, layout: Layout, cell: int) -> bool:
    """Whether single numbers clear a cell, as they do for most clicks, which then need no solver."""
    neighbors = layout.grid.neighbors

    def clues(around: int) -> list[int]:
        return [other for other in neighbors[around] if field.code(other) <= MAX_NUMBER]

    def is_full(clue: int) -> bool:
        return field.code(clue) == sum(field.code(other) >= COVERED for other in neighbors[clue])

    return cell not in layout.mines and any(
        all(any(map(is_full, clues(mine))) for mine in neighbors[clue] if mine in layout.mines)
        for clue in clues(cell)
    )


def _with_blanks(position: Position, cells: Iterable[int]) -> Position:
    codes = bytearray(position.codes)
    for cell in cells:
        codes[cell] = BLANK
    return Position.from_codes(position.board, bytes(codes))
