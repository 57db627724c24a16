"""The text form of a position: JSMinesweeper's `.mine`, extended to every board."""

import re

from demine.board.board import Board
from demine.board.checks import plural, short_repr
from demine.board.codes import BLANK, COVERED, FLAG, MAX_NUMBER, MINE
from demine.board.grid import is_classic
from demine.errors import InvalidBoardError, InvalidPositionError

_SYMBOLS = {number: str(number) for number in range(MAX_NUMBER + 1)}
_SYMBOLS |= {COVERED: "H", FLAG: "F", MINE: "*", BLANK: "_"}
_CODES = {symbol: code for code, symbol in _SYMBOLS.items()}
# Other programs' marks. Their `I` and `m` give away a mine that the player cannot see, so both stay covered.
_CODES |= dict.fromkeys("h?.#Iim", COVERED) | dict.fromkeys("fOoM", FLAG)

_PLAIN_HEADER = re.compile(r"(-?\d+\s*[x×]\s*-?\d+)\s*[x×]\s*(-?\d+|\?)", re.IGNORECASE)
_BOARD_HEADER = re.compile(r"(?:[\w+]+:)?\d+[x×]\d+/(?:\d+|\?)", re.IGNORECASE)
_SEPARATORS = re.compile(r"\s*[,;]\s*|\s+")


def write(board: Board, codes: bytes) -> str:
    grid = board.grid
    header = str(board).replace("/", "x") if is_classic(grid) else str(board)
    symbols = [_SYMBOLS[code] for code in codes]
    spaced = max(map(len, grid.neighbors.patterns)) > 9 or max(map(len, symbols)) > 1
    separator = " " if spaced else ""
    rows = (separator.join(symbols[start : start + grid.width]) for start in range(0, len(grid), grid.width))
    return "\n".join([header, *rows]) + "\n"


def parse(text: str) -> tuple[Board, bytes]:
    if not isinstance(text, str):
        raise InvalidPositionError(f"a position is written as text, not {short_repr(text)}")
    numbered = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    lines = [(number, stripped) for number, line in numbered if (stripped := _trimmed(line))]
    if not lines:
        raise InvalidPositionError("the position is empty: it needs a header such as 9x9x10, then its rows")
    board = _parse_header(*lines[0])
    rows = lines[1 : 1 + board.grid.height]
    codes = b"".join(_parse_row(number, line, board.grid.width) for number, line in rows)
    if len(rows) < board.grid.height:
        raise InvalidPositionError(
            f"the header promises {plural(board.grid.height, 'row')}, but the text ends after {len(rows)}"
        )
    _check_dots(rows)
    for number, line in lines[1 + len(rows) : 2 + len(rows)]:
        _check_not_more(number, line, board)
    return board, codes


def _trimmed(line: str) -> str:
    """Without indentation, or the empty cells that a spreadsheet adds on either side."""
    return line.strip().strip(",; \t")


def _check_dots(rows: list[tuple[int, str]]) -> None:
    """Some write a dot for a covered cell and some for a zero."""
    used = set().union(*(line for _, line in rows))
    if "." in used and "0" not in used and (covered := sorted(used.intersection("Hh#?"))):
        number = next(number for number, line in rows if "." in line)
        raise InvalidPositionError(
            f"line {number}: beside {covered[0]!r}, a '.' could be a zero or a covered cell: write 0 or H"
        )


def _check_not_more(number: int, line: str, board: Board) -> None:
    """Notes may follow the rows, but passing over a further row or position would give a wrong answer."""
    if _PLAIN_HEADER.fullmatch(line) or _BOARD_HEADER.fullmatch(line):
        raise InvalidPositionError(f"line {number} starts a second position: give each a file of its own")
    try:
        _parse_row(number, line, board.grid.width)
    except InvalidPositionError:
        return
    raise InvalidPositionError(
        f"the header promises {plural(board.grid.height, 'row')}, but line {number} is one more"
    )


def _parse_header(number: int, line: str) -> Board:
    plain = _PLAIN_HEADER.fullmatch(line)
    if not plain and not re.search(r"[/:]|^[a-zA-Z]+$", line):
        raise InvalidPositionError(
            f"line {number}: expected a header such as 9x9x10 (width, height, mines) or hex:9x9/10, "
            f"not {short_repr(line)}"
        )
    try:
        return Board.parse("/".join(plain.groups()) if plain else line)
    except InvalidBoardError as error:
        raise InvalidPositionError(f"line {number}: {error}") from None


def _parse_row(number: int, line: str, width: int) -> bytes:
    symbols = _SEPARATORS.split(line)
    if len(symbols) == 1 and width > 1:
        symbols = list(line)
    if "" in symbols:
        raise InvalidPositionError(
            f"line {number} has an empty cell: write 0 for a zero or H for a covered cell"
        )
    if len(symbols) != width:
        raise InvalidPositionError(
            f"line {number} has {plural(len(symbols), 'cell')}, but the board is {width} wide"
        )
    try:
        return bytes([_CODES[symbol] for symbol in symbols])
    except KeyError as error:
        raise InvalidPositionError(
            f"line {number}: {short_repr(error.args[0])} is not a cell: write a number, H (covered), "
            "F (flagged), * (a known mine) or _ (safe, with no number)"
        ) from None
