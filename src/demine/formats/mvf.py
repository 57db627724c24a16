"""MVF: the replays of Minesweeper Clone, which samples the state of the buttons."""

import re
import struct
from collections.abc import Iterable, Iterator
from itertools import islice
from math import cos, sin, sqrt

from demine.board.layout import Layout
from demine.errors import InvalidFileError
from demine.formats.binary import Cursor, local_date
from demine.formats.decoding import decoded_name
from demine.formats.format import Format, Likeness, Source
from demine.formats.replay_reading import MOST_EVENTS, TOO_MANY_EVENTS, Event, Recording
from demine.game.game import Status
from demine.game.mouse import MouseKind
from demine.game.replay import Replay

_PROGRAM = "Minesweeper Clone"
_MAGIC = b"\x11\x4d"
_YEAR_PLACE = 27
_VERSIONS = {b"5": ("0.97", 74), b"8": ("0.97", 74), b"6": ("2006", 71), b"7": ("2007", 71)}
"""By the last digit of the header's years: the version, and where the body starts."""
_MODES = {2: "density", 3: "upk", 4: "cheat"}
_LEFT, _MIDDLE, _RIGHT = 1, 2, 4
_BUTTONS = (
    (_LEFT, MouseKind.LEFT_DOWN, MouseKind.LEFT_UP),
    (_RIGHT, MouseKind.RIGHT_DOWN, MouseKind.RIGHT_UP),
    (_MIDDLE, MouseKind.MIDDLE_DOWN, MouseKind.MIDDLE_UP),
)
_OLD_SAMPLE = struct.Struct(">BBBHHx")
_OLD_NAME_SIZE = 100
_LAP_MS = 256_000
_LONGEST_LAST_PRESS_MS = 10_000
_NOT_A_NAME = re.compile(rb"[\x00-\x08]")

Sample = tuple[int, int, int, int]
"""Milliseconds, the buttons that are down, x and y."""


def read(data: bytes) -> Replay:
    if data.startswith(_MAGIC) and len(data) <= _YEAR_PLACE:
        raise Cursor("MVF", data).cut_short("the header")
    version = _version(data)
    return _scrambled(data, *version).replay() if version else _old(data)


def _version(data: bytes) -> tuple[str, int] | None:
    if data.startswith(b"\0\0"):
        return "0.97", 7
    return _VERSIONS.get(data[_YEAR_PLACE : _YEAR_PLACE + 1]) if data.startswith(_MAGIC) else None


def _scrambled(data: bytes, version: str, body: int) -> Recording:
    cursor, is_097 = Cursor("MVF", data), version == "0.97"
    cursor.take(body, "the header")
    month, day, year, hour, minute, second, mode = cursor.numbers("BBHBBBxB", "the date")
    if is_097:
        seconds, hundredths, bbbv, solved = cursor.numbers("HBHH6x", "the result")
        ms, says_won = 1000 * seconds + 10 * hundredths, solved == bbbv > 0
    else:
        ms, says_won = cursor.number(3, "the result"), False
    marks = cursor.number(1, "the settings")
    layout = _layout(cursor, base=1)
    player = decoded_name(cursor.counted("the player"))
    key, count = cursor.number(2, "the key"), cursor.number(3, "the count of samples")
    size = 5 if is_097 else 6
    samples = _unscrambled(cursor.take(count * size, f"its {count:,} samples"), key, size)
    return Recording(
        layout,
        _events(cursor, map(_sample_097 if is_097 else _sample_2006, samples)),
        ms,
        player,
        f"{_PROGRAM} {version}",
        local_date(year, month, day, hour, minute, second),
        _MODES.get(mode, ""),
        marks=bool(marks),
        says_won=says_won,
    )


def _layout(cursor: Cursor, base: int) -> Layout:
    width, height, mines = cursor.numbers("BBH", "the board's size")
    return cursor.layout(cursor.grid(width, height, mines), mines, base=base)


def _unscrambled(data: bytes, key: int, size: int) -> Iterator[int]:
    """Each sample's bits in their true order, which the digits of some functions of the key give."""
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    values = cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d)
    digits = "".join(f"{round(abs(value) * 10**8):08d}"[:8] for value in values[:size])
    true_bit = {place: bit for bit, place in enumerate(sorted(range(8 * size), key=digits.__getitem__))}
    columns = []
    for byte in range(size):
        table = [0]
        for bit in range(8):
            table += [value | 1 << true_bit[8 * byte + bit] for value in table]
        columns.append(map(table.__getitem__, data[byte::size]))
    return map(sum, zip(*columns, strict=True))


def _buttons(bits: int) -> int:
    return (bits & 1) * _RIGHT | bits & _MIDDLE | (bits >> 2 & 1) * _LEFT


def _sample_097(bits: int) -> Sample:
    ms = 1000 * (bits >> 28 & 1023) + 10 * (bits >> 21 & 127)
    return ms, _buttons(bits), bits >> 12 & 511, bits >> 3 & 511


def _sample_2006(bits: int) -> Sample:
    return bits >> 25 & 0x3FFFFF, _buttons(bits), (bits >> 14 & 2047) - 32, (bits >> 3 & 2047) - 32


def _old(data: bytes) -> Replay:
    """Versions up to 0.96 have no header, and differ in what follows the samples."""
    cursor = Cursor("MVF", data)
    layout = _layout(cursor, base=0)
    (marks,) = cursor.numbers("Bx", "the settings")
    if not data[-1:].isdigit() and not data[-22:-21].isdigit():
        version, trailer = "0.96 or older", 125
    else:
        version, trailer = ("0.76", 113) if data[-13:-10] == b"   " else ("0.75 or older", 13)
    if cursor.left < trailer + _OLD_SAMPLE.size:
        raise cursor.cut_short("the samples")
    body = cursor.take(cursor.left - trailer, "the samples")
    seconds, hundredths = cursor.numbers("HB", "the time")
    name = cursor.take(_OLD_NAME_SIZE, "the player").rstrip(b" \0") if trailer > _OLD_NAME_SIZE else b""
    cut_short = cursor.error("the game's time is not here, so the file is cut short", len(data) - trailer)
    if hundredths > 99 or _NOT_A_NAME.search(name):
        raise cut_short
    ms = 1000 * seconds + 10 * hundredths
    samples = list(islice(_old_samples(body, ms), MOST_EVENTS + 1))
    if len(samples) > MOST_EVENTS:
        raise cursor.error(TOO_MANY_EVENTS)
    if not samples or ms - samples[-1][0] > _LONGEST_LAST_PRESS_MS:
        raise cut_short
    last_ms, _, x, y = samples[-1]
    # The last release can be missing.
    events = _events(cursor, [*samples, (last_ms, 0, x, y)])
    program = f"{_PROGRAM} {version}"
    replay = Recording(layout, events, ms, decoded_name(name), program, marks=bool(marks)).replay()
    # No length is stored, so only this tells a trailer from whatever stood before a cut.
    is_sound = trailer > _OLD_NAME_SIZE and len(samples) == len(body) // _OLD_SAMPLE.size
    if not is_sound and replay.status not in (Status.WON, Status.LOST):
        raise cut_short
    return replay


def _old_samples(body: bytes, game_ms: int) -> Iterator[Sample]:
    last_ms = 0
    whole = body[: len(body) - len(body) % _OLD_SAMPLE.size]
    for seconds, hundredths, buttons, x, y in _OLD_SAMPLE.iter_unpack(whole):
        # The seconds are one byte, which starts again from 0 in a long game.
        ms = last_ms - last_ms % _LAP_MS + 1000 * seconds + 10 * hundredths
        if ms < last_ms - _LAP_MS // 2:
            ms += _LAP_MS
        if not last_ms <= ms <= game_ms:
            return
        yield ms, buttons, x, y
        last_ms = ms


def _events(cursor: Cursor, samples: Iterable[Sample]) -> list[Event]:
    events: list[Event] = []
    held, position = 0, None
    for ms, buttons, x, y in samples:
        if (x, y) != position:
            events.append((ms, MouseKind.MOVE, x, y))
        if buttons != held:
            events += [(ms, press, x, y) for button, press, _ in _BUTTONS if button & buttons & ~held]
            events += [(ms, release, x, y) for button, _, release in _BUTTONS if button & held & ~buttons]
        held, position = buttons, (x, y)
        if len(events) > MOST_EVENTS:
            raise cursor.error(TOO_MANY_EVENTS)
    return events


def _likeness(source: Source) -> Likeness:
    data = source.data
    if data.startswith(_MAGIC + b"ine"):
        return Likeness.SURE
    cursor = Cursor("MVF", data)
    try:
        if version := _version(data):
            cursor.take(version[1] + 23, "the header")
            return Likeness.LIKELY if _layout(cursor, base=1).mines else Likeness.NONE
        # An MBF is the same up to here, and then stops.
        return Likeness.LIKELY if _layout(cursor, base=0).mines and cursor.left > 22 else Likeness.NONE
    except InvalidFileError:
        return Likeness.NONE


FORMAT = Format("MVF", (".mvf",), (Replay,), read=lambda source: [read(source.data)], likeness=_likeness)
