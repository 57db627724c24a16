"""Adding replays to the history, once each."""

import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from demine.board.layout import Layout
from demine.errors import InvalidRecordError
from demine.game.game import Status
from demine.game.record import Move, MoveKind, Record
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.table import history
from demine.table.clock import unix_ms
from demine.table.database import Database
from demine.table.history import IMPORTED, Category, Entry
from demine.table.packing import pack, unpack
from demine.table.sitting import Sitting

# Some formats keep only hundredths of a second.
SAME_TIME_MS = 10
UNDATED = "undated"
"""Marks a game that is listed at the time of its import, and so has no place on a chart."""


@dataclass(frozen=True)
class Arrival:
    """A replay with the slow work done, which any process can do."""

    entry: Entry
    category: Category
    layout: bytes
    course: str
    data: bytes

    @classmethod
    def of(cls, replay: Replay) -> "Arrival":
        sitting = Sitting(replay._record, time.perf_counter_ns)
        if sitting.status is Status.READY:
            raise InvalidRecordError("no cell was opened in this game, so there is nothing to keep")
        ms, (bbbv, solved) = round(replay.time * 1000), sitting.recorder.bbbv()
        ended = _ended(replay, ms)
        entry = Entry(
            player=replay.player,
            ended=unix_ms() if ended is None else ended,
            status=sitting.status.value if sitting.is_over else "abandoned",
            ms=ms,
            bbbv=bbbv - replay._given_bbbv,
            solved_bbbv=solved - replay._given_bbbv,
            clicks=sum(replay.clicks),
            no_flags=not sitting.recorder.flag_placed,
            unranked=(IMPORTED, *sitting.unranked, *([UNDATED] if ended is None else [])),
        )
        record = replay._record
        return cls(entry, Category.of(record), history.layout_digest(record), _course(record), pack(replay))


def add(database: Database, profile: int, arrival: Arrival) -> tuple[int, bool]:
    """The game's id, and whether it is new. Each game is a transaction, so a kill leaves no half of one.

    Two games are the same if they have the same mines, time and opening clicks. Formats disagree on the rest.
    """
    entry, compared = arrival.entry, 0
    fingerprint = f"{arrival.layout.hex()}:{arrival.course}:{entry.ms}"
    while True:
        with database.writing() as connection:
            alike = connection.execute(
                "SELECT id, data FROM history INDEXED BY history_by_layout JOIN records USING (id) "
                f"WHERE profile = ? AND layout = ? AND abs(ms - ?) <= {SAME_TIME_MS} AND id > ? ORDER BY id",
                [profile, arrival.layout, entry.ms, compared],
            ).fetchall()
            if not alike:
                facts = fingerprint, entry, arrival.category, arrival.layout, arrival.data
                return history.insert(connection, profile, *facts), True
        # A comparison plays the whole game, and everybody's moves would wait for it inside the transaction.
        for compared, data in alike:
            if _course(unpack(data)) == arrival.course:
                return compared, False


def _ended(replay: Replay, ms: int) -> int | None:
    """A clock that was set ahead must not keep its game at the top of the history."""
    if replay.date is not None:
        with suppress(OverflowError, OSError, ValueError):
            return min(round(replay.date.timestamp() * 1000) + ms, unix_ms())
    return None


def _course(record: Record) -> str:
    """A digest of the clicks that opened cells and were not undone."""
    standing = _Course(record).standing
    cells = [move.cell for move in standing if move.kind in (MoveKind.OPEN, MoveKind.CHORD)]
    return sha256(repr(cells).encode()).hexdigest()[:16]


class _Course(Recorder):
    def __init__(self, record: Record) -> None:
        self.standing: list[Move] = []
        super().__init__(record)

    def play(self, move: Move, layout: Layout | None = None) -> list[int]:
        changed = super().play(move, layout)
        if changed and move.kind is MoveKind.UNDO:
            self.standing.pop()
        elif changed:
            self.standing.append(move)
        return changed
