"""What a player's mouse did."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from demine.board.checks import short_repr

_FARTHEST = 10**12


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


def mouse_to_data(events: Sequence[MouseEvent], cell_pixels: int) -> list[list[object]]:
    """An integer is a position in pixels, which is short. Any other is kept as it is, as a float."""

    def place(value: float) -> float:
        pixels = round(value * cell_pixels)
        return pixels if pixels / cell_pixels == value else float(value)

    return [[ms, kind, place(x), place(y)] for ms, kind, x, y in events]


def mouse_from_data(data: Iterable[Any], cell_pixels: int) -> tuple[MouseEvent, ...]:
    def place(value: Any) -> float:  # noqa: ANN401 - whatever the JSON held
        if type(value) not in (int, float) or not abs(value) < _FARTHEST:
            raise ValueError(f"{short_repr(value)} is not a position of the mouse")
        return value / cell_pixels if type(value) is int else float(value)

    events: list[MouseEvent] = []
    for ms, kind, x, y in data:
        if type(ms) is not int or abs(ms) > _FARTHEST or (events and ms < events[-1].ms):
            raise ValueError(f"{short_repr(ms)} cannot be the time of mouse event {len(events) + 1}")
        events.append(MouseEvent(ms, MouseKind(kind), place(x), place(y)))
    return tuple(events)
