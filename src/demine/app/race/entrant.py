"""Somebody in a race: a person or a robot."""

from enum import StrEnum

from demine.app.player import Player
from demine.app.race.robots import Pace
from demine.app.session import Receipts
from demine.storage.races import EntrantRow


class Role(StrEnum):
    RACER = "racer"
    WATCHER = "watcher"
    REMOVED = "removed"
    """Kept so that they cannot come back."""


class Entrant:
    def __init__(self, row: EntrantRow, player: Player | None) -> None:
        self.id = row.id
        self.profile = row.profile
        self.player = player
        self.pace = None if row.pace is None else Pace(row.pace)
        self.role = Role(row.role)
        self.receipts = Receipts(row.receipts)

    @property
    def name(self) -> str:
        return self.player.name if self.player else f"{self.pace} robot".capitalize()

    @property
    def row(self) -> EntrantRow:
        return EntrantRow(self.id, self.profile, self.pace, self.role, str(self.receipts))
