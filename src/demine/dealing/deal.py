"""`generate`: a layout and the cell to start on."""

from contextlib import suppress
from dataclasses import dataclass
from typing import SupportsIndex

from demine.board.board import Board, checked_board
from demine.board.checks import whole_number
from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.board.layout import Layout
from demine.board.rng import Rng, fresh_seed
from demine.dealing.bbbv_range import BbbvRange
from demine.dealing.difficulty import Difficulty, checked_difficulty
from demine.dealing.no_guess import fair_layout, marked_start, possible_starts, refusal
from demine.dealing.plain import deal
from demine.dealing.ranged import RangedBoards
from demine.errors import NoFairBoardError

# Up to this size, one start may have a layout where another has none.
MOST_CELLS_FOR_EVERY_START = 25


@dataclass(frozen=True, slots=True)
class Deal:
    layout: Layout
    start: int
    """The cell to open first."""
    seed: int
    difficulty: Difficulty | None
    """What solving it from the start takes. None for a plain layout, which may need a guess."""
    uniform: bool
    """Whether every layout that meets the request from this start was as likely. False if it was repaired."""


def generate(
    board: Board,
    *,
    seed: SupportsIndex | None = None,
    start: SupportsIndex | None = None,
    no_guess: bool = False,
    difficulty: Difficulty | str | None = None,
    bbbv: str = "any",
) -> Deal:
    """Deal a layout whose start is safe. With `no_guess` or a difficulty, logic solves it from there.

    Raises NoFairBoardError when no such layout is found, and InvalidBoardError for a `bbbv` range, such as
    "30-40", that is too rare to deal.
    """
    board = checked_board(board)
    # 53 bits survive a trip through any JSON reader.
    seed = fresh_seed() if seed is None else whole_number(seed, "a seed")
    given = None if start is None else checked_cell(board.grid, start)
    wanted = None if difficulty is None else checked_difficulty(difficulty)
    # The start has its own random numbers, so naming the one that a seed chose gives the same mines.
    chooser = Rng(~seed)
    is_plain = not no_guess and wanted is None
    if bbbv_range := BbbvRange.parse(bbbv):
        rule = FirstClick.SAFE if is_plain else FirstClick.OPENING
        boards = RangedBoards(board, bbbv_range, rule, not is_plain, wanted)
        boards.check()
        if given is None:
            given = chooser.below(len(board.grid)) if is_plain else marked_start(board, chooser)
        layout, needed = boards.deal(given, Rng(seed))
        return Deal(Layout(board.grid, layout.mines, start=given), given, seed, needed, True)
    if is_plain:
        cell = chooser.below(len(board.grid)) if given is None else given
        mines = deal(board, FirstClick.SAFE, cell, Rng(seed))
        return Deal(Layout(board.grid, mines, start=cell), cell, seed, None, True)
    try:
        return _fair_deal(board, seed, marked_start(board, chooser) if given is None else given, wanted)
    except NoFairBoardError as error:
        if given is None and error.proven and len(board.grid) <= MOST_CELLS_FOR_EVERY_START:
            for cell in possible_starts(board):
                with suppress(NoFairBoardError):
                    return _fair_deal(board, seed, cell, wanted)
            raise refusal(board, None, wanted, proven=True) from None
        raise


def _fair_deal(board: Board, seed: int, start: int, wanted: Difficulty | None) -> Deal:
    mines, difficulty, uniform = fair_layout(board, start, Rng(seed), wanted)
    return Deal(Layout(board.grid, mines, start=start), start, seed, difficulty, uniform)
