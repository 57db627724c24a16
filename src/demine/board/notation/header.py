"""Finding the header of a position's text among titles and captions."""

import re
from itertools import pairwise
from typing import NamedTuple

from demine.board.board import Board
from demine.board.notation.rows import (
    Row,
    cells_of,
    closed_up,
    column_labels,
    has_words,
    is_row,
    is_standard_row,
    row_lengths,
)
from demine.errors import InvalidBoardError, InvalidPositionError

_MOST_TITLES = 1000
_NUMBER = r"(-?[0-9]++)"
_TOTAL = r"(-?[0-9]++|\?)(?:\s*mines?)?"
_PLAIN = re.compile(rf"{_NUMBER}\s*+x\s*+{_NUMBER}(?:\s*+[x/,;]\s*+|\s++){_TOTAL}", re.IGNORECASE)
_BOARD = re.compile(
    r"(?:[\w+]++\s*+:\s*+)?[0-9]++(?:\s*+x\s*+[0-9]++)++(?:~\w*+)?\s*+/\s*+(?:[0-9]+|\?)", re.IGNORECASE
)
_SIZE = re.compile(r"(?:[\w+]++\s*+:\s*+)?[0-9]++\s*+x\s*+[0-9]++(?:~\w*+)?", re.IGNORECASE)
_BARE = re.compile(r"([0-9]++)[\s,;]++([0-9]++)[\s,;]++([0-9]++|\?)")
_LEVEL = re.compile(r"(?:[\w+]++\s*+:\s*+)?[a-z]++", re.IGNORECASE)
_NUMBERS_AND_XS = re.compile(r"[0-8xX?\s,;]++")


class Header(NamedTuple):
    line: Row
    board: Board
    gives_total: bool = True
    """A `?` counts: it says that there is none."""


def is_full_header(text: str) -> bool:
    """Whether it spells out a size and a total, as no title does."""
    return bool(_PLAIN.fullmatch(text) or _BOARD.fullmatch(text))


def header_like_row(lines: list[Row]) -> Row | None:
    """The line that would be taken for the header, if it could be a row in which `x` is a covered cell."""
    sizes = (line for line in lines if _SIZE.fullmatch(line.text))
    line = next((line for line in lines if is_full_header(line.text)), None) or next(sizes, None)
    if line is None or not _NUMBERS_AND_XS.fullmatch(line.text):
        return None
    others = [each for each in lines if each.text and each is not line and not has_words(each.text)]
    width = len(cells_of(line.text))
    is_as_wide = any(
        len(cells_of(each.text)) == width or len(each.spaced) == len(line.spaced) for each in others
    )
    return line if is_as_wide and any("x" in each.text.lower() for each in others) else None


def find_header(lines: list[Row], is_optional: bool) -> Header | None:
    """The first full header, or else a shorter form that stands right above the rows."""
    lines = [line for line in lines if line.text]
    for line in lines:
        if is_full_header(line.text):
            plain = _PLAIN.fullmatch(line.text)
            return Header(line, _board(line, "{}x{}/{}".format(*plain.groups()) if plain else line.text))
    for line, below in pairwise(lines[:_MOST_TITLES]):
        if header := _short_header(line, below.text, is_optional):
            return header
        cells = cells_of(line.text)
        is_spaced_row = len(line.text) > len(cells) == len(cells_of(below.text)) and is_row(line.text)
        if is_spaced_row or is_standard_row(line.text):
            break
    return None


def _is_first_row(text: str, width: str) -> bool:
    # Spaces may stand for a board's gaps.
    if is_standard_row(text) or is_standard_row(text.replace(" ", "")):
        return True
    return str(len(column_labels(text))) == width or (is_row(text) and str(len(cells_of(text))) == width)


def _short_header(line: Row, below: str, is_optional: bool) -> Header | None:
    if _SIZE.fullmatch(line.text):
        first_side = re.split("[xX]", line.text.rpartition(":")[2])[0].strip()
        # Only a header can give a shape or a mask.
        is_header = _is_first_row(below, first_side) or (
            not set(":~").isdisjoint(line.text) and is_row(below)
        )
        return Header(line, _board(line, f"{line.text}/?"), gives_total=False) if is_header else None
    if (bare := _BARE.fullmatch(line.text)) and _is_first_row(below, bare[1]):
        # It could be a row of three. But a corner beside an open cell never shows 3.
        is_a_row = len(cells_of(below)) == 3 and bare[1] != "3" and is_standard_row(line.text)
        if is_a_row or "".join(bare.groups()) in ("012", "123"):
            return None
        return Header(line, _board(line, "{}x{}/{}".format(*bare.groups())))
    if _LEVEL.fullmatch(line.text):
        try:
            board = Board.parse(line.text)
        except InvalidBoardError:
            return None
        if not _is_first_row(below, str(row_lengths(board.grid)[0])):
            return None
        is_a_title = is_optional and len(cells_of(closed_up(below, board.grid))) != row_lengths(board.grid)[0]
        return None if is_a_title else Header(line, board)
    return None


def _board(line: Row, text: str) -> Board:
    try:
        return Board.parse(text)
    except InvalidBoardError as error:
        raise InvalidPositionError(f"line {line.number}: {error}") from None
