"""A puzzle as the text in its link. docs/puzzles.md gives the format, which must never change."""

import re
import zlib

from demine.board.board import Board
from demine.board.codes import COVERED, FLAG
from demine.board.grid import Grid
from demine.board.position import Position
from demine.board.shapes import DEFAULT_SHAPE
from demine.errors import InvalidCodeError

_CODES = {**{str(number): number for number in range(9)}, "h": COVERED, "f": FLAG}
_LETTERS = {code: letter for letter, code in _CODES.items()}
_CODE = re.compile(r"(([1-9])x([1-9])x([1-9][0-9]?)-([0-8hf]+))-([0-9a-f]{8})")


def code_of(position: Position) -> str:
    width, height = position.board.grid.size
    body = f"{width}x{height}x{position.board.mines}-{''.join(_LETTERS[code] for code in position.codes)}"
    return f"{body}-{_checksum(body)}"


def position_in(code: str) -> Position:
    found = _CODE.fullmatch(code)
    if not found or found[6] != _checksum(found[1]):
        raise InvalidCodeError("this puzzle's link is damaged or cut short; copy all of it again")
    width, height, mines = map(int, found.group(2, 3, 4))
    if not mines < len(found[5]) == width * height:
        raise InvalidCodeError("this puzzle's cells or mines do not fit its size")
    board = Board(Grid(DEFAULT_SHAPE, width, height), mines)
    return Position.from_codes(board, bytes(_CODES[letter] for letter in found[5]))


def is_code(text: str) -> bool:
    """Whether it has the form of one, damaged or not."""
    return _CODE.fullmatch(text) is not None


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
