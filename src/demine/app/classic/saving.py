"""What a classic game has yet to save. It is held until then, so a failed write loses nothing."""

from contextlib import suppress

from demine.app.classic.ending import Ending
from demine.app.player import Player
from demine.errors import StorageError
from demine.game.record import Record
from demine.storage.entries import StoredGame
from demine.storage.seen import names_of, shown_name
from demine.storage.slots import SavedGame, SaveSlot


class Saver:
    def __init__(self, player: Player, slot: SaveSlot) -> None:
        self._player = player
        self.slot = slot
        self.endings: list[Ending] = []
        self.renamed: list[Ending] = []
        self.habits = self._saved_habits = player.store.profile.habits()
        self._seen: set[bytes] = set()

    def reload_habits(self) -> None:
        self.habits = self._saved_habits = self._player.store.profile.habits()

    def has_seen(self, record: Record) -> bool:
        """Only the first try at a daily or shared board is ranked."""
        # Play goes on without the file, and the next save says what is wrong with it.
        with suppress(StorageError):
            return not self._seen.isdisjoint(names_of(record)) or self._player.store.has_seen(record)
        return False

    def was_shown(self, record: Record) -> bool:
        """Whether the player has looked into a file or a code of these mines, in any process."""
        with suppress(StorageError):
            return self._player.store.profile.has_seen([shown_name(record)])
        return False

    def note_seen(self, record: Record) -> None:
        self._seen |= names_of(record)

    def write(self, game: SavedGame, patience: float) -> None:
        store = self._player.store
        # One transaction, so a game's last move and its entry in the history cannot be parted.
        with self._player.host.store.transaction(patience):
            placings = [
                store.history.add(ending.fingerprint, StoredGame.of(ending.entry, ending.record))
                for ending in self.endings
            ]
            for ending in self.renamed:
                store.history.set_player(ending.fingerprint, ending.entry.player)
            if self.habits is not self._saved_habits:
                store.profile.save_habits(self.habits)
            store.profile.note_seen(self._seen)
            self.slot.save(game)
        for ending, placing in zip(self.endings, placings, strict=True):
            ending.placing = placing
        self.endings, self.renamed, self._saved_habits, self._seen = [], [], self.habits, set()
