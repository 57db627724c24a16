"""Telling a caption from a first or last row in which one cell is spoilt, so that no row is dropped.

A header gives the height, so under one only a `spoilt_cell` is refused. Without one, any doubt is.
"""

import re

from demine.board.notation.arrangements import not_a_cell
from demine.board.notation.marks import USUAL, WELL_KNOWN, is_mark
from demine.board.notation.rows import FIGURE, UNDERLINE, Row, cells_of, is_row, is_standard_row, odd_cell
from demine.errors import InvalidPositionError

# A longer line is compared by its start, and with the rows at either end.
_SAMPLE = 2000
_COMMON_MARKS = WELL_KNOWN.difference("xX-f").union(" 012345678P~")
_WORD = re.compile(r"(?=[A-Za-z]*?[^\W\dHhFfxXP])[A-Za-z]{2,}+")
_OTHER_ZEROS = frozenset("Eo_-")


def check_is_a_caption(line: Row, rows: list[Row]) -> None:
    """For the line before or after the rows of a text with no header."""
    if cell := spoilt_cell(line, rows):
        raise not_a_cell(line.number, cell)
    if _resembles(line, rows):
        raise InvalidPositionError(
            f"line {line.number} could be a caption, or a row with a mistake in it: correct it, take it out, "
            "or add a header such as 9x9/10"
        )


def spoilt_cell(line: Row, rows: list[Row]) -> str | None:
    """The one cell, such as a spreadsheet's `#N/A`, without which a line would be like these rows."""
    text, ends = line.text, [*rows[:2], *rows[-2:]]
    if UNDERLINE.fullmatch(text) or FIGURE.fullmatch(text):
        return None
    cells, widths = cells_of(text, 1), [len(cells_of(row.text, 1)) for row in ends]
    if (len(cells) in widths and len(cells) > 2) or _shared_delimiters(line, ends):
        return odd_cell(cells)
    if len(cells) > 1:
        return None
    marks = set(USUAL).union(*(row.text for row in rows))
    strange = [place for place, mark in enumerate(text) if mark not in marks]
    slip = text[strange[0] : strange[-1] + 1] if strange else ""
    lengths = [len(row.text) for row, width in zip(ends, widths, strict=True) if width == 1]
    return slip if len(slip) > 1 and any(len(text) - len(slip) >= each - 1 > 1 for each in lengths) else None


def _shared_delimiters(line: Row, rows: list[Row]) -> list[str]:
    """Those that divide it into as many cells as one of the rows."""
    return [
        mark for mark in ",;\t" if any(line.spaced.count(mark) == row.spaced.count(mark) > 1 for row in rows)
    ]


def _resembles(line: Row, rows: list[Row]) -> bool:
    """Whether it could be one of them, though no one cell can be blamed."""
    text, ends = line.text[:_SAMPLE], rows[:20] + rows[-20:]
    # A line with the total says nothing of the rows.
    ends = [row for row in ends if len(row.spaced) > 2] or ends
    if UNDERLINE.fullmatch(text) or text.isdigit() or any(map(FIGURE.fullmatch, text.split())):
        return False
    if _has_as_many_cells(line, ends):
        return True
    marks = set(_COMMON_MARKS).union(*(row.text[:_SAMPLE] for row in ends))
    if not all(is_standard_row(row.text) for row in ends):
        marks |= _OTHER_ZEROS
    if _is_marks_but_for_a_word(text, marks):
        return True
    if len(cells_of(text, 1)) == 1 and _is_run_of_marks(text, marks, max(len(row.text) for row in ends)):
        return True
    return any(" " in row.spaced for row in (line, *ends)) and _is_aligned_but_for_a_word(line, marks, ends)


def _has_as_many_cells(line: Row, rows: list[Row]) -> bool:
    """Whether it is divided as they are, into marks and at most one other thing."""
    for mark in _shared_delimiters(line, rows):
        if sum(not is_mark(cell.strip("| ")) for cell in line.spaced.split(mark)) < 2:
            return True
    cells, width = cells_of(line.text, 1), max(len(cells_of(row.text, 1)) for row in rows)
    if width < 2 or len(cells) < max(3, width):
        return False
    return bool(odd_cell(cells)) or is_row(line.text.replace(":", ""))


def _is_marks_but_for_a_word(text: str, marks: set[str]) -> bool:
    """Whatever its length. Beside a word, a number or a little punctuation still makes a caption."""
    rest, words = _WORD.subn("", text, count=1)
    if words and (len(rest.strip()) < 3 or rest.strip(" .,:=#()").isdigit()):
        return False
    cells = rest.replace(" ", "")
    known = sum(mark in marks or mark in "?#+.-" for mark in cells)
    return len(cells) > 1 and not _WORD.search(rest) and 3 * known > 2 * len(cells)


def _is_run_of_marks(word: str, marks: set[str], width: int) -> bool:
    known = sum(mark in marks for mark in word)
    if len(word) > 2 and 3 * known >= 2 * len(word) and 2 * len(word) > width:
        return True
    if not len(word) > width > 2:
        return False
    repeats_a_mark = 1 in (len(set(word[: width - 1])), len(set(word[1 - width :])))
    if repeats_a_mark or not any(map(str.isalpha, word)):
        return True
    # What is left when a word is taken out may have a mark that no other row uses.
    rests = (word[:place] + word[place + len(word) - width + 1 :] for place in range(min(width, _SAMPLE)))
    if any(len(set(rest) - marks) < 2 and any(map(str.isdigit, rest)) for rest in rests):
        return True
    return known >= (width - 1 if word.isalpha() else (width - 1) // 2)


def _is_aligned_but_for_a_word(line: Row, marks: set[str], rows: list[Row]) -> bool:
    """Where spaces may be cells, only a line's length tells how many it has."""
    *others, word = sorted(line.text[:_SAMPLE].split(), key=lambda each: (len(set(each) - marks), len(each)))
    # One mark may be used in this row alone.
    if len(set("".join(others)) - marks) > 1 or len(word) < 2 or word.endswith((":", "=")):
        return False
    if word.rstrip(".,!?").isalpha() and _is_set_as_a_caption(line, rows):
        return False
    lengths = {len(row.spaced) for row in rows}
    if marks >= set(line.text) and len(line.spaced) in lengths:
        return True
    is_trimmed = len(lengths) > 1 or len(rows) == 1
    return len(line.spaced) - len(word) < max(lengths) and (is_trimmed or len(line.spaced) > max(lengths))


def _is_set_as_a_caption(line: Row, rows: list[Row]) -> bool:
    """Whether it has no spaces to spare, and the rows give no sign that its others are cells."""
    indent = min(row.spaced.find(row.text) for row in rows)
    is_padded = all(each.spaced.endswith(" ") for each in (line, rows[0]))
    if "  " in line.text or line.spaced.find(line.text) > indent or is_padded:
        return False
    width = len(cells_of(rows[0].text))
    is_unspaced = " " not in line.spaced or not any(" " in row.spaced for row in rows)
    return is_unspaced or all(is_standard_row(row.text, width) for row in rows)
