"""JSMinesweeper's `.mine`: a position as text."""

from itertools import islice, pairwise

from demine.board.grid import is_classic
from demine.board.position import Position
from demine.board.position_header import is_full_header
from demine.board.position_rows import is_row
from demine.board.typed_text import Line, typed_lines
from demine.formats.format import Format, Likeness, Source

_LINES_LOOKED_AT = 100
_CHARACTERS_LOOKED_AT = 100_000


def _likeness(source: Source) -> Likeness:
    lines = list(islice(typed_lines(source.text[:_CHARACTERS_LOOKED_AT]), _LINES_LOOKED_AT))
    if any(is_full_header(line) and is_row(below) for line, below in pairwise(lines)):
        return Likeness.SURE
    if any(map(is_full_header, lines)) or any(map(_are_covered_rows, pairwise(lines))):
        return Likeness.LIKELY
    return Likeness.FAINT if any(map(is_row, lines)) else Likeness.NONE


def _are_covered_rows(pair: tuple[Line, Line]) -> bool:
    """Rows of digits and F alone could be hex text, and a row alone could be a word."""
    upper, lower = pair
    are_rows = len(upper.text) == len(lower.text) > 1 and is_row(upper) and is_row(lower)
    return are_rows and not set("Hh?#").isdisjoint(upper.text + lower.text)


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
    read=lambda source: [
        Position.parse(source.text or source.data.decode(errors="replace"), mines=source.mines)
    ],
    likeness=_likeness,
    write=lambda position: str(position).encode(),
    cautions=_cautions,
    classic_only=False,
)
