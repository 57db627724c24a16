"""EVF 0 to 4 and their sets: the replays of Metasweeper. `evf_writing` writes version 4."""

import struct
from collections.abc import Iterator

from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.errors import InvalidFileError
from demine.formats import evf_writing
from demine.formats.binary import Cursor, unix_date
from demine.formats.decoding import decoded_name
from demine.formats.evf_writing import MOUSE_STEP, PAUSE, TRANSCODED, VERSION, WON
from demine.formats.format import Format, Likeness, Source
from demine.formats.replay_reading import (
    MOST_EVENTS,
    MOUSE_CODES,
    TOO_MANY_EVENTS,
    Event,
    Recording,
    replays_of,
)
from demine.formats.variants import NOTE_PREFIX, variant_named
from demine.game.mouse import MouseKind
from demine.game.replay import Replay

_LEFT, _RIGHT, _MIDDLE = 2, 4, 6
"""The codes of the presses. A release is one more."""
_PRE_FLAG, _BOTH = 8, 9
_TOGGLES = {10: _LEFT, 11: _RIGHT, 12: _MIDDLE}
_MOUSE = range(1, 13)
_OLD_MOUSE = struct.Struct(">IHH")
_OLD_CHECKSUM_SIZE = 32
_TEXT_METRIC = 201
_SKIPPED = {**dict.fromkeys((81, 82, 83, 99), 0), **dict.fromkeys(range(100, 122), 2), 200: 10, 201: 2}
"""Version 4's other events, and how many bytes follow their step in time."""

Coded = tuple[int, int, int, int]
"""An Event with the file's code in place of its kind."""


def read(data: bytes) -> Replay:
    return _recording(Cursor("EVF", data)).replay()


def read_set(data: bytes) -> list[Replay]:
    return list(replays_of("EVF set", map(_recording, _games(data))))


def _games(data: bytes) -> Iterator[Cursor]:
    cursor = Cursor("EVF set", data)
    version, checksum_size = cursor.numbers("BH", "the header")
    if version:
        raise cursor.error(f"the version is {version}, and demine reads 0", 0)
    while cursor.left:
        cursor.terminated("a game's name")
        game = cursor.section(cursor.number(4, "a game's size"), "a game")
        cursor.take(checksum_size, "a game's checksum")
        yield game


def _recording(cursor: Cursor) -> Recording:
    version = cursor.number(1, "the header")
    if version > VERSION:
        raise cursor.error(f"the version is {version}, and demine reads 0 to {VERSION}", cursor.place - 1)
    if version:
        return _of_version(cursor, version)
    # ms-toollib writes version 2 under the number 0. The right reading ends where the file does.
    readings, refusals = [], []
    for version in 0, 2:
        again = Cursor(cursor.name, cursor.data, cursor.place, cursor.end)
        try:
            readings.append((_of_version(again, version), again.left))
        except InvalidFileError as error:
            refusals.append((again.place, error))
    if not readings:
        raise max(refusals, key=lambda refusal: refusal[0])[1]
    return min(readings, key=lambda reading: reading[1])[0]


def _of_version(cursor: Cursor, version: int) -> Recording:
    summary, *_, height, width, mines = cursor.numbers("BBBBH" if version >= 3 else "BBBH", "the header")
    grid = cursor.grid(width, height, mines)
    cell_pixels, mode = cursor.numbers("BH2x", "the header")
    if not cell_pixels:
        raise cursor.error("the size of a cell is 0", cursor.place - 5)
    encoding = b""
    if version == VERSION:
        ms, started = cursor.numbers("I2xQ8x", "the header")
        program, *transcoding, player, _, _ = _texts(cursor, 6 if summary & TRANSCODED else 4)
        encoding = transcoding[1] if transcoding else b""
        cursor.counted("the device id", 2)
    else:
        ms = cursor.number(3, "the header")
        program, player, _, _, start, *_ = _texts(cursor, 8 if version >= 2 else 7)
        started = int(start) if start.isdigit() and len(start) < 20 else 0
    layout = _layout(cursor, grid, mines)
    metrics = _texts(cursor, cursor.number(2, "the names of the metrics")) if version == VERSION else []
    notes = (each.decode(errors="replace").partition("=") for each in metrics)
    return Recording(
        layout,
        _events(_stepped(cursor) if version == VERSION else _absolute(cursor), cursor),
        ms,
        _player(player, encoding),
        decoded_name(program),
        unix_date(started),
        variant_named(mode),
        cell_pixels,
        says_won=bool(summary & WON),
        clock_starts_early=True,
        notes={
            key.removeprefix(NOTE_PREFIX): value for key, _, value in notes if key.startswith(NOTE_PREFIX)
        },
    )


def _player(name: bytes, encoding: bytes) -> str:
    """A transcoder names the original's encoding, whether or not it has turned the name into UTF-8."""
    try:
        return decoded_name(name, ("utf-8", encoding.decode())) if encoding else decoded_name(name)
    except ValueError:
        return decoded_name(name)


def _texts(cursor: Cursor, count: int) -> list[bytes]:
    return [cursor.terminated("the names") for _ in range(count)]


def _layout(cursor: Cursor, grid: Grid, count: int) -> Layout:
    start, size = cursor.place, (len(grid) + 7) // 8
    bits = f"{cursor.number(size, 'the mines'):0{8 * size}b}"[: len(grid)]
    if bits.count("1") != count:
        raise cursor.error(f"the header promises {count} mines, but the board has {bits.count('1')}", start)
    return Layout(grid, [cell for cell, bit in enumerate(bits) if bit == "1"])


def _absolute(cursor: Cursor) -> Iterator[Coded]:
    """The events up to version 3."""
    while cursor.left >= _OLD_MOUSE.size and cursor.data[cursor.place] in _MOUSE:
        first, x, y = _OLD_MOUSE.unpack_from(cursor.data, cursor.place)
        cursor.place += _OLD_MOUSE.size
        yield first & 0xFFFFFF, first >> 24, x, y
    code = cursor.number(1, "the events")
    if code in _MOUSE:
        raise cursor.cut_short("the events")
    if code not in (0, 255):
        raise cursor.error(f"{code} is not the code of an event", cursor.place - 1)
    cursor.take(0 if code else _OLD_CHECKSUM_SIZE, "the checksum")


def _stepped(cursor: Cursor) -> Iterator[Coded]:
    """The events of version 4, each of which gives its difference from the one before."""
    data, ms, x, y = cursor.data, 0, 0, 0
    for _ in range(2 * MOST_EVENTS):
        if cursor.place + MOUSE_STEP.size <= cursor.end and data[cursor.place] in _MOUSE:
            code, wait, right, down = MOUSE_STEP.unpack_from(data, cursor.place)
            cursor.place += MOUSE_STEP.size
            ms, x, y = ms + wait, x + right, y + down
            yield ms, code, x, y
            continue
        code = cursor.number(1, "the events")
        if code == 0:
            cursor.counted("the checksum", 2)
            return
        if code in _MOUSE:
            raise cursor.cut_short("the events")
        if code != PAUSE and code not in _SKIPPED:
            raise cursor.error(f"{code} is not the code of an event", cursor.place - 1)
        ms += cursor.number(2 if code == PAUSE else 1, "the events")
        cursor.take(_SKIPPED.get(code, 0), "the events")
        if code == _TEXT_METRIC:
            cursor.terminated("the events")
    raise cursor.error(TOO_MANY_EVENTS)


def _events(coded: Iterator[Coded], cursor: Cursor) -> list[Event]:
    """Spell out the codes that depend on which buttons are down."""
    events: list[Event] = []
    down: set[int] = set()
    for ms, code, x, y in coded:
        if len(events) >= MOST_EVENTS:
            raise cursor.error(TOO_MANY_EVENTS)
        if code == 1:
            events.append((ms, MouseKind.MOVE, x, y))
            continue
        if code == _PRE_FLAG:
            plain = [_RIGHT, _RIGHT + 1]
        elif code == _BOTH:
            plain = [press for press in (_LEFT, _RIGHT) if press not in down]
        else:
            plain = [_TOGGLES[code] + (_TOGGLES[code] in down) if code in _TOGGLES else code]
        for each in plain:
            (down.discard if each % 2 else down.add)(each - each % 2)
            events.append((ms, MOUSE_CODES[each], x, y))
    return events


def _has_a_header(cursor: Cursor) -> bool:
    try:
        version = cursor.number(1, "the header")
        *_, height, width, mines, pixels, mode, bbbv = cursor.numbers(
            "2xBBHBHH" if version >= 3 else "xBBHBHH", "the header"
        )
    except InvalidFileError:
        return False
    is_board = mines < width * height and bbbv <= width * height - mines
    return version <= VERSION and is_board and pixels >= 5 and (mode <= 16 or mode == 65535)


def _likeness(source: Source) -> Likeness:
    return Likeness.LIKELY if _has_a_header(Cursor("EVF", source.data)) else Likeness.NONE


def _set_likeness(source: Source) -> Likeness:
    cursor = Cursor("EVF set", source.data)
    try:
        version, _ = cursor.numbers("BH", "the header")
        cursor.terminated("a game's name")
        cursor.take(4, "a game's size")
    except InvalidFileError:
        return Likeness.NONE
    return Likeness.LIKELY if version == 0 and _has_a_header(cursor) else Likeness.NONE


FORMAT = Format(
    "EVF",
    (".evf",),
    (Replay,),
    read=lambda source: [read(source.data)],
    likeness=_likeness,
    write=evf_writing.write,
    losses=evf_writing.losses,
)
SET_FORMAT = Format(
    "EVF set", (".evfs", ".evs"), (Replay,), read=lambda source: read_set(source.data), likeness=_set_likeness
)
