"""What protects the first click."""

from enum import StrEnum
from typing import NoReturn

from demine.board.checks import short_repr
from demine.errors import InvalidBoardError


class FirstClick(StrEnum):
    ANY = "any"
    """It can be a mine."""
    SAFE = "safe"
    """The mines are spread uniformly over the other cells."""
    OPENING = "opening"
    """It is a zero: the mines are spread uniformly outside it and its neighbours."""
    RELOCATE = "relocate"
    """Windows XP's rule: a mine under it moves to the first free cell."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InvalidBoardError(
            f"unknown first-click rule {short_repr(value)}; the rules are {', '.join(cls)}"
        )


def checked_first_click(rule: object) -> FirstClick:
    if type(rule) is FirstClick:
        return rule
    return FirstClick(rule) if isinstance(rule, str) else FirstClick._missing_(rule)
