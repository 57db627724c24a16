"""The text form of a position: JSMinesweeper's `.mine`, extended to every board."""

import re
from itertools import islice, pairwise

from demine.board.board import Board
from demine.board.checks import plural, short_repr, whole_number
from demine.board.grid import Grid, has_gaps, is_classic, rows_of, spot_of
from demine.board.position_header import Header, find_header, is_full_header
from demine.board.position_rows import (
    SYMBOLS,
    check_dots,
    closed_up,
    is_row,
    is_spaced,
    parse_row,
    row_lengths,
    symbols_of,
    usual_count,
)
from demine.board.shapes import DEFAULT_SHAPE
from demine.board.shapes.lattice import MAX_CELLS
from demine.board.typed_text import Line, typed_lines
from demine.errors import InvalidBoardError, InvalidPositionError, MissingTotalError

_MOST_LINES = MAX_CELLS + 1000
_WORD = re.compile(r"(?![HhFf]{3})[A-Za-z]{3}")
_COMMENT = re.compile(rf"(?:#++|//)\s.*{_WORD.pattern}")
_HEADERS = "a header such as 9x9x10 (width, height, mines or ?) or hex:9x9/10"


def write(board: Board, codes: bytes) -> str:
    grid = board.grid
    header = str(board).replace("/", "x") if is_classic(grid) else str(board)
    symbols = [SYMBOLS[code] for code in codes]
    separator = " " if is_spaced(grid) or max(map(len, symbols)) > 1 else ""
    lines = [header]
    for place, row in enumerate(rows_of(grid)):
        if place and not place % grid.height:
            lines.append("")
        marks = symbols[row.start : row.stop]
        if len(row) < grid.width:
            by_column = {spot_of(grid, cell)[0]: symbols[cell] for cell in row}
            marks = [by_column.get(x, " ") for x in range(grid.width)]
        lines.append(separator.join(marks).rstrip())
    return "\n".join(lines) + "\n"


def parse(text: str, mines: object = None, *, needs_total: bool = True) -> tuple[Board, bytes]:
    if not isinstance(text, str):
        raise InvalidPositionError(f"a position is written as text, not {short_repr(text)}")
    total = None if mines is None else whole_number(mines, "the mine count", InvalidPositionError)
    lines = [line for line in islice(typed_lines(text), _MOST_LINES + 1) if not _COMMENT.match(line.text)]
    if not lines:
        raise InvalidPositionError("the position is empty: it needs a header such as 9x9x10, then its rows")
    if len(lines) > _MOST_LINES:
        raise InvalidPositionError(f"line {lines[-1].number}: no position has so many lines")
    needs_total &= total is None
    header = find_header(lines, is_optional=not needs_total)
    if header is None:
        return _headerless(lines, total, needs_total)
    line, board = lines[header.place], header.board
    codes = _under_header(lines, header)
    if needs_total and not header.gives_total:
        raise MissingTotalError(
            f"line {line.number} gives no mine total: write {_HEADERS}, or give the total with --mines"
        )
    if total is not None and board.mines not in (None, total):
        raise InvalidPositionError(
            f"line {line.number} gives {plural(board.mines or 0, 'mine')}, but --mines gives {total:,}"
        )
    return (board if total is None else Board(board.grid, total)), codes


def _under_header(lines: list[Line], header: Header) -> bytes:
    grid = header.board.grid
    lengths, first = row_lengths(grid), header.place + 1
    while len(lines) - first > len(lengths) and _is_title(lines[first], lengths[0]):
        first += 1
    rows, notes = lines[first : first + len(lengths)], lines[first + len(lengths) :]
    promise = f"the header promises {plural(len(lengths), 'row')}"
    pairs = zip(rows, lengths, strict=False)
    why = "that row of the board has {}" if has_gaps(grid) else "the board is {} wide"
    codes = b"".join(parse_row(closed_up(row, grid), length, why.format(length)) for row, length in pairs)
    if len(rows) < len(lengths):
        raise InvalidPositionError(
            f"{promise}, but the text ends after {len(rows)}, at line {lines[-1].number}"
        )
    check_dots(rows)
    # Titles and notes may surround it, but passing over a further row or position would give a wrong answer.
    if notes and is_row(closed_up(notes[0], grid), lengths[-1]):
        raise InvalidPositionError(f"{promise}, but line {notes[0].number} is one more")
    seconds = [line for line, below in pairwise(notes) if is_full_header(line) and is_row(below)]
    if sum(is_row(line, lengths[0]) for line in lines[: header.place]) > 1:
        seconds = [lines[header.place]]
    if seconds:
        raise InvalidPositionError(
            f"line {seconds[0].number} starts a second position: give each a file of its own"
        )
    return codes


def _headerless(lines: list[Line], total: int | None, needs_total: bool) -> tuple[Board, bytes]:
    places = [place for place, line in enumerate(lines) if is_row(line)]
    if not places:
        raise InvalidPositionError(
            f"line {lines[0].number}: expected {_HEADERS}, not {short_repr(lines[0].text)}"
        )
    first, last = places[0], places[-1]
    model = lines[first]
    width = len(symbols_of(model))
    # With no header to count by, a mistyped first or last row would pass for a caption.
    while first > 0 and _is_nearly_a_row(lines[first - 1], width):
        first -= 1
    while last + 1 < len(lines) and _is_nearly_a_row(lines[last + 1], width):
        last += 1
    rows = lines[first : last + 1]
    try:
        grid = Grid(DEFAULT_SHAPE, width, len(rows))
    except InvalidBoardError as error:
        raise InvalidPositionError(f"line {model.number}: {error}") from None
    codes = b"".join(parse_row(row, width, f"line {model.number} has {width}") for row in rows)
    check_dots(rows)
    if needs_total:
        found = lines[max(first - 1, 0)]
        raise MissingTotalError(
            f"line {found.number}: expected {_HEADERS}, not {short_repr(found.text)}; "
            "without one, give the mine total with --mines"
        )
    return Board(grid, total), codes


def _is_title(line: Line, width: int) -> bool:
    return bool(_WORD.search(line.text)) and not is_row(line, width) and not _is_nearly_a_row(line, width)


def _is_nearly_a_row(line: Line, width: int) -> bool:
    symbols = symbols_of(line)
    if len(symbols) == width and 3 * usual_count(symbols) >= width:
        return True
    # A row with a remark after it.
    return width > 2 and (
        len(symbols[0]) == usual_count([*symbols[0]]) == width or usual_count(symbols[:width]) == width
    )
