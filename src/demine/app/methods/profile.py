"""The player's name, and the options that every page shares."""

from msgspec import Struct

from demine.app.player import Player
from demine.app.registry import method
from demine.storage.profiles import Options


class About(Struct):
    name: str
    newcomer: bool
    guest: bool
    options: Options


@method
def about(player: Player, chosen: Options | None = None, inherited: Options | None = None) -> About:
    """Save these options first. Those that a browser had stored by itself are `inherited`."""
    profile = player.store.profile
    if chosen or inherited:
        profile.update_options(chosen or {}, inherited or {})
    return About(player.name, profile.is_newcomer(), player.is_guest, profile.options())


@method
def rename(player: Player, name: str) -> str:
    player.rename(name)
    return player.name


@method
def decline_name(player: Player) -> None:
    player.store.profile.decline_name()
