"""The lines of a position's text: how one divides into cells, and which are rows and which captions."""

import re
from collections import Counter
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from demine.board.grid import Grid, has_gaps, most_neighbors, rows_of
from demine.board.notation.marks import SQUARES, STANDARD, USUAL, WELL_KNOWN, is_mark
from demine.board.shapes.lattice import MAX_CELLS
from demine.board.typed_text import is_fence, plain_text, trimmed
from demine.errors import InvalidPositionError

_MOST_LINES = 2 * MAX_CELLS + 1000
# Two digits and a separator for each cell of the largest board, and some notes.
_MOST_CHARACTERS = 3 * MAX_CELLS + 100_000
# Words are short, so the start of a line tells whether it holds any.
_SAMPLE = 200

NUMBER_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
_EMOJI_NAMES = {
    **{name: str(number) for number, name in enumerate(NUMBER_NAMES)},
    **{"white_large_square": "⬜", "black_large_square": "⬛", "blue_square": "🟦", "green_square": "🟩"},
    **{"triangular_flag_on_post": "🚩", "bomb": "💣", "boom": "💥", "question": "❓"},
}
_SEPARATORS = re.compile(r"\s*+[,;|]\s*|\s+")
_GAPS = re.compile(r"[\s,;]+")
_COMMENT = re.compile(r"(?:#++|//)\s.*(?![HhFfxX]{3})[A-Za-z]{3}")
_NESTED = re.compile(r"\[\s*+\[")
_NESTED_END = re.compile(r"\][\s,]*+\]")
_LIST = re.compile(r"\[([^\[\]]*+)\]")
_ELEMENT = re.compile(r"'[^']*+'|\S++")
_AROUND_ELEMENT = "' \t\n"
_WHOLE_FLOAT = re.compile(r"(?<=[0-9])\.0*+(?![0-9])")
_BRACKETS = re.compile(r"\]\s*\[|[\[\]]")
_BOX_RULE = re.compile(r"[\s|\u2500-\u257f]*+")
_RULE = re.compile(r"[-=+_\s]{2,}+|\|?(?:\s*+(?::-++:?|-++:|--++)\s*+[|+]?){2,}+")
UNDERLINE = re.compile(r"([-=~])\1++")
# A date, a time or a size.
FIGURE = re.compile(r"[0-9]{2,}+(?:(?:[:/x][0-9]++)++|(?:-[0-9]++){2}|-(?:0[1-9]|1[0-2]))|[0-9]x[0-9]++")
_NUMBER = re.compile(r"-?[0-9][0-9.]++")
_TILDE_CELL = re.compile(r"~ ?[0-8] ?~|^[0-8] ?~|~ ?[0-8]$")
_BOARD_EMOJI = SQUARES | set("💣💥")
_CELL_LETTERS = frozenset("hfxoim")
PUNCTUATION = frozenset(" \t,;|")


class Row(NamedTuple):
    """A line, whether or not it turns out to be a row."""

    number: int
    text: str
    """Trimmed, and so empty for a blank line."""
    spaced: str
    """With its indentation and trailing spaces, which may be cells."""


class _Style(NamedTuple):
    """What tells a row from a rule, a comment or a code fence that looks like one."""

    is_table: bool
    is_narrow: bool
    """Whether rows have three cells, with spaces between."""
    has_tilde_cells: bool


def lines_of(text: str) -> list[Row]:
    """Without comments, code fences and a table's rules. Each list within a list becomes a line."""
    text = plain_text(text)
    if text.count("\n") > _MOST_LINES or len(text) - sum(map(text.count, " \t\n")) > _MOST_CHARACTERS:
        raise InvalidPositionError(
            f"the text is too long for a position, which has at most {MAX_CELLS:,} cells"
        )
    if text.count("\n") - text.count("\n\n") > MAX_CELLS + 1000:
        raise InvalidPositionError(f"no position has so many lines: the most is {MAX_CELLS:,}")
    # A keycap emoji is a digit followed by these two.
    text = text.replace("\ufe0f", "").replace("\u20e3", "")
    for bar in "│┃║":
        text = text.replace(bar, "|")
    for name, mark in _EMOJI_NAMES.items():
        text = text.replace(f":{name}:", mark)
    numbered = _numbered(text)
    start = [line for _, line in numbered[:_SAMPLE]]
    style = _Style(
        is_table=sum(line.count("|") > 1 or "][" in line for line in start) > 1,
        is_narrow=any(len(line[:_SAMPLE].split()) == 3 and is_row(line) for line in start),
        has_tilde_cells=any(_TILDE_CELL.search(line[:_SAMPLE]) and not has_words(line) for line in start),
    )
    kept = {line: _kept(line, style) for line in {line for _, line in numbered}}
    # A line of bombs is decoration, unless the board is in emoji too.
    bombs = {line for line in kept if not line.isascii() and not line.strip("💣💥 ")}
    if bombs and _BOARD_EMOJI.isdisjoint("".join(kept.keys() - bombs)):
        kept |= dict.fromkeys(bombs)
    return [Row(number, *both) for number, line in numbered if (both := kept[line])]


def _numbered(text: str) -> list[tuple[int, str]]:
    start = _NESTED.search(text)
    end = start and _NESTED_END.search(text, start.start())
    if not start or not end:
        return list(enumerate(text.split("\n"), 1))
    # What shares a line with the list, such as `array(` or `dtype=int8)`, is no row.
    lines = list(enumerate(text[: start.start()].split("\n")[:-1], 1))
    number, place = len(lines) + 1, start.start()
    if text[start.end() :].lstrip().startswith("[") or _NESTED.search(text, end.end()):
        raise InvalidPositionError(f"line {number} starts several layers or positions: give one list of rows")
    for row in islice(_LIST.finditer(text, place, end.end()), MAX_CELLS + 1):
        number += text.count("\n", place, row.start())
        place = row.start()
        cells = row[1].strip().removesuffix(",").split(",") if "," in row[1] else _ELEMENT.findall(row[1])
        lines.append(
            (number, _WHOLE_FLOAT.sub("", f"|{','.join(cell.strip(_AROUND_ELEMENT) for cell in cells)}|"))
        )
    number += text.count("\n", place, end.end())
    return lines + list(enumerate(text[end.end() :].split("\n")[1:], number + 1))


def _kept(line: str, style: _Style) -> tuple[str, str] | None:
    text = trimmed(line)
    # Tildes may be cells.
    if (
        (is_fence(line) and (text[:1] != "~" or (has_words(text) and not style.has_tilde_cells)))
        or (not text and "`" in line)
        or _is_comment(text, style.is_narrow)
    ):
        return None
    if len(text) > 2 and text.endswith("]"):
        text = _BRACKETS.sub("|", text).replace("'", "")
    is_box = not text.isascii() and _BOX_RULE.fullmatch(text)
    # Between two bars alone, dashes are a row.
    is_rule = style.is_table and _RULE.fullmatch(text) and not re.fullmatch(r"\|\s*-+\s*\|", text)
    if is_box or is_rule:
        return None
    return text, line.lstrip(">")


def _is_comment(text: str, is_narrow: bool) -> bool:
    """A row may start with a covered `#` too, and have a slip in it."""
    if not _COMMENT.match(text):
        return False
    words = text[:_SAMPLE].split()
    return len(words) < (3 if is_narrow else 4) or words[0] != "#" or not odd_cell(words)


def row_lengths(grid: Grid) -> list[int]:
    """How many cells each line of a grid's text has, in the cells' order."""
    return [len(row) for row in rows_of(grid) if row]


def is_spaced(grid: Grid) -> bool:
    """Whether a number can pass 9, so that cells need separating."""
    return most_neighbors(grid) > 9


def closed_up(text: str, grid: Grid) -> str:
    """A row without the room left for the grid's gaps."""
    return _GAPS.sub(" " if is_spaced(grid) else "", text) if has_gaps(grid) else text


def cells_of(text: str, length: int | None = None) -> list[str]:
    """A line's cells. Unseparated they are one character each, unless the row is known to hold only one."""
    if text in ("|-1|", "|10|"):
        return [text[1:-1]]
    inner = text.removeprefix("|").removesuffix("|").strip()
    cells = inner.split() if {",", ";", "|"}.isdisjoint(inner) else _SEPARATORS.split(inner, MAX_CELLS)
    return list(inner[: MAX_CELLS + 1]) if len(cells) == 1 and length != 1 else cells


@lru_cache(maxsize=256)
def _has_words(sample: str) -> bool:
    letters = set(filter(str.isalpha, sample.replace("None", "").replace("null", "").lower()))
    return len(letters) > 2 and len(letters - _CELL_LETTERS) > 1


def has_words(text: str) -> bool:
    """A notation has few letters, and most of those are well known."""
    return _has_words(text[:_SAMPLE])


def is_standard_row(text: str, length: int | None = None) -> bool:
    """Whether it is in `.mine` marks. Of unknown length it needs usual ones, or many a word would pass."""
    cells = cells_of(text, length)
    if not cells or not STANDARD.keys() >= set(cells):
        return False
    return 3 * _usual_count(cells) >= 2 * len(cells) if length is None else len(cells) == length


def is_row(text: str) -> bool:
    """Whether it could be a row in some notation."""
    return not has_words(text) and all(map(is_mark, set(cells_of(text))))


def _usual_count(cells: list[str]) -> int:
    return sum(map(USUAL.__contains__, cells))


def is_nearly_a_row(text: str, width: int) -> bool:
    """Whether it is a row with a slip in it, or with a remark after it."""
    cells = cells_of(text)
    if len(cells) == width and 3 * _usual_count(cells) >= width:
        return True
    return (
        width > 2
        and bool(cells)
        and (len(cells[0]) == _usual_count([*cells[0]]) == width or _usual_count(cells[:width]) == width)
    )


def odd_cell(cells: list[str]) -> str | None:
    """The only one that is no mark, unless it is a label such as `Size:`."""
    odd = [cell for cell in cells if not is_mark(cell.rstrip(":)"))]
    return odd[0] if len(odd) == 1 and not odd[0].endswith((":", "=")) else None


def is_counting(labels: list[str]) -> bool:
    """Whether they number or letter the rows or columns, in either direction."""
    if len(labels) < 2 or not {labels[0], labels[-1]} & {"0", "1", "00", "01", "a", "A"}:
        return False
    for ordered in labels, labels[::-1]:
        if ordered[0] in ("a", "A"):
            return all(label == chr(ord(ordered[0]) + place) for place, label in enumerate(ordered[:1000]))
        for first in 0, 1:
            numbered = enumerate(ordered, first)
            if all(label in (str(place), str(place % 10), f"{place:02}") for place, label in numbered):
                return True
    return False


def column_labels(text: str) -> list[str]:
    """The labels, if that is what the line holds. A corner may come before them."""
    cells = cells_of(text.lstrip("| \t"))
    has_corner = bool(cells) and not _NUMBER.fullmatch(cells[0])
    return next((labels for labels in (cells, cells[has_corner:]) if is_counting(labels)), [])


def _width_of(text: str) -> int:
    cells = cells_of(text)
    if cells and cells[0].endswith((":", ")")):
        return len(cells)
    return len(cells) if all(map(is_mark, set(cells))) else sum(map(len, cells))


def span_of_rows(lines: list[Row]) -> range:
    """From the first line that could be a row to the last. Only the captions around them are left out."""
    counts = Counter(line.text for line in lines if line.text)
    widths = {text: _width_of(text) for text in counts if not has_words(text)}
    standard = {text for text in widths if is_standard_row(text)}
    # The board is where most cells are. But a date or an underline can be longer than a small one.
    weights, heights = Counter[int](), Counter[int]()
    for text, width in widths.items():
        weights[width] += counts[text] * width
        heights[width] += counts[text] + (text in standard and width > 1 and not text.isdigit())
    of_rows = {
        width
        for text, width in widths.items()
        if not UNDERLINE.fullmatch(text) and not FIGURE.fullmatch(text)
    }
    width = max(weights, key=lambda each: (heights[each] > 1 and each in of_rows, weights[each]), default=0)
    rows = standard | {text for text in widths if widths[text] == width}
    marks = PUNCTUATION.union(USUAL, *rows)

    def belongs(line: Row, neighbor: Row) -> bool:
        text, strangers = line.text, set(line.text) - marks
        is_as_wide = _width_of(text) == width
        if not strangers:
            return is_as_wide or not has_words(text)
        if len(strangers) == 1 and is_as_wide:
            return True
        if not has_words(text) and not UNDERLINE.fullmatch(text) and not FIGURE.fullmatch(text):
            is_aligned = len(line.spaced) == len(neighbor.spaced) or any(
                line.spaced.count(mark) == neighbor.spaced.count(mark) > 1 for mark in ",;\t"
            )
            if (is_aligned and len(strangers) == 1) or strangers <= WELL_KNOWN:
                return True
        return is_nearly_a_row(text, width) or len(column_labels(text)) > 1

    filled = [place for place, line in enumerate(lines) if line.text]
    places = [place for place, at in enumerate(filled) if lines[at].text in rows]
    if not places:
        return range(0)
    first, last = places[0], places[-1]
    while first > 0 and belongs(lines[filled[first - 1]], lines[filled[first]]):
        first -= 1
    while last + 1 < len(filled) and belongs(lines[filled[last + 1]], lines[filled[last]]):
        last += 1
    return range(filled[first], filled[last] + 1)


def without_doubtful_ends(lines: list[Row], span: range) -> range:
    """Without the first and last lines that may be captions after all, such as `-----` or `No. 3`."""
    places = [place for place in span if lines[place].text]
    standard = [place for place in places if is_standard_row(lines[place].text)]
    if standard:
        width = len(cells_of(lines[standard[0]].text))
        sides = (
            [each for each in places if each < standard[0]],
            [each for each in places if each > standard[-1]],
        )
        if all(
            len(side) < 3 and all(_is_caption(lines[place].text, width) for place in side) for side in sides
        ):
            return range(standard[0], standard[-1] + 1)
    ends = {place for place in (places[0], places[-1]) if UNDERLINE.fullmatch(lines[place].text)}
    rest = [place for place in places if place not in ends]
    if not rest or any(lines[end].text[0] in lines[place].text for end in ends for place in rest):
        return span
    return range(rest[0], rest[-1] + 1)


def _is_caption(text: str, width: int) -> bool:
    strangers = set(text) - USUAL.keys() - PUNCTUATION
    if is_nearly_a_row(text, width):
        return False
    if UNDERLINE.fullmatch(text) or FIGURE.fullmatch(text):
        return True
    cells = len(cells_of(text))
    is_in_known_marks = strangers <= WELL_KNOWN and cells > 2
    return not is_in_known_marks and not (cells == width and len(strangers) < 2)
