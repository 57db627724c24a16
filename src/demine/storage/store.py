"""The one way into a data folder."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from os import environ, sep
from pathlib import Path
from typing import TYPE_CHECKING

from demine.errors import StorageError
from demine.game.record import Record
from demine.storage.dailies import Dailies
from demine.storage.database import Database
from demine.storage.drills import Drills
from demine.storage.entries import layout_digest
from demine.storage.history import History
from demine.storage.profiles import OWNER, Guests, Profile
from demine.storage.puzzles import Puzzles
from demine.storage.races import RacePlaces, RaceStore
from demine.storage.relatives import BestScore, RelativeGames
from demine.storage.seen import names_of
from demine.storage.slots import SavedGame, SaveSlot
from demine.storage.tallies import Tallies

if TYPE_CHECKING:
    from demine.storage.fields import FieldStore

FILE_NAME = "games.sqlite3"


def data_folder() -> Path:
    import platformdirs  # The site has none.

    home = environ.get("DEMINE_HOME")
    try:
        folder = Path(home).expanduser() if home else platformdirs.user_data_path("demine", appauthor=False)
    except RuntimeError:
        raise StorageError(
            f"no home folder is known for {home or '~'}; DEMINE_HOME chooses a folder"
        ) from None
    return folder.absolute()


def database_path() -> Path:
    return data_folder() / FILE_NAME


class PlayerStore:
    """One player's part of the file of games. Nothing in it leads to another's."""

    def __init__(self, database: Database, profile: int) -> None:
        self._database = database
        self.history = History(database, profile)
        self.tallies = Tallies(database, profile)
        self.profile = Profile(database, profile, self.history)
        self.dailies = Dailies(database, profile)
        self.drills = Drills(database, profile)
        self.puzzles = Puzzles(database, profile)
        self.race_places = RacePlaces(database, profile)
        self.relatives = RelativeGames(database, profile)

    def has_seen(self, record: Record) -> bool:
        """The history is asked too, since 1.0.0 did not note the boards that it imported."""
        return self.profile.has_seen(names_of(record)) or self.history.has_layout(layout_digest(record))

    def take_slot(self, suits: Callable[[Record], bool]) -> tuple[SaveSlot, SavedGame | None]:
        return SaveSlot.take(self._database, self.profile.id, suits)


class Store:
    def __init__(self, folder: Path | None = None, *, is_exclusive: bool = False) -> None:
        self.database = Database((folder or data_folder()) / FILE_NAME, is_exclusive=is_exclusive)
        self.folder = self.database.path.parent
        self.guests = Guests(self.database)
        self.races = RaceStore(self.database)

    def close(self) -> None:
        self.database.close()

    def of(self, profile: int = OWNER) -> PlayerStore:
        return PlayerStore(self.database, profile)

    def transaction(self, patience: float | None = None) -> AbstractContextManager[object]:
        """What is written within it is saved whole or not at all. Nothing may be awaited there."""
        return self.database.writing(patience)

    def make_durable(self) -> None:
        self.database.make_durable()

    def open_field(self, seed: int | None) -> "FieldStore":
        from demine.storage.fields import FieldStore

        return FieldStore(self.folder, seed, is_exclusive=self.database.is_exclusive)

    def field_scores(self, seed: int | None) -> dict[str, list[BestScore]]:
        from demine.storage.fields import best_scores

        # A field learns of a new name only while its player is there.
        names = {str(number): name for number, name in self.database.rows("SELECT id, name FROM profiles")}
        return {
            category: [replace(score, player=names.get(score.id, score.player)) for score in scores]
            for category, scores in best_scores(self.folder, seed).items()
        }

    def without_folder(self, message: str) -> str:
        """For a guest, who learns which file is at fault but not where it lies."""
        # An OSError doubles the backslashes of the path that it names.
        for spelling in str(self.folder), repr(str(self.folder))[1:-1]:
            message = message.replace(spelling + sep, "").replace(spelling, "the data folder")
        return message
