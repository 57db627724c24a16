"""A backup's bytes: a heading, compressed parts and a checksum. docs/formats.md describes them."""

import re
import struct
import zlib
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from hashlib import sha256

from demine.errors import InvalidFileError
from demine.formats.recognition import BACKUP_SIGNATURE

VERSION = 2
HEADING = f"{BACKUP_SIGNATURE}{VERSION}\n".encode()
EXTENSION = ".demine"

_HEADING = re.compile(BACKUP_SIGNATURE.encode() + rb"([1-9][0-9]{0,8})\n")
_SIZES = struct.Struct(">II")
_CHECKSUM_BYTES = sha256().digest_size
_SUMMED_AT_ONCE = 2**19


@dataclass(frozen=True)
class Limits:
    file: int
    unpacked: int
    part: int
    """Unpacked."""
    parts: int


OWNERS_LIMITS = Limits(file=256_000_000, unpacked=2_000_000_000, part=128_000_000, parts=20_000)
GUESTS_LIMITS = Limits(file=16_000_000, unpacked=100_000_000, part=8_000_000, parts=400)


def limits_for(is_guest: bool) -> Limits:
    return GUESTS_LIMITS if is_guest else OWNERS_LIMITS


def damaged(detail: object) -> InvalidFileError:
    return InvalidFileError(f"the backup is damaged: {detail}")


@dataclass(frozen=True)
class PackedPart:
    data: bytes
    size: int
    """Unpacked."""

    @classmethod
    def of(cls, text: bytes) -> "PackedPart":
        return cls(zlib.compress(text), len(text))

    def __bytes__(self) -> bytes:
        return _SIZES.pack(len(self.data), self.size) + self.data

    def text(self) -> bytes:
        """It never unpacks to more than it has declared."""
        unpacker = zlib.decompressobj()
        try:
            text = unpacker.decompress(self.data, self.size + 1)
        except zlib.error:
            raise damaged("a part cannot be unpacked") from None
        if len(text) != self.size or not unpacker.eof or unpacker.unused_data:
            raise damaged("a part is not of the size that it gives")
        return text


class Budget:
    """Counts parts against the limits, in writing as in reading, so that every backup can be restored."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._file, self._unpacked, self._parts = len(HEADING) + _CHECKSUM_BYTES, 0, 0

    def has_room_for(self, part: PackedPart) -> bool:
        try:
            copy(self).spend(part)
        except InvalidFileError:
            return False
        return True

    def spend(self, part: PackedPart) -> None:
        self._file += _SIZES.size + len(part.data)
        self._unpacked += part.size
        self._parts += 1
        limits = self._limits
        _check_size(self._file, limits.file, "bytes")
        _check_size(self._unpacked, limits.unpacked, "bytes when unpacked")
        _check_size(part.size, limits.part, "bytes in one part")
        _check_size(self._parts, limits.parts, "parts")


def _check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InvalidFileError(f"the backup is too large: the limit is {limit:,} {unit}")


def parts_in(data: bytes, limits: Limits) -> Iterator[PackedPart | None]:
    """Nothing is unpacked. A None comes between pieces of the checksum, for the caller to do other work."""
    if not (heading := _HEADING.match(data)):
        raise InvalidFileError("it is not a backup of demine's")
    if (version := int(heading[1])) > VERSION:
        raise InvalidFileError(
            f"the backup was made by a newer demine (format {version}; this one reads up to {VERSION}). "
            "Upgrade demine, and restore it again"
        )
    _check_size(len(data), limits.file, "bytes")
    body, checksum = memoryview(data)[:-_CHECKSUM_BYTES], sha256()
    for start in range(0, len(body), _SUMMED_AT_ONCE):
        checksum.update(body[start : start + _SUMMED_AT_ONCE])
        yield None
    if checksum.digest() != data[len(body) :]:
        raise damaged("it has been cut short or changed")
    place, budget = heading.end(), Budget(limits)
    while place < len(body):
        length, size = _SIZES.unpack_from(data, place)
        start, place = place + _SIZES.size, place + _SIZES.size + length
        if place > len(body):
            raise damaged("a part runs past its end")
        budget.spend(part := PackedPart(data[start:place], size))
        yield part


class Writer:
    def __init__(self, limits: Limits, profile: PackedPart) -> None:
        self._pieces, self._checksum, self.budget = [HEADING], sha256(HEADING), Budget(limits)
        self.add(profile)

    def add(self, part: PackedPart) -> None:
        self.budget.spend(part)
        self._pieces.append(bytes(part))
        self._checksum.update(self._pieces[-1])

    def finish(self) -> bytes:
        return b"".join([*self._pieces, self._checksum.digest()])
