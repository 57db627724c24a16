"""The application as a host sees it: its players, their methods and their rooms."""

import asyncio
import re
from functools import partial
from typing import TYPE_CHECKING

from demine.app.classic.session import ClassicSession
from demine.app.classic.settings import Settings
from demine.app.host import Link
from demine.app.limits import MOST_CLASSIC_GAMES
from demine.app.long_tasks import LongTasks
from demine.app.player import Host, Player
from demine.app.registry import InvalidMessageError, Refusal, encode
from demine.app.room import Room
from demine.app.session import MOVE_PATIENCE_SECONDS, Session, seed_of
from demine.app.uploads import Uploads
from demine.errors import DemineError, RemovedError, ServingError, StorageError
from demine.relatives.catalog import CATALOG
from demine.storage.profiles import OWNER

if TYPE_CHECKING:
    from demine.app.race.races import Races
    from demine.app.seedbed.room import Fields

CLASSIC, RACE = "classic", "race"
OWNERS_LAST_PATIENCE_SECONDS = 10.0
_CLIENT_ID = re.compile(r"[!-~]{1,64}")


class Caller(Player):
    """A player as the methods know them, with the way to their rooms."""

    def __init__(self, application: "Application", profile: int) -> None:
        super().__init__(application.host, profile)
        self.application = application


class Application:
    """Use it inside one event loop."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.uploads = Uploads()
        self.long_tasks = LongTasks()
        self._players: dict[int, Caller] = {}
        self._rooms: dict[tuple[Player, str], Room] = {}
        self._fields: Fields | None = None
        self._races: Races | None = None
        host.store.database.patience = MOVE_PATIENCE_SECONDS

    def player(self, profile: int = OWNER) -> Caller:
        if profile not in self._players:
            self._players[profile] = Caller(self, profile)
        return self._players[profile]

    async def begin(self, settings: Settings | None) -> None:
        """Put the owner in a game that fits, or raise a DemineError that says why there is none."""
        room = self.room(self.player(), CLASSIC)
        assert isinstance(room.session, ClassicSession)
        await room.session.do(partial(room.session.load, settings))

    async def join(self, player: Player, link: Link, address: dict[str, str]) -> None:
        """Serve a page until it goes. The address has `client`, `room`, and any `hidden`, `seed`, `code`."""
        name, client = address.get("room", CLASSIC), address.get("client", "")
        visit = asyncio.current_task()
        assert visit is not None
        player.visits.add(visit)
        try:
            if player.is_removed:
                raise RemovedError
            if not _CLIENT_ID.fullmatch(client) or (name not in (CLASSIC, RACE) and name not in CATALOG):
                raise InvalidMessageError("a page must give its id, and name a game that there is")
            if name == RACE:
                await self.races.serve(player, link, client, address.get("code", ""), "hidden" in address)
            elif name == CLASSIC or CATALOG[name].rules:
                await self.room(player, name).serve(link, client, "hidden" in address)
            else:
                await self._open_fields().serve(player, link, client, seed_of(address.get("seed")))
        except DemineError as error:
            link.send(encode(Refusal(player.explain(error))))
        finally:
            player.visits.discard(visit)

    async def remove(self, guest: Player) -> None:
        """Send a guest's pages away, and delete all that is theirs. If it fails, it can be done again."""
        from demine.storage import removal

        guest.is_removed, database = True, self.host.store.database
        for visit in guest.visits:
            visit.cancel()
        await asyncio.gather(*guest.visits, return_exceptions=True)
        for key in [key for key in self._rooms if key[0] is guest]:
            self._close_room(key)
        self.long_tasks.end(guest)
        self.uploads.forget(guest.id)
        self._open_fields().remove(guest.id)
        while removal.delete_some_games(database, guest.id):
            await asyncio.sleep(0)
        if self._races:
            self._races.forget(guest)
        removal.delete_profile(database, guest.id)
        self._players.pop(guest.id, None)
        self.host.store.make_durable()

    def room(self, player: Player, name: str) -> Room:
        key = player, name
        if key not in self._rooms:
            # A game that has ended is not shown again once its room is closed, so the owner's stays open.
            stays = name == CLASSIC and not player.is_guest
            self._rooms[key] = Room(
                self._new_session(player, name), lambda: not stays and self._close_room(key)
            )
        return self._rooms[key]

    def session(self, player: Player, name: str) -> Session | None:
        """The player's game of that kind, if it is open."""
        room = self._rooms.get((player, name))
        return room.session if room and room.session.is_loaded else None

    @property
    def races(self) -> "Races":
        from demine.app.race.races import Races

        self._races = self._races or Races(self.host, self.player)
        return self._races

    @property
    def has_unsaved(self) -> bool:
        return any(room.session.trouble for room in self._rooms.values())

    def tick(self) -> None:
        """Save the clocks now."""
        for room in self._rooms.values():
            if room.session.is_loaded:
                room.session.tick()
        if self._races:
            self._races.tick()

    def close(self) -> None:
        """Raises StorageError if something that the owner played could not be saved."""
        owners = self._rooms.pop((self.player(), CLASSIC), None)
        for key in list(self._rooms):
            self._close_room(key)
        if self._fields:
            self._fields.close()
        if self._races:
            self._races.close()
        if owners:
            owners.close(OWNERS_LAST_PATIENCE_SECONDS)

    def _new_session(self, player: Player, name: str) -> Session:
        if name != CLASSIC:
            from demine.app.relative import RelativeSession

            return RelativeSession(player, name)
        guests = [key for key in self._rooms if key[0].is_guest and key[1] == CLASSIC]
        if player.is_guest and len(guests) >= MOST_CLASSIC_GAMES:
            idle = {key: seconds for key in guests if (seconds := self._rooms[key].idle_seconds) is not None}
            if not idle:
                raise ServingError(f"this server is full, with {len(guests)} guests playing; try again later")
            self._close_room(max(idle, key=idle.__getitem__))
        return ClassicSession(player)

    def _open_fields(self) -> "Fields":
        from demine.app.seedbed.room import Fields

        self._fields = self._fields or Fields(self.host.store)
        return self._fields

    def _close_room(self, key: tuple[Player, str]) -> bool:
        try:
            self._rooms.pop(key).close(MOVE_PATIENCE_SECONDS)
        except StorageError as error:
            self.host.warn(f"a game of {key[1]}: {error}")
        return True
