"""Adding replays to the history, once each."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

from demine.board.layout import Layout
from demine.errors import InvalidRecordError
from demine.game.game import Status
from demine.game.ranking import entry_of
from demine.game.record import Move, MoveKind, Record
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.game.statistics import given_bbbv
from demine.storage.entries import IMPORTED, UNDATED, StoredGame, unpack
from demine.storage.history import History

# Some formats keep only hundredths of a second.
SAME_TIME_MS = 10
"""Marks a game that is listed at the time of its import, and so has no place on a chart."""


@dataclass(frozen=True)
class ImportedGame:
    """A replay with the slow work done, which any process can do.

    Two games are the same if they have the same mines, time and opening clicks. Formats disagree on the rest.
    """

    stored: StoredGame
    course: str

    @classmethod
    def of(cls, replay: Replay, now_ms: int) -> "ImportedGame":
        played, ms, ended = Course(replay.record), round(replay.time * 1000), None
        if played.game.status is Status.READY:
            raise InvalidRecordError("no cell was opened in this game, so there is nothing to keep")
        if replay.date is not None:
            # A clock that was set ahead must not keep its game at the top of the history.
            with suppress(OverflowError, OSError, ValueError):
                ended = min(round(replay.date.timestamp() * 1000) + ms, now_ms)
        entry = entry_of(played, replay.player, now_ms if ended is None else ended, ms)
        unranked = IMPORTED, *entry.unranked, *([UNDATED] if ended is None else [])
        # What was open before a practice game began is not the player's work.
        given = given_bbbv(replay)
        bbbv, solved = entry.bbbv - given, entry.solved_bbbv - given
        entry = replace(entry, bbbv=bbbv, solved_bbbv=solved, clicks=sum(replay.clicks), unranked=unranked)
        stored = StoredGame.of(entry, replay.record, replay)
        return cls(stored, played.digest())

    def offer(self, history: History, after: int = 0) -> int | list[tuple[int, bytes]]:
        """Its new id, or else the games that it must first be compared with. A kill leaves no half of one."""
        fingerprint = f"{self.stored.layout.hex()}:{self.course}:{self.stored.entry.ms}"
        return history.add_unless_alike(fingerprint, self.stored, SAME_TIME_MS, after)

    def add_to(self, history: History, after: int = 0) -> tuple[int, bool]:
        """Its id, and whether it is new."""
        while isinstance(alike := self.offer(history, after), list):
            if twin := twin_among(alike, self.course):
                return twin, False
            after = alike[-1][0]
        return alike, True


def twin_among(games: Iterable[tuple[int, bytes]], course: str) -> int | None:
    """It plays each game through, so keep it out of a transaction."""
    return next((number for number, data in games if Course(unpack(data)).digest() == course), None)


class Course(Recorder):
    """A game played through, with the clicks by which it is told from others on the same mines."""

    def __init__(self, record: Record) -> None:
        self._standing: list[Move] = []
        super().__init__(record)

    def play(self, move: Move, layout: Layout | None = None) -> list[int]:
        changed = super().play(move, layout)
        if changed and move.kind is MoveKind.UNDO:
            self._standing.pop()
        elif changed:
            self._standing.append(move)
        return changed

    def digest(self) -> str:
        """Of the clicks that opened cells and were not undone."""
        cells = [move.cell for move in self._standing if move.kind in (MoveKind.OPEN, MoveKind.CHORD)]
        return sha256(repr(cells).encode()).hexdigest()[:16]
