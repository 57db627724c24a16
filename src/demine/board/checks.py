"""Checks of the plain values that callers pass in."""

import reprlib
from operator import index
from typing import SupportsIndex, cast

from demine.errors import DemineError, InvalidBoardError

# Python refuses to write out very long numbers, so no message could quote one.
MOST_BITS = 2000


def short_repr(value: object) -> str:
    """A value as a message quotes it."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "a number too long to show"


def whole_number(value: object, what: str, error: type[DemineError] = InvalidBoardError) -> int:
    """Accept any integer, NumPy's too, as the plain int that compiled code insists on.

    True and False are refused: a mask given in place of a list of cells would pass for cells 0 and 1.
    """
    try:
        number = None if isinstance(value, bool) else index(cast(SupportsIndex, value))
    except TypeError:
        number = None
    if number is None:
        raise error(f"{what} must be a whole number, not {short_repr(value)}")
    if number.bit_length() > MOST_BITS:
        raise error(f"{what} has too many digits")
    return number


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
