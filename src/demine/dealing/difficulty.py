"""How hard a no-guess board is."""

from enum import StrEnum
from typing import NoReturn

from demine.board.checks import short_repr
from demine.errors import InvalidBoardError


class Difficulty(StrEnum):
    """The hardest technique without which some safe cell stays covered. The members go from easy to evil."""

    EASY = "easy"
    """One number at a time is enough."""
    MEDIUM = "medium"
    """It needs two numbers at once."""
    HARD = "hard"
    """It needs three or more."""
    EVIL = "evil"
    """It needs the mine total."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InvalidBoardError(
            f"unknown difficulty {short_repr(value)}; the difficulties are {', '.join(cls)}"
        )


def checked_difficulty(difficulty: object) -> Difficulty:
    return Difficulty(difficulty) if isinstance(difficulty, str) else Difficulty._missing_(difficulty)
