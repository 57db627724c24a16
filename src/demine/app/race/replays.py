"""Everyone's games, for a race's entrants to review once their round has ended."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from demine.app.player import Player
from demine.app.race.entrant import Entrant, Role
from demine.app.race.race import settings_of
from demine.errors import InvalidRecordError
from demine.game.ranking import RACE, Category, Entry
from demine.storage.entries import StoredGame

Number = Annotated[int, Meta(ge=0, lt=2**53)]


class RaceGame(Struct, forbid_unknown_fields=True):
    code: Annotated[str, Meta(max_length=20)]
    round: Number
    racer: Number


def stored_game(player: Player, wanted: RaceGame, player_of: Callable[[int], Player]) -> StoredGame:
    """One that is still secret, or not for this player, is refused just as one that does not exist."""
    store = player.host.store.races
    entrants = {each.id: each for each in store.entrants(wanted.code) if each.role != Role.REMOVED}
    race, found = store.find(wanted.code), store.finished_run(wanted.code, wanted.round, wanted.racer)
    if not (race and found and any(each.profile == player.id for each in entrants.values())):
        raise InvalidRecordError("no race of yours has that game, or its round has not ended")
    (ended, result, record), row = found, entrants[wanted.racer]
    name = Entrant(row, player_of(row.profile) if row.profile else None).name
    entry = Entry(name, ended, result.outcome, result.ms, 0, 0, 0, False, (RACE,))
    return StoredGame(entry, Category.of(settings_of(race).undealt()), b"", record)
