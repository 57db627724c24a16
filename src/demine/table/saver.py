"""Saving that outlasts a failed write."""

from dataclasses import dataclass

from demine.board.checks import plural
from demine.errors import StorageError, UnusableFileError
from demine.game.deals import Blunder
from demine.game.record import Record
from demine.table import history, profile, seen
from demine.table.database import Database
from demine.table.history import Entry, Placing
from demine.table.seats import SavedGame, Seat

# How long play may stand still for another writer: once, and then at each retry.
MOVE_PATIENCE_SECONDS = 1.0
RETRY_PATIENCE_SECONDS = 0.005


def trouble_of(error: StorageError) -> str:
    if isinstance(error, UnusableFileError):
        return f"Not saved: {error} Games played meanwhile may be lost."
    return f"Not saved: {error} Keep demine running: it saves everything as soon as it can."


@dataclass
class Ending:
    fingerprint: str
    entry: Entry
    record: Record
    blunder: Blunder | None = None
    placing: Placing | None = None
    """Known once the ending is in the history."""


class Saver:
    """Holds on to everything until it is in the file. `trouble` says why it is not, or is None."""

    def __init__(self, database: Database, seat: Seat) -> None:
        self._database = database
        self._seat = seat
        self._profile = seat.profile
        self._is_durable = True
        self._is_closed = False
        self.endings: list[Ending] = []
        self._seen: set[bytes] = set()
        self.new_name: str | None = None
        self.new_habits: profile.Habits | None = None
        self.renamed: list[Ending] = []
        self.trouble: str | None = None

    def save(self, game: SavedGame) -> None:
        try:
            self._write(game, RETRY_PATIENCE_SECONDS if self.trouble else MOVE_PATIENCE_SECONDS)
        except StorageError as error:
            self.trouble = trouble_of(error)

    def has_seen(self, record: Record) -> bool:
        names = seen.names_of(record)
        return not names.isdisjoint(self._seen) or seen.has_any(self._database, self._profile, names)

    def note_seen(self, record: Record) -> None:
        self._seen |= seen.names_of(record)

    def make_durable(self) -> None:
        if not self._is_durable:
            self._database.make_durable()
            self._is_durable = True

    def close(self, game: SavedGame, patience: float) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        try:
            self._write(game, patience)
        except StorageError as error:
            games = f" and {plural(len(self.endings), 'finished game')}" if self.endings else ""
            if self.trouble:
                raise StorageError(f"{error} The latest moves{games} could not be saved.") from error
        finally:
            self._seat.leave()

    def _write(self, game: SavedGame, patience: float) -> None:
        # One transaction, so a game's last move and its entry in the history cannot be parted.
        with self._database.writing(patience) as connection:
            placings = [
                history.add(connection, self._profile, e.fingerprint, e.entry, e.record) for e in self.endings
            ]
            if self.new_name is not None:
                profile.write_name(connection, self._profile, self.new_name)
            for ending in self.renamed:
                history.set_player(connection, self._profile, ending.fingerprint, ending.entry.player)
            if self.new_habits is not None:
                profile.write_habits(connection, self._profile, self.new_habits)
            if self._seen:
                seen.add(connection, self._profile, self._seen)
            self._seat.save(connection, game)
        for ending, placing in zip(self.endings, placings, strict=True):
            ending.placing = placing
            self._is_durable = False
        self.endings, self._seen, self.new_name, self.trouble = [], set(), None, None
        self.renamed, self.new_habits = [], None
