"""Checks of the plain values that callers pass in."""

from operator import index
from reprlib import repr as short_repr
from typing import SupportsIndex

from demine.errors import DemineError, InvalidBoardError


def whole_number(value: object, what: str, error: type[DemineError] = InvalidBoardError) -> int:
    """Accept any integer, NumPy's too, as the plain int that compiled code insists on."""
    if not isinstance(value, SupportsIndex):
        raise error(f"{what} must be a whole number, not {short_repr(value)}")
    return index(value)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
