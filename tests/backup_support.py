"""Backups through the methods, as the page makes them, and their bytes as docs/formats.md describes them."""

import hashlib
import json
import struct
import zlib
from functools import partial

from demine.storage.profiles import OWNER

HEADING = b"demine backup 2\n"


def last_step(call, task):
    while (step := call("backup.step", task=task))["progress"]:
        pass
    return step


def backup_of(host, profile=OWNER):
    call = partial(host.call, profile=profile)
    last_step(call, task := call("backup.make"))
    return call("backup.file", task=task)


def restore(host, data, profile=OWNER):
    """What the player is told."""
    call = partial(host.call, profile=profile)
    return " ".join(last_step(call, call("backup.restore", data=data))["told"])


def parts_of(data):
    assert data.startswith(HEADING)
    assert hashlib.sha256(data[:-32]).digest() == data[-32:]
    rest, parts = data[len(HEADING) : -32], []
    while rest:
        length, size = struct.unpack(">II", rest[:8])
        text, rest = zlib.decompress(rest[8 : 8 + length]), rest[8 + length :]
        assert len(text) == size
        parts.append(json.loads(text))
    return parts


def framed(text, size=None):
    packed = zlib.compress(text)
    return struct.pack(">II", len(packed), size or len(text)) + packed


def sealed(body, heading=HEADING):
    return heading + body + hashlib.sha256(heading + body).digest()


def file_of(parts):
    return sealed(b"".join(framed(json.dumps(part).encode()) for part in parts))
