"""Uniform dealing under each first-click rule."""

from librt.vecs import vec
from mypy_extensions import i32, i64

from demine.board.board import Board
from demine.board.checks import plural
from demine.board.first_click import FirstClick
from demine.board.grid import label
from demine.board.rng import Rng
from demine.errors import InvalidBoardError


def check_room(board: Board, first_click: FirstClick) -> int:
    """Refuse a board that cannot be dealt, wherever the first click falls. Returns its mine total."""
    if board.mines is None:
        raise InvalidBoardError(f"{board} gives no mine total, so it cannot be dealt")
    if first_click is FirstClick.OPENING:
        room = len(board.grid) - 1 - min([len(pattern) for pattern in board.grid.neighbors.patterns])
        if board.mines > room:
            raise InvalidBoardError(
                f"{board} has no room for an opening: that allows at most {plural(room, 'mine')}"
            )
    return board.mines


def deal(board: Board, first_click: FirstClick, start: int, rng: Rng) -> list[int]:
    """The mines of a game whose first click is on `start`."""
    count = check_room(board, first_click)
    clear: list[int] = []
    if first_click is FirstClick.SAFE:
        clear = [start]
    elif first_click is FirstClick.OPENING:
        clear = [start, *board.grid.neighbors[start]]
        if count > len(board.grid) - len(clear):
            raise InvalidBoardError(
                f"{board} has no room for an opening at {label(board.grid, start)}: "
                "start on a cell with fewer neighbours"
            )
    mines = scatter(len(board.grid), count, vec[i64](clear), rng)
    if first_click is FirstClick.RELOCATE and start in mines:
        taken = set(mines)
        mines[mines.index(start)] = next(cell for cell in range(len(board.grid)) if cell not in taken)
    return mines


def scatter(cells: i64, count: i64, clear: vec[i64], rng: Rng) -> list[int]:
    """The first `count` cells of a shuffle, passing over those to keep clear.

    So one seed gives nearly the same layout wherever the first click falls, which sharpens comparisons.
    """
    deck = vec[i32]([i32(cell) for cell in range(cells)])
    mines: list[int] = []
    while count:
        place = rng.below(cells)
        cell = i64(deck[place])
        cells -= 1
        deck[place] = deck[cells]
        if cell not in clear:
            mines.append(cell)
            count -= 1
    return mines
