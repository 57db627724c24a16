"""Adding replays to the history, once each."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

from demine.errors import InvalidRecordError
from demine.game.game import Status
from demine.game.ranking import entry_of
from demine.game.record import MoveKind
from demine.game.replay import Replay
from demine.game.statistics import ClickTally, given_bbbv
from demine.storage.entries import IMPORTED, PARTIAL, UNDATED, StoredGame, unpack
from demine.storage.history import History
from demine.storage.seen import names_shown_by

# Some formats keep only hundredths of a second.
SAME_TIME_MS = 10


@dataclass(frozen=True)
class ImportedGame:
    """A replay with the slow work done, which any process can do.

    Two games are the same if they have the same mines, time and opening clicks. Formats disagree on the rest.
    """

    stored: StoredGame
    course: str
    seen: set[bytes]
    """What the player has seen by having it."""

    @classmethod
    def of(cls, replay: Replay, now_ms: int) -> "ImportedGame":
        played, ms, ended = ClickTally(replay.record), round(replay.time * 1000), None
        if played.game.status is Status.READY:
            raise InvalidRecordError("no cell was opened in this game, so there is nothing to keep")
        if replay.date is not None:
            # A clock that was set ahead must not keep its game at the top of the history.
            with suppress(OverflowError, OSError, ValueError):
                ended = min(round(replay.date.timestamp() * 1000) + ms, now_ms)
        entry = entry_of(played, replay.player, now_ms if ended is None else ended, ms)
        marks = [PARTIAL] * bool(replay.setup_moves) + [UNDATED] * (ended is None)
        unranked = IMPORTED, *entry.unranked, *marks
        # What was open before a practice game began is not the player's work.
        given = given_bbbv(replay)
        bbbv, solved = entry.bbbv - given, entry.solved_bbbv - given
        entry = replace(entry, bbbv=bbbv, solved_bbbv=solved, clicks=sum(replay.clicks), unranked=unranked)
        stored = StoredGame.of(entry, replay.record, replay)
        return cls(stored, course_of(played), names_shown_by(replay.record))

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
    return next((number for number, data in games if course_of(ClickTally(unpack(data))) == course), None)


def course_of(played: ClickTally) -> str:
    """What tells games on the same mines apart: a digest of the clicks that opened cells and still stand."""
    cells = [move.cell for move, _ in played.standing if move.kind in (MoveKind.OPEN, MoveKind.CHORD)]
    return sha256(repr(cells).encode()).hexdigest()[:16]
