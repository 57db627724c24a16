"""What a player's mouse did."""

from enum import StrEnum
from typing import NamedTuple


class MouseKind(StrEnum):
    """The values are the names that RAWVF made common."""

    MOVE = "mv"
    LEFT_DOWN = "lc"
    LEFT_UP = "lr"
    RIGHT_DOWN = "rc"
    RIGHT_UP = "rr"
    MIDDLE_DOWN = "mc"
    MIDDLE_UP = "mr"
    SHIFT_LEFT_DOWN = "sc"
    """A left press whose release chords."""
    SWITCH_MARKS = "mt"
    """Question marks were switched on or off."""


class MouseEvent(NamedTuple):
    """`ms` is on the game's clock, so it is negative before the start.

    `x` and `y` are in the units of `Grid.polygon`, and can lie off the board.
    """

    ms: int
    kind: MouseKind
    x: float
    y: float
