"""Writing EVF 4, within what ms-toollib, the reader inside Metasweeper, accepts."""

import struct
from datetime import timedelta

from demine.board.bbbv import bbbv
from demine.errors import ConversionError
from demine.formats.binary import EPOCH
from demine.formats.replay_reading import MOUSE_CODES
from demine.formats.replay_writing import Gestures, gestures
from demine.formats.variants import NO_RULE, NOTE_PREFIX, VARIANTS, code_of, notes_on, variant_of
from demine.game.game import Status
from demine.game.mouse import MouseKind
from demine.game.replay import CLASSIC_PIXELS, PROGRAM, Replay

VERSION = 4
WON = 0x80
TRANSCODED = 0x08
PAUSE = 255
MOUSE_STEP = struct.Struct(">BBhh")

_NO_FLAGS = 0x10
_MARKS_OFF = 0x80
_LONGEST_SIDE = 255
_LONGEST_MS = 2**32 - 1
_CODES = {kind: code for code, kind in MOUSE_CODES.items()}
_FIRST_KINDS = MouseKind.MOVE, MouseKind.LEFT_DOWN, MouseKind.RIGHT_DOWN


def write(replay: Replay) -> bytes:
    from importlib.metadata import version

    layout, grid, made = replay.layout, replay.board.grid, _gestures(replay)
    pixels, ms, started = replay.cell_pixels, round(replay.time * 1000), _microseconds(replay)
    if not 5 <= pixels <= 255 or pixels * max(grid.width, grid.height) > 32767:
        pixels = CLASSIC_PIXELS
    summary = TRANSCODED | WON * (replay.status is Status.WON) | _NO_FLAGS * (not replay.clicks.right)
    mode = code_of(variant_of(replay))
    notes = [f"{NOTE_PREFIX}{key}={value}\0".encode() for key, value in notes_on(replay).items()]
    size = (len(grid) + 7) // 8
    bits = "".join("01"[cell in layout.mines] for cell in range(8 * size))
    return b"".join(
        [
            struct.pack(">BBBBBH", VERSION, summary, _MARKS_OFF, grid.height, grid.width, len(layout.mines)),
            struct.pack(">BHHI", pixels, mode, bbbv(layout), ms),
            struct.pack(">2sQQ", b"XX", started, started and started + 1000 * ms),
            # The program that was played, the transcoder, and the encoding of the names that follow.
            f"{replay.program}\0{PROGRAM} {version(PROGRAM)}\0utf-8\0".encode(),
            # No competition id, unique id or device id.
            f"{replay.player}\0\0\0\0\0".encode(),
            int(bits, 2).to_bytes(size),
            # As the names of metrics, since ms-toollib cannot read the events that give one a value.
            len(notes).to_bytes(2),
            *notes,
            _events(made, pixels, (grid.width * pixels, grid.height * pixels)),
            bytes(3),  # The end, and no checksum.
        ]
    )


def losses(replay: Replay) -> list[str]:
    lost = _gestures(replay).losses
    if code_of(variant := variant_of(replay)) == NO_RULE and variant != VARIANTS[NO_RULE]:
        lost.append(f"the {variant} mode")
    if replay.date and not _microseconds(replay):
        lost.append("a date before 1970")
    return lost


def _gestures(replay: Replay) -> Gestures:
    if replay.setup_moves:
        raise ConversionError("EVF cannot hold a game that began with cells open; .rawvf and .json can")
    made, grid = gestures(replay, "EVF", has_marks=False), replay.board.grid
    if max(grid.width, grid.height) > _LONGEST_SIDE:
        raise ConversionError(f"EVF cannot hold a board of {grid}: a side is at most {_LONGEST_SIDE} cells")
    span = made.mouse[-1].ms - made.mouse[0].ms if made.mouse else 0
    if max(span, round(replay.time * 1000)) > _LONGEST_MS:
        raise ConversionError("EVF cannot hold a game that took more than 49 days; a .json record can")
    return made


def _microseconds(replay: Replay) -> int:
    """A date with no time zone is taken to be in this computer's."""
    try:
        return max(0, (replay.date.astimezone() - EPOCH) // timedelta(microseconds=1)) if replay.date else 0
    except (OverflowError, OSError, ValueError):
        return 0


def _events(made: Gestures, pixels: int, outside: tuple[int, int]) -> bytes:
    events = list(made.events(pixels)) or [(0, MouseKind.MOVE, 0, 0)]
    if events[0][1] not in _FIRST_KINDS:
        events.insert(0, (events[0][0], MouseKind.MOVE, *events[0][2:]))
    data, clock, last_x, last_y = bytearray(), events[0][0], 0, 0
    for ms, kind, x, y in events:
        if not (0 <= x < outside[0] and 0 <= y < outside[1]):
            x, y = outside
        while ms - clock > 255:
            pause = min(ms - clock, 65535)
            data += struct.pack(">BH", PAUSE, pause)
            clock += pause
        data += MOUSE_STEP.pack(_CODES[kind], ms - clock, x - last_x, y - last_y)
        clock, last_x, last_y = ms, x, y
    return bytes(data)
