"""Refusing a text without a header where spaces that were passed over could be zeros."""

from demine.board.codes import MAX_NUMBER
from demine.board.notation.arrangements import Kind
from demine.board.notation.choice import Reading
from demine.board.notation.rows import Row, cells_of
from demine.errors import InvalidPositionError

_EMPTY_CELL = " ", "\t", ",", ";"


def check_margins(reading: Reading, lines: list[Row]) -> None:
    """Zeros that were left off the left or the top would shift every cell's coordinates."""
    rows = reading.arrangement.rows
    if reading.arrangement.kind is Kind.LABELLED or rows[0].text.startswith("|"):
        return
    # In `.mine` text a zero is 0 and margins mean nothing. But it never starts with a bare total.
    is_mine_text = reading.is_standard and not any(
        line.text.isdigit() for line in lines if line.number < rows[0].number
    )
    if not is_mine_text and _may_lack_a_column(reading):
        doubt = "the space before each row could be indentation or zeros"
    elif not is_mine_text and _may_lack_a_row(reading, lines):
        doubt = "the empty line above it could be a row of zeros"
    elif reading.arrangement.kind is Kind.PLAIN and _is_spaced_unevenly(rows, lines):
        doubt = "the rows do not line up, so their spaces could be zeros"
    else:
        return
    raise InvalidPositionError(
        f"line {rows[0].number}: {doubt}: write 0 for each zero, or add a header such as 9x9/10"
    )


def _may_hide_zeros(reading: Reading, edge: list[str]) -> bool:
    """Whether zeros could lie unseen beyond the cells of this edge."""
    meanings = reading.meanings
    if any(code == 0 for mark, code in meanings.items() if mark):
        return False
    return any(edge) and all(meanings[mark] <= MAX_NUMBER for mark in edge)


def _may_lack_a_column(reading: Reading) -> bool:
    rows, table = reading.arrangement.rows, reading.arrangement.table
    column = table.cells[:: table.board.grid.width]
    is_indented = all(row.spaced.startswith(_EMPTY_CELL) for row in rows if row.text)
    return is_indented and _may_hide_zeros(reading, column)


def _may_lack_a_row(reading: Reading, lines: list[Row]) -> bool:
    rows, table = reading.arrangement.rows, reading.arrangement.table
    above = next((line for line in lines if line.number == rows[0].number - 1), None)
    if above is None or above.text or not _may_hide_zeros(reading, table.cells[: table.board.grid.width]):
        return False
    # An editor that trims the ends of lines leaves nothing of a row of spaces.
    may_be_trimmed = "" in reading.meanings and not any(row.spaced.endswith(_EMPTY_CELL) for row in rows)
    return bool(above.spaced) or may_be_trimmed


def _is_spaced_unevenly(rows: list[Row], lines: list[Row]) -> bool:
    if len({row.spaced.find(row.text) for row in rows}) == 1:
        return False
    if any("  " in row.text for row in rows) and any(cells_of(row.text, 1) == [row.text] for row in rows):
        return True
    between = (line for line in lines if rows[0].number < line.number < rows[-1].number)
    return any(line.spaced and not line.text for line in between)
