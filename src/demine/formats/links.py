"""Boards in links: PTTACG's and LlamaSweeper's, and demine's own codes."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from demine.board.checks import plural, short_repr
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.shapes import DEFAULT_SHAPE
from demine.errors import InvalidCodeError, InvalidFileError
from demine.formats.one_liners import cells_set_in, one_line_format, unwrapped
from demine.game.sharing import PREFIX, SharedBoard

_SIZES = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_VALUE = r"""[^?&#\s"'<>()\[\]`,;|]*+"""
# The whole query, which in LlamaSweeper's links comes after the `#`.
_QUERY = re.compile(
    rf"(?:\?|(?<!\S))(?=(?:\w{{1,20}}={_VALUE}&(?:amp;)?){{0,8}}b=[0-9])(?:\w+={_VALUE}(?:&(?:amp;)?)?)++",
    re.IGNORECASE,
)
_BASE_32 = re.compile(r"[0-9a-v]+", re.IGNORECASE)
_CODE = re.compile(rf"(?<![\w/+]){PREFIX}[a-z0-9]{{16,}}+|(?<=code=){PREFIX}\w*", re.IGNORECASE)
_CODE_LETTERS = re.compile(r"[a-z0-9]+", re.IGNORECASE)
_MOST_CODE_LINES = 10_000
# Several times the code of the largest board.
_LONGEST_CODE = 1_000_000


def _linked_layout(match: re.Match[str], below: Iterator[str]) -> Layout:
    query = match[0].lower().replace("&amp;", "&").lstrip("?").rstrip(".!:*_")
    fields = {key: value for key, _, value in (field.partition("=") for field in query.split("&"))}
    grid, digits = _grid(fields.get("b", "")), fields.get("m", "")
    if stray := _BASE_32.sub("", digits):
        raise InvalidFileError(
            f"{short_repr(stray[0])} cannot be among a link's mines, which are 0-9 and a-v"
        )
    length = (len(grid) + 4) // 5
    joined = unwrapped(digits, below, _BASE_32, length) if query.endswith(f"m={digits}") else digits
    if len(joined) == length:
        digits = joined
    elif any(map(str.isdigit, joined[len(digits) :])):
        raise InvalidFileError("the link seems to go on in the next line: put all of it on one")
    # Its own program takes missing characters for no mines, but always writes them all.
    if len(digits) < length:
        raise InvalidFileError(
            f"the link is cut short: for {grid} it has {plural(length, 'character')} after m=, "
            f"but this one has {len(digits):,}; copy all of it again"
        )
    mines = cells_set_in(digits[:length], 5)
    if digits[length:].strip("0") or (mines and mines[-1] >= len(grid)):
        raise InvalidFileError(f"the link has mines beyond the {len(grid):,} cells of its {grid} board")
    return Layout(grid, mines)


def _grid(size: str) -> Grid:
    if size in _SIZES:
        return Grid(DEFAULT_SHAPE, *_SIZES[size])
    if not re.fullmatch("[0-9]{2,14}", size):
        raise InvalidFileError(
            f"b={short_repr(size)} is not a size: expected 1, 2, 3, or a width and a height"
        )
    return Grid(DEFAULT_SHAPE, int(size[: len(size) // 2]), int(size[len(size) // 2 :]))


def _shared_layout(match: re.Match[str], below: Iterator[str]) -> Layout:
    if len(match[0]) > _LONGEST_CODE:
        raise InvalidFileError("this is too long to be a board's code")
    try:
        shared = SharedBoard.parse(match[0])
    except InvalidCodeError:
        rest = "".join(takewhile(_CODE_LETTERS.fullmatch, islice(below, _MOST_CODE_LINES)))
        shared = SharedBoard.parse(match[0] + rest)
    return Layout(shared.layout.grid, shared.layout.mines, start=shared.start)


FORMAT = one_line_format("board link", _QUERY, ["b=", "B="], _linked_layout)
CODE_FORMAT = one_line_format("demine code", _CODE, ["dm", "dM", "Dm", "DM"], _shared_layout)
