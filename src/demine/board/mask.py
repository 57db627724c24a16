"""Masks, which say where a board has cells: drawn as text, or as hex digits on one line."""

from demine.board.checks import plural, short_repr
from demine.errors import InvalidBoardError

# Keeps a board's one-line form short enough for a link or a message.
MOST_MASK_SPOTS = 10_000
CELL_MARKS = "#X*O@H1"
GAP_MARKS = ". -_0"


def read_drawing(text: object) -> tuple[int, int, str]:
    """The width, height and hex digits of a drawing, without the margins around it."""
    if not isinstance(text, str):
        raise InvalidBoardError(f"a mask is drawn as text, not {short_repr(text)}")
    cells = set()
    for y, line in enumerate(text.removeprefix("\ufeff").splitlines()):
        for x, mark in enumerate(line.rstrip().expandtabs()):
            if mark.upper() in CELL_MARKS:
                cells.add((x, y))
            elif mark not in GAP_MARKS:
                raise InvalidBoardError(
                    f"line {y + 1} of the mask has {mark!r}: draw a cell as # and a gap as ."
                )
        check_spots(len(cells))
    if not cells:
        raise InvalidBoardError("the mask has no cells: draw each as #")
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    check_spots(len(columns) * len(rows))
    bits = "".join("01"[(x, y) in cells] for y in rows for x in columns)
    digits = -(-len(bits) // 4)
    return len(columns), len(rows), f"{int(bits.ljust(4 * digits, '0'), 2):0{digits}x}"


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
