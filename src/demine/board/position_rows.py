"""The rows of a position's text: which a board has, and how their cells are written."""

import re

from demine.board.checks import plural, short_repr
from demine.board.codes import BLANK, COVERED, FLAG, MAX_NUMBER, MINE
from demine.board.grid import Grid, has_gaps, rows_of
from demine.board.typed_text import Line
from demine.errors import InvalidPositionError

SYMBOLS = {number: str(number) for number in range(MAX_NUMBER + 1)}
SYMBOLS |= {COVERED: "H", FLAG: "F", MINE: "*", BLANK: "_"}
_USUAL = {symbol: code for code, symbol in SYMBOLS.items()} | dict.fromkeys("h?.#", COVERED) | {"f": FLAG}
# Other programs' marks. Their `I` and `m` give away a mine that the player cannot see, so both stay covered.
_CODES = _USUAL | dict.fromkeys("Iim", COVERED) | dict.fromkeys("OoM", FLAG)

_SEPARATORS = re.compile(r"\s*+[,;]\s*|\s+")
_GAPS = re.compile(r"[\s,;]+")


def row_lengths(grid: Grid) -> list[int]:
    """How many cells each line of a grid's text has, in the cells' order."""
    return [len(row) for row in rows_of(grid) if row]


def is_spaced(grid: Grid) -> bool:
    """Whether a number can pass 9, so that cells need separating."""
    return max(map(len, grid.neighbors.patterns)) > 9


def closed_up(line: Line, grid: Grid) -> Line:
    """A row without the room left for the grid's gaps."""
    if not has_gaps(grid):
        return line
    return line._replace(text=_GAPS.sub(" " if is_spaced(grid) else "", line.text))


def symbols_of(line: Line, length: int | None = None) -> list[str]:
    """A line's cells. Unseparated they are one character each, unless the row is known to hold only one."""
    symbols = _SEPARATORS.split(line.text)
    return list(line.text) if len(symbols) == 1 and length != 1 else symbols


def is_row(line: Line, length: int | None = None) -> bool:
    """Whether it could be a row. Of unknown length it needs a usual symbol, or many a word would pass."""
    symbols = symbols_of(line, length)
    used = set(symbols)
    if length is None:
        return used <= _CODES.keys() and 3 * usual_count(symbols) >= 2 * len(symbols)
    return len(symbols) == length and used <= _CODES.keys()


def usual_count(symbols: list[str]) -> int:
    return sum(map(_USUAL.__contains__, symbols))


def parse_row(line: Line, length: int, why: str) -> bytes:
    """`why` says what sets the length."""
    symbols = symbols_of(line, length)
    if "" in symbols:
        raise InvalidPositionError(
            f"line {line.number} has an empty cell: write 0 for a zero or H for a covered cell"
        )
    if len(symbols) != length:
        raise InvalidPositionError(f"line {line.number} has {plural(len(symbols), 'cell')}, but {why}")
    try:
        return bytes([_CODES[symbol] for symbol in symbols])
    except KeyError as error:
        raise InvalidPositionError(
            f"line {line.number}: {short_repr(error.args[0])} is not a cell: write a number, H (covered), "
            "F (flagged), * (a known mine) or _ (safe, with no number)"
        ) from None


def check_dots(rows: list[Line]) -> None:
    """Some write a dot for a covered cell and some for a zero."""
    used = set().union(*(line.text for line in rows))
    if "." in used and "0" not in used and (covered := sorted(used.intersection("Hh#?"))):
        number = next(line.number for line in rows if "." in line.text)
        raise InvalidPositionError(
            f"line {number}: beside {covered[0]!r}, a '.' could be a zero or a covered cell: write 0 or H"
        )
