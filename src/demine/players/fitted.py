"""What `deep` has worked out beforehand. The scripts in tools/ remake both files."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from demine.board.board import Board
from demine.players.strategy import MARK_BASE
from demine.players.valuation import Valuation

VALUATION_FILE = Path(__file__).with_name("valuation.json")
BOOK_FILE = Path(__file__).with_name("book.json")

Marks = tuple[int, ...]


@cache
def fitted_valuation() -> Valuation:
    return Valuation(**json.loads(VALUATION_FILE.read_text("utf-8")))


def opening_book(board: Board) -> dict[Marks, int]:
    """The move for each early position, known by its marks. The file holds one of four mirror images."""
    entries = json.loads(BOOK_FILE.read_text("utf-8")).get(str(board), [])
    return dict(image for move, *marks in entries for image in mirror_images(board, tuple(marks), move))


def mirror_images(board: Board, marks: Marks, move: int) -> Iterator[tuple[Marks, int]]:
    """A position and its move, flipped in each way and, last, as they are. Only squares are so symmetric."""
    grid = board.grid

    def flipped(cell: int, across: bool, down: bool) -> int:
        y, x = divmod(cell, grid.width)
        return grid.cell(grid.width - 1 - x if across else x, grid.height - 1 - y if down else y)

    for flips in (True, True), (True, False), (False, True), (False, False):
        image = (flipped(mark // MARK_BASE, *flips) * MARK_BASE + mark % MARK_BASE for mark in marks)
        yield tuple(sorted(image)), flipped(move, *flips)
