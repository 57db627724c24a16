"""Masks, which say where a board has cells: drawn as text, or as hex digits on one line."""

import re

from demine.board.checks import plural, short_repr
from demine.errors import InvalidBoardError

# Keeps a board's one-line form short enough for a link or a message.
MOST_MASK_SPOTS = 10_000
CELL_MARKS = frozenset("#Xx*Oo@Hh1█■⬛＃１")  # noqa: RUF001
GAP_MARKS = frozenset(".-_0·□⬜．０")  # noqa: RUF001

_SEPARATORS = re.compile(r"[,;\t]")
# A word processor makes one character of three dots, and the rest cannot be seen.
_RETYPED = str.maketrans({"…": "...", "\ufeff": "", "\u200b": "", "\ufe0f": "", '"': ""})


def read_drawing(text: object) -> tuple[int, int, str]:
    """The width, height and hex digits of a drawing. Blank margins are dropped, and drawn ones are kept."""
    if not isinstance(text, str):
        raise InvalidBoardError(f"a mask is drawn as text, not {short_repr(text)}")
    marks = _marks(text)
    if not any(marks.values()):
        raise InvalidBoardError("the mask has no cells: draw each as #")
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    # Marks that never stand side by side were spaced out to look square.
    if all(x % 2 == columns.start % 2 for x, _ in marks) and not _has_fields(text):
        columns = columns[::2]
    check_spots(len(columns) * len(rows))
    bits = "".join("01"[marks.get((x, y), False)] for y in rows for x in columns)
    digits = -(-len(bits) // 4)
    return len(columns), len(rows), f"{int(bits.ljust(4 * digits, '0'), 2):0{digits}x}"


def _has_fields(text: str) -> bool:
    """Whether it comes from a spreadsheet. Tabs that only indent or trail do not count."""
    return any(_SEPARATORS.search(line.strip()) for line in text.splitlines())


def _marks(text: str) -> dict[tuple[int, int], bool]:
    """Whether each spot that is not blank holds a cell."""
    marks = {}
    has_fields = _has_fields(text)
    for y, line in enumerate(text.translate(_RETYPED).splitlines()):
        if line.lstrip().startswith("```"):
            continue
        for x, mark in enumerate(
            map(str.strip, _SEPARATORS.split(line) if has_fields else line.expandtabs())
        ):
            if mark in CELL_MARKS or mark in GAP_MARKS:
                marks[x, y] = mark in CELL_MARKS
                check_spots(len(marks))
            elif mark:
                raise InvalidBoardError(
                    f"line {y + 1} of the mask has {short_repr(mark)}: draw a cell as # and a gap as a dot"
                )
    return marks


def kept_spots(digits: object, spots: int) -> list[bool]:
    """Each digit holds four spots, row by row, the highest bit first."""
    check_spots(spots)
    if not isinstance(digits, str) or digits.strip("0123456789abcdef"):
        raise InvalidBoardError(f"a mask is written in the hex digits 0 to f, not as {short_repr(digits)}")
    needed = -(-spots // 4)
    if len(digits) != needed:
        raise InvalidBoardError(f"the mask has {plural(len(digits), 'digit')}, but its size needs {needed:,}")
    bits = f"{int(digits, 16):0{4 * needed}b}"
    if "1" in bits[spots:]:
        raise InvalidBoardError("the mask's last digit marks a cell beyond its size")
    return [bit == "1" for bit in bits[:spots]]


def check_spots(spots: int) -> None:
    if spots > MOST_MASK_SPOTS:
        raise InvalidBoardError(f"the mask is too large: the limit is {MOST_MASK_SPOTS:,} cells and gaps")
