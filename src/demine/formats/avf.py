"""AVF: the replays of Minesweeper Arbiter."""

import re
import struct
from datetime import datetime

from demine.formats.binary import Cursor, local_date
from demine.formats.decoding import decoded_name
from demine.formats.format import Format, Likeness, Source
from demine.formats.replay_reading import MOST_EVENTS, TOO_MANY_EVENTS, Event, Recording, without_copyright
from demine.game.mouse import MouseKind
from demine.game.replay import Replay

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_LEVEL_PLACE = 5
_MARKS_ON = 17
_KINDS = {
    1: MouseKind.MOVE,
    3: MouseKind.LEFT_DOWN,
    5: MouseKind.LEFT_UP,
    21: MouseKind.LEFT_UP,
    9: MouseKind.RIGHT_DOWN,
    17: MouseKind.RIGHT_UP,
    145: MouseKind.RIGHT_UP,
    33: MouseKind.MIDDLE_DOWN,
    65: MouseKind.MIDDLE_UP,
    193: MouseKind.MIDDLE_UP,
    11: MouseKind.SHIFT_LEFT_DOWN,
}
_EVENT = struct.Struct("BbBBBbBB")
_STAMP = re.compile(rb"\[[0-3]\|")
_DATED_STAMP = re.compile(rb"\[[0-3]\|[0-9WHM|.:]{8}")
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
_DATE = re.compile(
    r"(?<![0-9])" + r"([0-9]{1,2})\." * 2 + r"([0-9]{4})\." + r"([0-9]{1,2}):" * 3 + "([0-9]+)"
)
_CHECKSUM = b"cs="
_CHECKSUM_SIZE = 17


def read(data: bytes) -> Replay:
    cursor = Cursor("AVF", data)
    version, level = cursor.numbers("B4xB", "the header")
    if level == _CUSTOM:
        last_column, last_row, mines = cursor.numbers("BBH", "the board's size")
        width, height = last_column + 1, last_row + 1
    elif level in _LEVELS:
        width, height, mines = _LEVELS[level]
    else:
        raise cursor.error(f"the level is {level}, not one of 3 to 6", _LEVEL_PLACE)
    layout = cursor.layout(cursor.grid(width, height, mines), mines, base=1, row_first=True)

    opening = _STAMP.search(data, cursor.place)
    closing = data.find(b"]", opening.end()) if opening else -1
    if not opening or closing < 0:
        raise cursor.cut_short("the stamp with the game's date")
    stamp = data[opening.start() : closing]
    first = _FIRST_EVENT.search(data, closing + 1)
    cursor.place = first.start() if first else len(data)
    events = _events(cursor)
    player, program = _names(cursor)
    return Recording(
        layout,
        events,
        events[-1][0],
        player,
        program or ("Minesweeper Arbiter" if version else "FreeSweeper"),
        stamped_date(stamp.decode("latin-1")),
        marks=data[opening.start() - 2] == _MARKS_ON,
        says_won=b"|HS" in stamp,
    ).replay()


def stamped_date(text: str) -> datetime | None:
    """The first whole date in Arbiter's notation. Its oldest versions give no month or year."""
    if not (match := _DATE.search(text)):
        return None
    day, month, year, hour, minute, second = map(int, match.groups()[:-1])
    return local_date(year, month, day, hour, minute, second, 1000 * int(match[7][-3:]))


def _events(cursor: Cursor) -> list[Event]:
    start = cursor.place
    events: list[Event] = []
    # Not a memoryview: CPython can crash on collecting one that a kept error's frame still reads.
    records = _EVENT.iter_unpack(cursor.data[start : cursor.end - cursor.left % _EVENT.size])
    for code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low in records:
        seconds = seconds_high << 8 | seconds_low
        if not seconds:
            cursor.place = start + _EVENT.size * len(events)
            return events
        if code not in _KINDS or len(events) == MOST_EVENTS:
            cause = TOO_MANY_EVENTS if code in _KINDS else f"{code} is not the code of a mouse event"
            raise cursor.error(cause, start + _EVENT.size * len(events))
        ms = 1000 * (seconds - 1) + 10 * hundredths
        events.append((ms, _KINDS[code], x_high << 8 | x_low, y_high << 8 | y_low))
    raise cursor.cut_short("the events")


def _names(cursor: Cursor) -> tuple[str, str]:
    """The player and the program, which are the last two lines."""
    checksum = cursor.data.find(_CHECKSUM, cursor.place)
    if checksum < 0:
        raise cursor.cut_short("the checksum")
    cursor.place = checksum + len(_CHECKSUM)
    cursor.take(_CHECKSUM_SIZE, "the checksum")
    lines = cursor.take(cursor.left, "the names").rstrip(b"\r\n\0").rsplit(b"\r", 2)[-2:]
    if len(lines) < 2 or lines[0].lstrip().startswith((b"RealTime:", b"Skin:")):
        return "", ""
    return decoded_name(lines[0]), without_copyright(decoded_name(lines[1]))


def _likeness(source: Source) -> Likeness:
    data = source.data
    if len(data) <= _LEVEL_PLACE or data[_LEVEL_PLACE] not in (*_LEVELS, _CUSTOM):
        return Likeness.NONE
    return Likeness.SURE if _DATED_STAMP.search(data) else Likeness.FAINT


FORMAT = Format("AVF", (".avf",), (Replay,), read=lambda source: [read(source.data)], likeness=_likeness)
