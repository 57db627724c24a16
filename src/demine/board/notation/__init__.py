"""The text form of a position: JSMinesweeper's `.mine`, extended to every board, and other notations."""

import re
from contextlib import suppress
from itertools import pairwise

from demine.board.board import Board
from demine.board.checks import plural, short_repr, whole_number
from demine.board.codes import FLAG, MAX_NUMBER, MINE
from demine.board.grid import is_classic, rows_of, spot_of
from demine.board.notation.arrangements import (
    Arrangement,
    Kind,
    labelled,
    plain,
    spaced,
    spaced_under,
)
from demine.board.notation.captions import mine_counts
from demine.board.notation.choice import Reading, evident_reading, fitting_reading
from demine.board.notation.header import Header, find_header, header_like_row, is_full_header
from demine.board.notation.margins import check_margins
from demine.board.notation.marks import SYMBOLS
from demine.board.notation.rows import (
    UNDERLINE,
    Row,
    cells_of,
    closed_up,
    is_nearly_a_row,
    is_row,
    is_spaced,
    is_standard_row,
    lines_of,
    row_lengths,
    span_of_rows,
    without_doubtful_ends,
)
from demine.board.notation.slips import check_is_a_caption, spoilt_cell
from demine.errors import DemineError, InvalidPositionError, MissingTotalError

_HEADERS = "a header such as 9x9x10 (width, height, mines or ?) or hex:9x9/10"
_WORD = re.compile(r"(?![HhFf]{3})[A-Za-z]{3}")
_TOTAL = re.compile(r"0|[1-9][0-9]{0,6}")
_TWO_SIDES = re.compile(r"([0-9]{1,7})[\s,;]+([0-9]{1,7})")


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
    """With `needs_total`, a text that gives no total must at least be clearly a position without one."""
    if not isinstance(text, str):
        raise InvalidPositionError(f"a position is written as text, not {short_repr(text)}")
    total = None if mines is None else whole_number(mines, "the mine count", InvalidPositionError)
    lines = lines_of(text)
    if not any(line.text for line in lines):
        raise InvalidPositionError("the position is empty: it needs a header such as 9x9x10, then its rows")
    needs_total &= total is None
    rival = _with_header_as_row(lines, total)
    try:
        header = find_header(lines, is_optional=not needs_total)
        found = _under_header(text, lines, header, total) if header else None
    except InvalidPositionError:
        if rival is None:
            raise
        return _result(rival)
    if header is None or found is None:
        return _headerless(lines, total, needs_total)
    if rival:
        raise InvalidPositionError(
            f"line {header.line.number} could be a header, or a row in which x is a covered cell: "
            "write H for a covered cell"
        )
    if needs_total and not header.gives_total:
        raise MissingTotalError(
            f"line {header.line.number} gives no mine total: write {_HEADERS}, or give the total with --mines"
        )
    return found


def _result(reading: Reading) -> tuple[Board, bytes]:
    table = reading.arrangement.table
    return table.board, table.codes(reading.meanings)


def _agreed(line: Row, written: int | None, given: int | None) -> int | None:
    if written is not None and given not in (None, written):
        raise InvalidPositionError(
            f"line {line.number} gives {plural(written, 'mine')}, but --mines gives {given:,}"
        )
    return written if given is None else given


def _under_header(text: str, lines: list[Row], header: Header, total: int | None) -> tuple[Board, bytes]:
    board = Board(header.board.grid, _agreed(header.line, header.board.mines, total))
    grid, place = board.grid, lines.index(header.line)
    lengths, below = row_lengths(grid), lines[place + 1 :]
    filled = [line for line in below if line.text]
    first = 0
    while len(filled) - first > len(lengths) and _is_title(filled[first].text, lengths[0], filled[first + 1]):
        first += 1
    filled = filled[first:]
    try:
        arrangement = plain(filled[: len(lengths)], grid, board.mines)
        _check_surroundings(lines[:place], header, arrangement, filled[len(lengths) :])
    except InvalidPositionError:
        span = span_of_rows(filled)
        others = [*labelled(filled[span.start : span.stop], grid, board.mines)] if span else []
        reading = fitting_reading(others + spaced_under(header.line, below, board))
        if reading is None:
            raise
        last = (
            reading.arrangement.rows[-1].number
            if reading.arrangement.kind is Kind.SPACED
            else filled[span[-1]].number
        )
        _check_surroundings(
            lines[:place], header, reading.arrangement, [each for each in filled if each.number > last]
        )
        return _result(reading)
    # What demine wrote reads back the same, even if it is impossible.
    table = arrangement.table
    standard = table.standard_meanings()
    has_other_readings = not table.counts.keys().isdisjoint("*_9") or "10" in table.counts
    if (
        standard
        and has_other_readings
        and write(board, codes := table.codes(standard)).split() == text.split()
    ):
        return board, codes
    return _result(fitting_reading([arrangement]) or evident_reading(arrangement))


def _is_title(text: str, width: int, below: Row) -> bool:
    if UNDERLINE.fullmatch(text):
        return text.startswith("~~~") and "~" not in below.text
    return (
        bool(_WORD.search(text))
        and len(set(text)) > 2
        and not (
            is_standard_row(text, width)
            or is_nearly_a_row(text, width)
            or (is_row(text) and len(cells_of(text)) == width)
        )
    )


def _check_surroundings(above: list[Row], header: Header, found: Arrangement, notes: list[Row]) -> None:
    """Notes may surround it, but passing over a further row or position would give a wrong answer."""
    grid, marks = found.table.board.grid, found.table.counts.keys()
    lengths = row_lengths(grid)

    def is_further_row(text: str, length: int) -> bool:
        cells = cells_of(text, length)
        is_in_same_marks = len(cells) == length and all(cell in marks or cell.isdigit() for cell in cells)
        return is_standard_row(text, length) or (is_in_same_marks and not text[1:].isdigit())

    if notes and (
        is_further_row(closed_up(notes[0].text, grid), lengths[-1])
        or (spoilt_cell(notes[0], found.rows) and not is_full_header(notes[0].text))
    ):
        raise InvalidPositionError(
            f"the header promises {plural(len(lengths), 'row')}, but line {notes[0].number} is one more"
        )
    seconds = [line for line, below in pairwise(notes) if is_full_header(line.text) and is_row(below.text)]
    if sum(is_further_row(line.text, lengths[0]) for line in above if line.text) > 1:
        seconds = [header.line]
    if seconds:
        raise InvalidPositionError(
            f"line {seconds[0].number} starts a second position: give each a file of its own"
        )


def _with_header_as_row(lines: list[Row], total: int | None) -> Reading | None:
    """The reading in which every line that looks like a header is a row, if it fits."""
    first = header_like_row(lines)
    if first is None:
        return None
    with suppress(DemineError):
        span = span_of_rows(lines)
        if lines.index(first) in span:
            return fitting_reading(_arrangements(lines, span, total))
    return None


def _headerless(lines: list[Row], total: int | None, needs_total: bool) -> tuple[Board, bytes]:
    span, first = span_of_rows(lines), next(line for line in lines if line.text)
    no_header = f"line {first.number}: expected {_HEADERS}, not {short_repr(first.text)}"
    if not span:
        raise InvalidPositionError(no_header)
    check_margins(reading := _reading(lines, span, total), lines)
    board, codes = _result(reading)
    if board.mines is not None:
        return board, codes
    captions = lines[: span.start] + lines[span.stop :]
    totals = mine_counts(line.text for line in captions)
    # Beside flags, a game's counter shows the mines that are left.
    if len(totals) == 1 and FLAG not in codes and MINE not in codes:
        check_margins(reading := _reading(lines, span, totals.pop()), lines)
        return _result(reading)
    if needs_total and totals:
        raise MissingTotalError(
            "its caption counts mines, but that could be the total or those that are left: give the total "
            f"with --mines, or write {_HEADERS}"
        )
    if needs_total and not min(codes) <= MAX_NUMBER < max(codes):
        raise MissingTotalError(f"{no_header}; without one, give the mine total with --mines")
    return board, codes


def _reading(lines: list[Row], span: range, total: int | None) -> Reading:
    """A line at either end is a row if it can be one, and only then a caption."""
    # A line of commas alone may be a row of empty cells, so the line beyond it is the one in doubt.
    before, after = (
        [line for line in part if line.text.strip(",;")] for part in (lines[: span.start], lines[span.stop :])
    )
    for line in before[-1:] + after[:1]:
        check_is_a_caption(line, _filled(lines, span))
    try:
        arrangements = _arrangements(lines, span, total)
    except DemineError:
        if (inner := without_doubtful_ends(lines, span)) == span:
            raise
        return _reading(lines, inner, total)
    if reading := fitting_reading(arrangements):
        return reading
    if (inner := without_doubtful_ends(lines, span)) != span:
        return _reading(lines, inner, total)
    believable = [each for kind in (Kind.PLAIN, Kind.LABELLED) for each in arrangements if each.kind is kind]
    # With no other way to read them, the rows say what is wrong with them.
    return evident_reading(believable[0] if believable else plain(_filled(lines, span), None, total))


def _filled(lines: list[Row], span: range) -> list[Row]:
    return [line for line in lines[span.start : span.stop] if line.text]


def _arrangements(lines: list[Row], span: range, total: int | None) -> list[Arrangement]:
    """Every way to make a board of the lines, the plainest first. The first line may be a total or a size."""
    first, *rest = _filled(lines, span)
    starts = [(span, total)]
    below = range(lines.index(rest[0]), span.stop) if rest else span
    sides = _TWO_SIDES.fullmatch(first.text) if rest else None
    refusal: DemineError | None = None
    if sides and sorted(map(int, sides.groups())) == sorted([len(cells_of(rest[0].text)), len(rest)]):
        starts.append((below, total))
    if rest and _TOTAL.fullmatch(first.text):
        try:
            starts.append((below, _agreed(first, int(first.text), total)))
        except InvalidPositionError as error:
            refusal = error
    found: list[Arrangement] = []
    for part, mines in starts:
        rows = _filled(lines, part)
        try:
            found.append(plain(rows, None, mines))
        except DemineError as error:
            is_no_row = part != span and len(cells_of(first.text)) != len(cells_of(rest[0].text))
            refusal = error if refusal is None or is_no_row else refusal
        found += [*labelled(rows, None, mines), *spaced(lines, part, mines)]
    if not found:
        raise refusal or AssertionError
    return found
