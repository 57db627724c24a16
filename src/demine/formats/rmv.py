"""RMV 1 and 2: the replays of Viennasweeper."""

import struct

from demine.formats.binary import Cursor, unix_date
from demine.formats.decoding import CODE_PAGES, decoded_name
from demine.formats.format import Format, Likeness, Source
from demine.formats.replay_reading import (
    MOST_EVENTS,
    MOUSE_CODES,
    TOO_MANY_EVENTS,
    Event,
    Recording,
    without_copyright,
)
from demine.formats.variants import variant_named
from demine.game.mouse import MouseKind
from demine.game.replay import CLASSIC_PIXELS, Replay

_MAGIC = b"*rmv"
_WON = 16
_ENDS = 15, _WON, 17
_SHORT_MOVE = 28
_LOOKS = dict.fromkeys([*range(9, 15), *range(18, 28)], 2) | dict.fromkeys(_ENDS, 3)
_SIZES = {
    1: _LOOKS | dict.fromkeys(MOUSE_CODES, 8) | {0: 4},
    2: _LOOKS | dict.fromkeys(MOUSE_CODES, 8) | {_SHORT_MOVE: 2},
}
"""For each version, how many bytes follow an event's code."""
_MOUSE = {1: struct.Struct(">IxHH"), 2: struct.Struct(">Ixhh")}
_CORNER = {1: (12, 56), 2: (0, 0)}


def read(data: bytes) -> Replay:
    cursor = Cursor("RMV", data)
    if cursor.take(len(_MAGIC), "the header") != _MAGIC:
        raise cursor.error("the file does not start with *rmv", 0)
    version = cursor.number(2, "the header")
    if version not in _SIZES:
        raise cursor.error(f"the version is {version}, and demine reads 1 and 2", len(_MAGIC))
    # The file's size is skipped, as version 2 gets it wrong.
    names = ["program", "player", "board", "pre-flags", "properties"]
    names = [*(["result", *names] if version == 1 else [*names, "extensions"]), "events", "checksum"]
    sizes = cursor.numbers("4x6HIH" if version == 1 else "6x6HIH", "the header")
    parts = {name: cursor.section(size, f"the {name}") for name, size in zip(names, sizes, strict=True)}

    properties = parts["properties"]
    marks, mode = properties.numbers("BxBx", "the properties")
    is_utf8, cell_pixels = True, CLASSIC_PIXELS
    if version == 1:
        is_utf8 = properties.left > 0 and properties.number(1, "the properties") == 1
    elif not (cell_pixels := properties.numbers("2xB", "the properties")[0]):
        raise cursor.error("the size of a cell is 0", properties.place - 1)

    started, width, height, mines = parts["board"].numbers("IBBH", "the board")
    layout = parts["board"].layout(parts["board"].grid(width, height, mines), mines)
    events: list[Event] = []
    if (flags := parts["pre-flags"]).left:
        for cell in flags.pairs(layout.grid, flags.number(2, "the pre-flags"), "pre-flag"):
            x, y = (cell_pixels * each + cell_pixels // 2 for each in layout.grid.coordinates(cell))
            events += (0, MouseKind.RIGHT_DOWN, x, y), (0, MouseKind.RIGHT_UP, x, y)
    end, ms = _add_events(parts["events"], version, events)

    player = parts["player"]
    known_as = [player.counted("the player") for _ in range(min(2, player.number(2, "the player")))]
    name = next(filter(None, known_as), b"")
    program = without_copyright(decoded_name(parts["program"].take(parts["program"].left, "the program")))
    return Recording(
        layout,
        events,
        ms,
        name.decode(errors="replace") if is_utf8 else decoded_name(name, CODE_PAGES),
        _with_clone_name(program, parts["extensions"]) if version == 2 else program,
        unix_date(started * 1_000_000),
        variant_named(mode),
        cell_pixels,
        marks=bool(marks),
        says_won=end == _WON,
    ).replay()


def _with_clone_name(program: str, extensions: Cursor) -> str:
    for _ in range(extensions.number(2, "the extensions") if extensions.left else 0):
        name, value = extensions.counted("an extension"), extensions.counted("an extension")
        if name == b"clone_name" and decoded_name(value) not in program:
            return f"{decoded_name(value)} {program}"
    return program


def _add_events(cursor: Cursor, version: int, events: list[Event]) -> tuple[int | None, int | None]:
    """Return the code that ends the game and the game's time, if there is such an event."""
    data, place, sizes = cursor.data, cursor.place, _SIZES[version]
    unpack, (left, top) = _MOUSE[version].unpack_from, _CORNER[version]
    ms = x = y = 0
    while place < cursor.end:
        code = data[place]
        if code not in sizes:
            raise cursor.error(f"{code} is not the code of an event", place)
        if place + sizes[code] >= cursor.end:
            raise cursor.cut_short("an event")
        if len(events) >= MOST_EVENTS:
            raise cursor.error(TOO_MANY_EVENTS, place)
        if code in MOUSE_CODES:
            ms, x, y = unpack(data, place)
            ms, x, y = ms & 0xFFFFFF, x - left, y - top
            events.append((ms, MOUSE_CODES[code], x, y))
        elif code == _SHORT_MOVE:
            step = data[place + 2]
            ms, x, y = ms + data[place + 1], x + (step >> 4 ^ 8) - 8, y + (step & 15 ^ 8) - 8
            events.append((ms, MouseKind.MOVE, x, y))
        elif code in _ENDS:
            return code, int.from_bytes(data[place + 1 : place + 4])
        place += 1 + sizes[code]
    return None, None


def _likeness(source: Source) -> Likeness:
    return Likeness.SURE if source.data.startswith(_MAGIC) else Likeness.NONE


FORMAT = Format("RMV", (".rmv",), (Replay,), read=lambda source: [read(source.data)], likeness=_likeness)
