"""Games as they are stored, which is as compressed JSON."""

import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256

from demine.errors import InvalidRecordError
from demine.game.ranking import Category, Entry
from demine.game.record import Record
from demine.game.replay import Replay

RECORD_FORMAT = "demine+zlib"
IMPORTED = "imported"
"""The first of an imported game's reasons for being unranked."""
PARTIAL = "partial"
"""Marks a practice game that began with part of its board cleared, so that its time compares with none."""
UNDATED = "undated"
"""Marks a game that is listed at the time of its import, and so has no place on a chart."""


@dataclass(frozen=True)
class StoredGame:
    """An entry with its whole game, still packed, since unpacking a long one is work for a job."""

    entry: Entry
    category: Category
    layout: bytes
    """A digest, by which a replay is known when it is imported again."""
    data: bytes

    @classmethod
    def of(cls, entry: Entry, record: Record, replay: Replay | None = None) -> "StoredGame":
        return cls(entry, Category.of(record), layout_digest(record), pack(replay or record))

    def replay(self) -> Replay:
        entry, text = self.entry, inflate(self.data)
        if IMPORTED in entry.unranked:
            return Replay.parse(text)
        began = datetime.fromtimestamp(max(entry.ended - entry.ms, 0) / 1000, UTC)
        return Replay.of(Record.parse(text), time=entry.ms / 1000, player=entry.player, date=began)


def layout_digest(record: Record) -> bytes:
    mines = b"" if record.layout is None else record.layout.codes
    return sha256(f"{record.board}\n".encode() + mines).digest()[:12]


def pack(record: Record | Replay) -> bytes:
    return zlib.compress(str(record).encode())


def unpack(data: bytes) -> Record:
    return Record.parse(inflate(data))


def inflate(data: bytes) -> bytes:
    try:
        return zlib.decompress(data)
    except (zlib.error, TypeError) as error:
        raise InvalidRecordError(f"not a game record: {error}") from None
