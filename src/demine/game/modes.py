"""The ways to play, which differ in how the mines are dealt."""

from enum import StrEnum
from typing import NoReturn

from demine.board.checks import short_repr
from demine.board.first_click import FirstClick, checked_first_click
from demine.dealing.bbbv_range import BbbvRange
from demine.dealing.difficulty import Difficulty, checked_difficulty
from demine.errors import InvalidBoardError


class Mode(StrEnum):
    PLAIN = "plain"
    NO_GUESS = "no-guess"
    """Logic alone clears the board from the first click."""
    MERCIFUL = "merciful"
    """A guess that was forced never kills."""
    STRICT = "strict"
    """The same, and a needless guess always does."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InvalidBoardError(f"unknown mode {short_repr(value)}; the modes are {', '.join(cls)}")


def redraws(mode: Mode) -> bool:
    """Whether the mines can still move once they are laid."""
    return mode in (Mode.MERCIFUL, Mode.STRICT)


def first_clicks_of(mode: Mode) -> tuple[FirstClick, ...]:
    """The rules that can keep the mode's promise."""
    if mode is Mode.NO_GUESS:
        return (FirstClick.OPENING,)
    return (FirstClick.SAFE, FirstClick.OPENING) if redraws(mode) else tuple(FirstClick)


def first_click_in(mode: Mode, wanted: object, usual: FirstClick) -> FirstClick:
    """The rule that was asked for or, if none was, the nearest to the usual one."""
    allowed = first_clicks_of(mode)
    if wanted is None:
        return usual if usual in allowed else allowed[0]
    rule = checked_first_click(wanted)
    if rule not in allowed:
        raise InvalidBoardError(f"in the {mode} mode the first click is {' or '.join(allowed)}, not {rule}")
    return rule


def difficulty_in(mode: Mode, wanted: object) -> Difficulty | None:
    """The one that was asked for, if the mode can have one."""
    if wanted is None:
        return None
    difficulty = checked_difficulty(wanted)
    if mode is not Mode.NO_GUESS:
        raise InvalidBoardError(f"only the {Mode.NO_GUESS} mode has a difficulty, not the {mode} mode")
    return difficulty


def bbbv_range_in(mode: Mode, wanted: BbbvRange) -> BbbvRange:
    if wanted and redraws(mode):
        raise InvalidBoardError(f"the mines move in the {mode} mode, so it cannot keep to a 3BV range")
    return wanted


def checked_mode(mode: object) -> Mode:
    if type(mode) is Mode:
        return mode
    return Mode(mode) if isinstance(mode, str) else Mode._missing_(mode)
