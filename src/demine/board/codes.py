"""One byte a cell: the form in which the engine and the solver hold a board.

A code up to MAX_NUMBER is that number. Codes from COVERED up are cells whose content is unknown.
"""

from operator import index
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64, u8

MAX_NUMBER: Final = 99
# Only a drawing has these three. There, MINE is the one that went off.
START: Final = 248
WRONG_FLAG: Final = 249
SHOWN_MINE: Final = 250

BLANK: Final = 251
MINE: Final = 252
COVERED: Final = 253
FLAG: Final = 254
QUESTION: Final = 255


def encode(numbers: list[Any]) -> bytes:
    """Raises ValueError, with the cell as its argument, for anything but None or a number in range."""
    codes = vec[u8]([COVERED] * len(numbers))
    for cell in range(i64(len(numbers))):
        entry = numbers[cell]
        if entry is None:
            continue
        if isinstance(entry, bool):
            raise ValueError(cell)
        try:
            number = entry if isinstance(entry, int) else index(entry)
        except TypeError:
            raise ValueError(cell) from None
        if number < 0 or number > MAX_NUMBER:
            raise ValueError(cell)
        codes[cell] = u8(number)
    return bytes(codes)


def decode(codes: bytes) -> tuple[int | None, ...]:
    numbers: list[int | None] = [None] * len(codes)
    for cell in range(i64(len(codes))):
        if codes[cell] <= MAX_NUMBER:
            numbers[cell] = codes[cell]
    return tuple(numbers)


def cells_with(codes: bytes, code: int) -> list[int]:
    return [cell for cell in range(len(codes)) if codes[cell] == code]
