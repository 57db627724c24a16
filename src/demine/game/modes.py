"""The ways to play, which differ in how the mines are dealt."""

from enum import StrEnum
from typing import NoReturn

from demine.board.checks import short_repr
from demine.board.first_click import FirstClick, checked_first_click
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

    @property
    def redraws(self) -> bool:
        """Whether the mines can still move once they are laid."""
        return self in (Mode.MERCIFUL, Mode.STRICT)

    @property
    def first_clicks(self) -> tuple[FirstClick, ...]:
        """The rules that can keep the mode's promise."""
        if self is Mode.NO_GUESS:
            return (FirstClick.OPENING,)
        return (FirstClick.SAFE, FirstClick.OPENING) if self.redraws else tuple(FirstClick)

    def first_click(self, wanted: object, usual: FirstClick) -> FirstClick:
        """The rule that was asked for or, if none was, the nearest to the usual one."""
        allowed = self.first_clicks
        if wanted is None:
            return usual if usual in allowed else allowed[0]
        rule = checked_first_click(wanted)
        if rule not in allowed:
            raise InvalidBoardError(
                f"in the {self} mode the first click is {' or '.join(allowed)}, not {rule}"
            )
        return rule

    def difficulty(self, wanted: object) -> Difficulty | None:
        if wanted is None:
            return None
        difficulty = checked_difficulty(wanted)
        if self is not Mode.NO_GUESS:
            raise InvalidBoardError(f"only the {Mode.NO_GUESS} mode has a difficulty, not the {self} mode")
        return difficulty


def checked_mode(mode: object) -> Mode:
    if type(mode) is Mode:
        return mode
    return Mode(mode) if isinstance(mode, str) else Mode._missing_(mode)
