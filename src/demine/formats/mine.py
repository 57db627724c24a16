"""JSMinesweeper's `.mine` and other notations: a position as text, or a layout in stars and dots."""

import re
from itertools import islice, pairwise

from demine.board import notation
from demine.board.checks import plural
from demine.board.codes import MINE, cells_with
from demine.board.grid import is_classic
from demine.board.layout import Layout
from demine.board.notation.captions import mine_counts
from demine.board.notation.header import is_full_header
from demine.board.notation.marks import SQUARES
from demine.board.notation.rows import has_words, is_standard_row, lines_of
from demine.board.position import Position
from demine.errors import InvalidFileError, InvalidPositionError, MissingTotalError
from demine.formats.format import Format, Likeness, Source

_LINES_LOOKED_AT = 100
_CHARACTERS_LOOKED_AT = 100_000
_COVERED_MARKS = SQUARES | set("Hh?#xX")
_HEX_ID_OR_LINK = re.compile(r"0x[0-9]|[=:]")
_STARS_AND_DOTS = re.compile(r"[*.\s,;|]+")


def _read(source: Source) -> list[Position | Layout]:
    text = source.text or source.data.decode(errors="replace")
    try:
        return [Position.parse(text, mines=source.mines)]
    except MissingTotalError:
        board, codes = notation.parse(text, needs_total=False)
        lines = [line.text for line in lines_of(text)]
        drawn = "".join(filter(_STARS_AND_DOTS.fullmatch, lines))
        if MINE not in codes or drawn.count("*") + drawn.count(".") != len(codes):
            raise
    if (counts := mine_counts(lines)) and codes.count(MINE) not in counts:
        raise InvalidFileError(
            f"its caption says {plural(min(counts), 'mine')}, but its rows have {codes.count(MINE):,}"
        )
    return [Layout(board.grid, cells_with(codes, MINE))]


def _likeness(source: Source) -> Likeness:
    try:
        start = lines_of(source.text[:_CHARACTERS_LOOKED_AT])
    except InvalidPositionError:
        return Likeness.FAINT
    lines = list(islice((line.text for line in start if line.text), _LINES_LOOKED_AT))
    if any(is_full_header(line) and is_standard_row(below) for line, below in pairwise(lines)):
        return Likeness.SURE
    if any(map(is_full_header, lines)) or any(map(_are_covered_rows, pairwise(lines))):
        return Likeness.LIKELY
    return Likeness.NONE if all(map(has_words, lines)) else Likeness.FAINT


def _are_covered_rows(pair: tuple[str, str]) -> bool:
    """Rows of digits and F alone could be hex text, and a row alone could be a word."""
    upper, lower = pair
    both = upper + lower
    if not len(upper) == len(lower) > 1 or has_words(both) or _HEX_ID_OR_LINK.search(both):
        return False
    is_layout = "*" in both and "." in both and bool(_STARS_AND_DOTS.fullmatch(both))
    return is_layout or "-1" in both or not _COVERED_MARKS.isdisjoint(both)


def _cautions(position: Position) -> list[str]:
    extensions = {
        f"the grid {position.board.grid}": not is_classic(position.board.grid),
        "a missing mine total": position.board.mines is None,
        "known mines (*)": position.known_mines,
        "blank cells (_)": position.blank,
    }
    used = [name for name, is_used in extensions.items() if is_used]
    return [f"only demine reads this in a .mine file: {', '.join(used)}"] if used else []


FORMAT = Format(
    ".mine",
    (".mine",),
    (Position,),
    read=_read,
    likeness=_likeness,
    write=lambda position: str(position).encode(),
    cautions=_cautions,
    classic_only=False,
)
