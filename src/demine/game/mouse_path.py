"""The way that the mouse came to a click in one of demine's own games. docs/formats.md has the format.

The page writes it, and a session keeps the text unread, so that it costs the click no time.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase, digits

from demine.game.mouse import MouseEvent, MouseKind

PIXELS_A_CELL = 16
# Five characters hold any number, and three numbers make a point.
PATTERN = r"\A(?:(?:[g-z0-9+/]{0,4}+[A-Za-f]){3})*+\Z"
LONGEST_PATH = 30_000

_VALUES = {letter: value for value, letter in enumerate(ascii_uppercase + ascii_lowercase + digits + "+/")}
_MORE = 32


def checked_path(path: object) -> str:
    if not isinstance(path, str) or len(path) > LONGEST_PATH or not re.match(PATTERN, path):
        raise ValueError("a mouse path is damaged")
    return path


def events_of(path: str, click_ms: int, earliest_ms: int) -> list[MouseEvent]:
    """Its last point is the click, by whose time the others are set on the game's clock."""
    numbers, points, ms, x, y = _numbers(path), [], 0, 0, 0
    for wait, dx, dy in zip(numbers, numbers, numbers, strict=True):
        ms, x, y = ms + abs(wait), x + dx, y + dy
        points.append((ms, x / PIXELS_A_CELL, y / PIXELS_A_CELL))
    start = click_ms - ms
    return [MouseEvent(max(start + after, earliest_ms), MouseKind.MOVE, x, y) for after, x, y in points]


def _numbers(path: str) -> Iterator[int]:
    """Base 64 VLQ, as in source maps."""
    number = shift = 0
    for letter in path:
        value = _VALUES[letter]
        number, shift = number | value % _MORE << shift, shift + 5
        if value < _MORE:
            yield -(number >> 1) if number & 1 else number >> 1
            number = shift = 0
