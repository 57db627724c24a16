"""The ways in which rows can be laid over a board: as they stand, without labels, or with spaces as cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from math import gcd
from typing import NamedTuple

from demine.board.board import Board
from demine.board.checks import plural, short_repr
from demine.board.codes import COVERED
from demine.board.grid import Grid, has_gaps
from demine.board.notation.marks import Table, is_mark
from demine.board.notation.rows import Row, cells_of, closed_up, column_labels, is_counting, row_lengths
from demine.board.shapes import DEFAULT_SHAPE
from demine.board.shapes.lattice import MAX_CELLS
from demine.errors import InvalidBoardError, InvalidPositionError

_LABEL = re.compile(r"\|?\s*+([0-9]++|[A-Za-z])(?:\s*+(?=\|)|\s*+[:),;]\s*+|\.?\s++)")
_SPACE_OR_EMPTY_CELL = re.compile(r" |(?:^|[,;\t])(?:[,;\t]|$)")
# Fewer numbers in a line could well count up by chance.
_FEWEST_LABELS_ALONE = 3


class Kind(Enum):
    PLAIN = auto()
    LABELLED = auto()
    PERHAPS_LABELLED = auto()
    """Enough to cast doubt on another arrangement, but not to be believed."""
    SPACED = auto()
    """Spaces or empty cells stand for cells."""
    PADDED = auto()
    """So they do, and a whole line of spaces is exactly as long as each row."""


@dataclass(frozen=True)
class Arrangement:
    kind: Kind
    rows: list[Row]
    table: Table

    def line_of(self, mark: str) -> int:
        """Where a mark is first used."""
        cell = self.table.cells.index(mark)
        for row, length in zip(self.rows, row_lengths(self.table.board.grid), strict=True):
            if (cell := cell - length) < 0:
                return row.number
        raise AssertionError


def not_a_cell(number: int, mark: str) -> InvalidPositionError:
    if not mark:
        return InvalidPositionError(
            f"line {number} has an empty cell: write 0 for a zero or H for a covered cell"
        )
    return InvalidPositionError(
        f"line {number}: {short_repr(mark)} is not a cell: write a number, H (covered), "
        "F (flagged), * (a known mine) or _ (safe, with no number)"
    )


def plain(rows: list[Row], grid: Grid | None, total: int | None, kind: Kind = Kind.PLAIN) -> Arrangement:
    """A line for each row and a mark for each cell. With no grid, the rows give the size."""
    if grid is None:
        widths = [len(cells_of(row.text)) for row in rows[:3]]
        width = max(widths, key=widths.count)
        model = rows[widths.index(width)]
        grid = _rectangle(model, width, len(rows))
        lengths, why = [width] * len(rows), f"line {model.number} has {{}}"
        _check_lone_cells(rows)
    else:
        lengths = row_lengths(grid)
        why = "that row of the board has {}" if has_gaps(grid) else "the board is {} wide"
    cells: list[str] = []
    for row, length in zip(rows, lengths, strict=False):
        found = cells_of(closed_up(row.text, grid), length)
        if len(found) != length:
            if "" in found:
                raise not_a_cell(row.number, "")
            raise InvalidPositionError(
                f"line {row.number} has {plural(len(found), 'cell')}, but {why.format(length)}"
            )
        cells += found
    if len(rows) != len(lengths):
        promise = f"the header promises {plural(len(lengths), 'row')}"
        if len(rows) > len(lengths):
            raise InvalidPositionError(f"{promise}, but line {rows[len(lengths)].number} is one more")
        last = f", at line {rows[-1].number}" if rows else ""
        raise InvalidPositionError(f"{promise}, but the text ends after {len(rows)}{last}")
    arrangement = Arrangement(kind, rows, Table(Board(grid, total), cells))
    for mark in arrangement.table.counts:
        if not is_mark(mark):
            raise not_a_cell(arrangement.line_of(mark), mark)
    return arrangement


def _check_lone_cells(rows: list[Row]) -> None:
    """A table's row that is empty but for one word, such as `,1.5,`, must not be spelt out into cells."""
    for mark in ",;\t":
        if any(mark in row.text for row in rows):
            for row in rows:
                if (
                    row.spaced.count(mark) > 1
                    and cells_of(row.text, 1) == [row.text]
                    and not is_mark(row.text)
                ):
                    raise not_a_cell(row.number, row.text)


def _rectangle(line: Row, width: int, height: int) -> Grid:
    try:
        return Grid(DEFAULT_SHAPE, width, height)
    except InvalidBoardError as error:
        raise InvalidPositionError(f"line {line.number}: {error}") from None


def labelled(rows: list[Row], grid: Grid | None, total: int | None) -> Iterator[Arrangement]:
    """Without the numbers or letters of the columns, of the rows, or of both."""
    bodies = [(rows, 0)]
    # Beyond nine columns, a line of tens may stand above the units.
    for place, row in enumerate(rows[:2]):
        labels = column_labels(row.text)
        if labels and (place == 0 or (labels.count("1") > 1 and "".join(cells_of(rows[0].text)).isdigit())):
            bodies.append((rows[place + 1 : -1 if rows[-1].text == row.text else None], len(labels)))
    if labels := column_labels(rows[-1].text):
        bodies.append((rows[:-1], len(labels)))
    for body, columns in bodies:
        for bare, count in (body, 0), (_without_labels(body), len(body)):
            if not bare or not (columns or count > 1):
                continue
            is_sure = grid or (columns and count) or max(columns, count) >= _FEWEST_LABELS_ALONE
            is_sure = is_sure or rows[0].text[0] in "Aa"
            try:
                found = plain(bare, grid, total, Kind.LABELLED if is_sure else Kind.PERHAPS_LABELLED)
            except (InvalidPositionError, InvalidBoardError):
                continue
            if columns in (0, found.table.board.grid.width):
                yield found


def _without_labels(rows: list[Row]) -> list[Row]:
    """Empty unless every row starts with its label. All may end with it too."""
    labels, texts = [], []
    for row in rows:
        if not (label := _LABEL.match(row.text)):
            return []
        labels.append(label[1])
        texts.append(row.text[label.end() :])
    if not (is_counting(labels) or labels in (["0"], ["1"], ["A"], ["a"])):
        return []
    pairs = list(zip(texts, labels, strict=True))
    if len(rows) > 2 and all(text.endswith((f" {label}", f"|{label}")) for text, label in pairs):
        texts = [text.removesuffix(label).rstrip() for text, label in pairs]
    return [row._replace(text=text) for row, text in zip(rows, texts, strict=True)]


def spaced(lines: list[Row], span: range, total: int | None) -> list[Arrangement]:
    """The lines in `span`, with each space or empty cell as a cell, where there is a sign of that."""
    rows = lines[span.start : span.stop]
    nearby = {row.spaced for row in lines[max(span.start - 1, 0) : span.stop + 1]}
    if all(row.text for row in rows) and not any(
        text and _SPACE_OR_EMPTY_CELL.search(text) for text in nearby
    ):
        return []
    first, stop, blank = span.start, span.stop, " " * len(rows[0].spaced)
    if delimiter := _delimiter([row.spaced for row in rows]):
        blank = delimiter * rows[0].spaced.count(delimiter)
    if delimiter or all(len(row.spaced) == len(blank) for row in rows):
        while first > 0 and lines[first - 1].spaced == blank:
            first -= 1
        while stop < len(lines) and lines[stop].spaced == blank:
            stop += 1
    around = lines[first:stop]
    whole, is_padded, empty = _by_columns(around)
    if not whole:
        return []
    used = [x for x, column in enumerate(zip(*whole, strict=True)) if any(column)]
    inner = [row[used[0] : used[-1] + 1] for row in whole[span.start - first : span.stop - first]]
    if is_padded and not delimiter and any(row.spaced == blank for row in around):
        found = _of_matrix(Kind.PADDED, around, whole, total, empty)
    elif any("" in row for row in inner):
        found = _of_matrix(Kind.SPACED, around, whole, total, empty)
    else:
        # Zeros at the sides cannot be told from indentation, and tell nothing. Covered cells would.
        is_in_doubt = inner != whole and COVERED in empty
        return _of_matrix(Kind.SPACED, around, whole, total, (COVERED,)) if is_in_doubt else []
    if inner == whole or (is_padded and found and found[0].table.readings()):
        return found
    return found + _of_matrix(Kind.SPACED, rows, inner, total, (0,))


def spaced_under(header: Row, below: list[Row], board: Board) -> list[Arrangement]:
    """The lines below a header, with each space or empty cell as a cell."""
    grid = board.grid
    margin = " " * (len(header.spaced) - len(header.spaced.lstrip(" ")))
    rows = [row._replace(spaced=row.spaced.removeprefix(margin)) for row in below[: grid.height]]
    matrix, is_padded, _ = _by_columns(rows)
    if (
        len(matrix) * grid.width != len(grid)
        or has_gaps(grid)
        or any(any(row[grid.width :]) for row in matrix)
    ):
        return []
    cells = [cell for row in matrix for cell in (row + [""] * grid.width)[: grid.width]]
    return [
        Arrangement(
            Kind.SPACED,
            rows,
            Table(board, cells, (COVERED, 0) if is_padded and len(matrix[0]) == grid.width else (0,)),
        )
    ]


class _Columns(NamedTuple):
    matrix: list[list[str]]
    """Rows of equal length, with an empty cell for each space. Empty if the lines make no such table."""
    is_padded: bool = False
    """Whether the lines were equally long, so that no editor has trimmed them."""
    empty: tuple[int, ...] = (0,)
    """What an empty cell can be. A covered one needs lines that show for certain where every cell is."""


def _delimiter(texts: list[str]) -> str:
    return next((mark for mark in ",;\t" if all(mark in text for text in texts if text)), "")


def _by_columns(rows: list[Row]) -> _Columns:
    texts = [row.spaced for row in rows]
    if not texts or max(map(len, texts)) * len(texts) > 4 * MAX_CELLS:
        return _Columns([])
    step = 1
    if delimiter := _delimiter(texts):
        matrix = [[cell.strip() for cell in text.split(delimiter)] for text in texts]
        is_padded = len(set(map(len, matrix))) == 1
    else:
        if all(row.text[:1] == row.text[-1:] == "|" for row in rows):
            texts = [row.text[1:-1] for row in rows]
        columns = {place for text in set(texts) for place, mark in enumerate(text) if mark != " "} or {0}
        first = min(columns)
        step = gcd(*(place - first for place in columns))
        is_padded = len(set(map(len, texts))) == 1
        matrix = [[mark.strip() for mark in text[first % (step or 1) :: step or 1]] for text in texts]
    marks = set().union(*matrix)
    if not all(map(is_mark, marks)) or not marks.isdisjoint(",;|") or not any(marks):
        return _Columns([])
    width = max(map(len, matrix))
    matrix = [row + [""] * (width - len(row)) for row in matrix]
    # A few marks can stand in every other column by chance.
    is_step_sure = step == 1 or (1 < step < 4 and sum(len(row) - row.count("") for row in matrix) > 5)
    return _Columns(matrix, is_padded, (COVERED, 0) if is_padded and is_step_sure else (0,))


def _of_matrix(
    kind: Kind, rows: list[Row], matrix: list[list[str]], total: int | None, empty: tuple[int, ...]
) -> list[Arrangement]:
    try:
        board = Board(Grid(DEFAULT_SHAPE, len(matrix[0]), len(matrix)), total)
    except InvalidBoardError:
        return []
    return [Arrangement(kind, rows, Table(board, [cell for row in matrix for cell in row], empty))]
