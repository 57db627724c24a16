"""Opening a race, and a player's races. The race itself is played in its room."""

from typing import Annotated

from msgspec import Meta, Struct

from demine.app.application import Caller
from demine.app.race.race import settings_of
from demine.app.race.robots import Pace
from demine.app.race.settings import RaceSettings
from demine.app.registry import method
from demine.storage.races import RacePlace

MOST_LISTED = 20


class ListedRace(Struct):
    code: str
    title: str
    updated: int
    is_own: bool


class OwnRaces(Struct):
    races: list[ListedRace]
    """Those that the player can go back to, the latest first."""
    places: list[RacePlace]
    usual: RaceSettings
    """Those of the last race that the player organised, or else the defaults."""


@method
def create(
    player: Caller,
    settings: RaceSettings,
    robots: Annotated[tuple[Pace, ...], Meta(max_length=len(Pace))] = (),
) -> str:
    """Gives the race's code."""
    return player.application.races.open(player, settings, robots)


@method
def mine(player: Caller) -> OwnRaces:
    rows = player.host.store.races.of_player(player.id)
    listed = [
        ListedRace(row.code, settings_of(row).title, row.updated, row.organiser == player.id)
        for row in rows[:MOST_LISTED]
    ]
    usual = next((settings_of(row) for row in rows if row.organiser == player.id), RaceSettings().checked())
    return OwnRaces(listed, player.store.race_places.latest(), usual)
