"""Finding the header of a position's text among titles and captions."""

import re
from typing import NamedTuple

from demine.board.board import Board
from demine.board.position_rows import closed_up, is_row, row_lengths, symbols_of
from demine.board.typed_text import Line
from demine.errors import InvalidBoardError, InvalidPositionError

_NUMBER = r"(-?[0-9]+)"
_TOTAL = r"(-?[0-9]+|\?)(?:\s*mines?)?"
_PLAIN = re.compile(rf"{_NUMBER}\s*+x\s*+{_NUMBER}(?:\s*+[x/,;]\s*+|\s++){_TOTAL}", re.IGNORECASE)
_BOARD = re.compile(
    r"(?:[\w+]++\s*+:\s*+)?[0-9]++(?:\s*+x\s*+[0-9]++)++(?:~\w*+)?\s*+/\s*+(?:[0-9]+|\?)", re.IGNORECASE
)
_SIZE = re.compile(r"(?:[\w+]++\s*+:\s*+)?[0-9]++\s*+x\s*+[0-9]++(?:~\w*+)?", re.IGNORECASE)
_BARE = re.compile(r"([0-9]+)[\s,;]++([0-9]+)[\s,;]++([0-9]+|\?)")
_LEVEL = re.compile(r"(?:[\w+]++\s*+:\s*+)?[a-z]+", re.IGNORECASE)


class Header(NamedTuple):
    place: int
    """Its index among the lines."""
    board: Board
    gives_total: bool = True
    """A `?` counts: it says that there is none."""


def is_full_header(line: Line) -> bool:
    """Whether it spells out a size and a total, as no title or row does."""
    return bool(_PLAIN.fullmatch(line.text) or _BOARD.fullmatch(line.text))


def find_header(lines: list[Line], is_optional: bool) -> Header | None:
    """The first full header, or else a shorter form that stands right above the rows."""
    for place, line in enumerate(lines):
        if is_full_header(line):
            plain = _PLAIN.fullmatch(line.text)
            return Header(place, _board(line, "{}x{}/{}".format(*plain.groups()) if plain else line.text))
    for place, line in enumerate(lines):
        if header := _short_header(lines, place, is_optional):
            return header
        if is_row(line):
            break
    return None


def _short_header(lines: list[Line], place: int, is_optional: bool) -> Header | None:
    line, below = lines[place], lines[place + 1 : place + 2]
    # Spaces may stand for a board's gaps.
    if not below or not (is_row(below[0]) or is_row(below[0]._replace(text=below[0].text.replace(" ", "")))):
        return None
    width = len(symbols_of(below[0]))
    if _SIZE.fullmatch(line.text):
        return Header(place, _board(line, f"{line.text}/?"), gives_total=False)
    if bare := _BARE.fullmatch(line.text):
        # It could be a row of three. But a corner beside an open cell never shows 3.
        is_a_row = width == 3 and bare[1] != "3" and is_row(line)
        return None if is_a_row else Header(place, _board(line, "{}x{}/{}".format(*bare.groups())))
    if _LEVEL.fullmatch(line.text):
        try:
            board = Board.parse(line.text)
        except InvalidBoardError:
            return None
        is_a_title = (
            is_optional and len(symbols_of(closed_up(below[0], board.grid))) != row_lengths(board.grid)[0]
        )
        return None if is_a_title else Header(place, board)
    return None


def _board(line: Line, text: str) -> Board:
    try:
        return Board.parse(text)
    except InvalidBoardError as error:
        raise InvalidPositionError(f"line {line.number}: {error}") from None
