"""Small replay files of every variant, built from the formats' descriptions and not by demine's writers.

All hold one game on a 5x3 board with mines in cells 0 and 4: open 6, flag 0, chord 6. That wins it.
"""

import math
import struct

WIDTH, HEIGHT, MINES = 5, 3, [(0, 0), (4, 0)]
NAMES = ["", "mv", "lc", "lr", "rc", "rr", "mc", "mr"]
MOVES = [(0, "open", 6), (500, "flag", 0), (1300, "chord", 6)]
EVENTS = [
    (0, "lc", 24, 24),
    (0, "lr", 24, 24),
    (200, "mv", 20, 17),
    (500, "rc", 8, 8),
    (600, "rr", 8, 8),
    (1000, "lc", 24, 24),
    (1100, "rc", 24, 24),
    (1300, "lr", 24, 24),
]
MS = 1300


def pack(layout, *values):
    return struct.pack(">" + layout, *values)


def counted(text):
    return bytes([len(text)]) + text


def pairs(cells, base=0):
    return bytes(each + base for cell in cells for each in cell)


def avf(
    events=EVENTS, *, version=52, marks=False, stamp=b"3.9.2025.17:00:08:6660|3.17:00:14:081|", tail=None
):
    codes = {"mv": 1, "lc": 3, "lr": 21, "rc": 9, "rr": 145, "mc": 33, "mr": 193, "sc": 11}
    data = pack("B4xBBBH", version, 6, WIDTH - 1, HEIGHT - 1, len(MINES)) + pairs([m[::-1] for m in MINES], 1)
    data += b"x[y" + bytes([17 if marks else 127, 55]) + b"[3|W5H3M2|" + stamp + b"B1T2,30]\x07\x09"
    for ms, name, x, y in events:
        seconds = ms // 1000 + 1
        low, high = seconds & 255, seconds >> 8
        data += bytes([codes[name], x >> 8, low, x & 255, ms % 1000 // 10, y >> 8, high, y & 255])
    tail = b"RealTime: 1.30\rSkin: 3.1\rAda\rArbiter 0.52. Copyright \xa9 2005" if tail is None else tail
    return data + bytes(8) + b"..cs=" + b"\r" * 17 + tail


def rmv(version, events=EVENTS[1:], *, flags=(), name=b"Ada", properties=None, before=b"", end=16, more=()):
    left, top, layout = (12, 56, "xHH") if version == 1 else (0, 0, "xhh")
    body = before
    for event in events:
        if isinstance(event, bytes):
            body += event
        else:
            ms, kind, x, y = event
            body += bytes([NAMES.index(kind)]) + ms.to_bytes(3) + pack(layout, x + left, y + top)
    if properties is None:
        properties = bytes([0, 0, 0, 3] + ([] if version == 1 else [1, 0, 16]))
    sections = [
        b"Vienna 4.0 (c)2008",
        pack("H", 2) + counted(name) + counted(b"nick"),
        pack("IBBH", 1_700_000_000, WIDTH, HEIGHT, len(MINES)) + pairs(MINES) + b"new",
        pack("H", len(flags)) + pairs(flags) if flags else b"",
        properties,
    ]
    extensions = pack("H", len(more)) + b"".join(counted(key) + counted(value) for key, value in more)
    sections = [b"\nLEVEL:Custom#SCORE:2.30#\n", *sections] if version == 1 else [*sections, extensions]
    sections += [body + b"\x12\x02\x02" + bytes([end]) + MS.to_bytes(3), b"sum"]
    header = b"*rmv" + pack("H", version) + b"\x01\x05" * (version - 1) + bytes(4)
    return header + pack("6HIH", *map(len, sections)) + b"".join(sections)


def evf(
    version, events=EVENTS, *, number=None, won=True, mode=0, converted=False, checksum=True, device=b"id"
):
    """An event is a tuple, whose kind can be a code, or for version 4 its own bytes."""
    data = bytes([version if number is None else number, 0x80 * won | 0x08 * converted]) + bytes(version >= 3)
    data += pack("BBHBHH", HEIGHT, WIDTH, len(MINES), 16, mode, 1)
    if version == 4:
        data += pack("I2sQQ", MS, b"XX", 1_700_000_000_000_000, 0) + b"Meta\0" + b"tool\0gbk\0" * converted
        data += b"Ada\0race\0one\0" + pack("H", len(device)) + device
    else:
        data += MS.to_bytes(3) + b"Meta\0Ada\0race\0one\0" + b"1700000000000000\0" * 2 + b"land\0"
        data += (device + b"\0") * (version >= 2)
    data += b"\x88\x00" + (b"\0\x02speed\0note\0" if version == 4 else b"")
    last = 0, 0, 0
    for event in events:
        if isinstance(event, bytes):
            data += event
            continue
        ms, kind, x, y = event
        code = kind if isinstance(kind, int) else NAMES.index(kind)
        if version == 4:
            data += pack("BHBBhh", 255, ms - last[0], code, 0, x - last[1], y - last[2])[
                3 * (ms == last[0]) :
            ]
        else:
            data += bytes([code]) + ms.to_bytes(3) + pack("HH", x, y)
        last = ms, x, y
    if version == 4:
        return data + b"\0\0\x03sum"
    return data + (b"\0" + b"s" * 32 if checksum else b"\xff")


def evf_set(games):
    return b"\0\0\x02" + b"".join(b"game.evf\0" + pack("I", len(game)) + game + b"cs" for game in games)


def samples(events):
    """The time, the state of left, middle and right, and the position."""
    held = set()
    for ms, name, x, y in events:
        if name != "mv":
            (held.add if name[1] == "c" else held.discard)(name[0])
        yield ms, "l" in held, "m" in held, "r" in held, x, y


def mvf(year, events=EVENTS, *, key=1234, day=2, mode=1, marks=0):
    """`year` is the header's last digit, or None for a file with no header."""
    is_097 = year in (b"5", b"8", None)
    data = (
        bytes(7)
        if year is None
        else (b"\x11Minesweeper Clone\x092003-200" + year).ljust(74 if is_097 else 71)
    )
    data += pack("BBHBBBBB", 8, day, 2011, 22, 48, 4, 4, mode)
    data += pack("HB5H", MS // 1000, MS % 1000 // 10, 1, 1, 0, 0, 0) if is_097 else MS.to_bytes(3)
    data += pack("BBBH", marks, WIDTH, HEIGHT, len(MINES)) + pairs(MINES, 1) + counted(b"Ada")
    data += pack("H", key) + len(events).to_bytes(3)
    a, b = key**0.5, (key + 1000) ** 0.5
    c, d = (a + 1000) ** 0.5, (b + 1000) ** 0.5
    values = [math.cos(c + 1000), math.sin(b**0.5), math.cos(c), math.sin(a**0.5 + 1000), math.cos(d)]
    digits = "".join(f"{abs(value):.8f}"[2:] for value in values + [math.sin(d)] * (not is_097))
    order = [place for digit in "0123456789" for place, each in enumerate(digits) if each == digit]
    for ms, left, middle, right, x, y in samples(events):
        bits = right | middle << 1 | left << 2
        if is_097:
            bits |= y << 3 | x << 12 | ms % 1000 // 10 << 21 | ms // 1000 << 28
        else:
            bits |= y + 32 << 3 | x + 32 << 14 | ms << 25
        data += sum((bits >> n & 1) << place for n, place in enumerate(order)).to_bytes(
            len(order) // 8, "little"
        )
    return data + b"trailing"


def old_mvf(trailer, events=EVENTS, *, junk=b"", time=MS):
    data = pack("BBH", WIDTH, HEIGHT, len(MINES)) + pairs(MINES) + bytes(2)
    for ms, left, middle, right, x, y in samples(events):
        data += pack("BBBHHx", ms // 1000 % 256, ms % 1000 // 10, left | middle << 1 | right << 2, x, y)
    name = b"Ada".ljust(100)
    ending = {125: name + b"c" * 22, 113: name + b"1" * 10, 13: b"1" * 10}[trailer]
    return data + junk + pack("HB", time // 1000, time % 1000 // 10) + ending


def rawvf(events=EVENTS, header="", board="*000*\n00000\n00000\n"):
    lines = "".join(f"{ms / 1000:.3f} {name} ({x} {y})\n" for ms, name, x, y in events)
    text = (
        f"RawVF_Version: Rev6\nPlayer: Ada\nWidth: 5\nHeight: 3\nMines: 2\n{header}Board:\n{board}Events:\n"
    )
    return (text + lines).encode()


VARIANTS = {
    "arbiter.avf": avf(),
    "freesweeper.avf": avf(version=0),
    "old.avf": avf(stamp=b"3.17:00:08:6660|3.17:00:14:081", tail=b"Ada\rArbiter 0.45"),
    "1.rmv": rmv(1, before=b"\0time"),
    "2.rmv": rmv(2),
    **{f"{version}.evf": evf(version) for version in range(5)},
    "unsigned.evf": evf(1, checksum=False),
    "2-as-0.evf": evf(2, number=0),
    "2-as-0-no-device.evf": evf(2, number=0, device=b""),
    "converted.evf": evf(4, converted=True),
    "set.evfs": evf_set([evf(4)]),
    **{f"{year}.mvf": mvf(year and str(year).encode()) for year in (5, 6, 7, 8, None)},
    **{f"old-{trailer}.mvf": old_mvf(trailer) for trailer in (125, 113, 13)},
    "6.rawvf": rawvf(),
}
