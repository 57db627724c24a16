"""All of a host's races: opening one, finding its room, and clearing the old ones away."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from demine.app.host import Link
from demine.app.player import Host, Player
from demine.app.race.race import NotAdmittedError, Race, settings_text
from demine.app.race.robots import Pace
from demine.app.race.room import RaceRoom
from demine.app.race.settings import RaceSettings
from demine.app.race.view import Dismissal
from demine.app.registry import encode
from demine.app.shared_room import Troubles
from demine.errors import ServingError, StorageError
from demine.storage.races import RaceRow

# No vowels, so that a code spells no word, and nothing that is read for something else on a projector.
CODE_LETTERS, CODE_LENGTH = "bcdfghjkmnpqrstvwxz23456789", 5
KEPT_DAYS = 30
MOST_RACES = 1_000
MOST_RACES_A_GUEST = 5
MOST_OPEN_ROOMS = 100
NO_SUCH_RACE = f"there is no such race: check the link, and note that a race is kept for {KEPT_DAYS} days"


class Races:
    """A room is open only while it has pages or a round."""

    def __init__(self, host: Host, player_of: Callable[[int], Player]) -> None:
        self._host, self._store = host, host.store.races
        self._player_of = player_of
        self._rooms: dict[str, RaceRoom] = {}
        self._troubles = Troubles()
        self._unlock: Callable[[], None] | None = None

    def close(self) -> None:
        for room in [*self._rooms.values()]:
            room.close()

    def tick(self) -> None:
        for room in [*self._rooms.values()]:
            room.save()

    def forget(self, player: Player) -> None:
        for room in [*self._rooms.values()]:
            room.forget(player)

    def open(self, player: Player, settings: RaceSettings, robots: Iterable[Pace]) -> str:
        """Gives the new race's code."""
        text, now = settings_text(settings.checked()), self._host.clock.unix_ms()
        with self._locked(), self._host.store.transaction():
            self._make_room(player, now)
            while self._store.find(code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))):
                pass
            self._store.add(row := RaceRow(code, player.id, text, False, 1, now))
            race = Race(self._host, row, self._player_of)
            race.admit(player)
            for pace in robots:
                race.set_robot(pace, True)
        return code

    async def serve(self, player: Player, link: Link, client: str, code: str, is_hidden: bool) -> None:
        try:
            room = self._room(code.lower())
        except NotAdmittedError as error:
            link.send(encode(Dismissal(str(error))))
        else:
            await room.serve(player, link, client, is_hidden)

    def _room(self, code: str) -> RaceRoom:
        self._troubles.check(code)
        if code not in self._rooms:
            with self._locked():
                if not (set(code) <= set(CODE_LETTERS) and (row := self._store.find(code))):
                    raise NotAdmittedError(NO_SUCH_RACE)
                if len(self._rooms) >= MOST_OPEN_ROOMS:
                    raise ServingError(
                        f"this server is full, with {MOST_OPEN_ROOMS} races open; try again later"
                    )
                race = Race(self._host, row, self._player_of)
                self._rooms[code] = RaceRoom(self._host, race, partial(self._vacate, code))
        return self._rooms[code]

    def _make_room(self, player: Player, now: int) -> None:
        """Clear what is too old, and the oldest races beyond the limits. Players keep their results."""
        for row in self._store.all():
            if row.updated < now - KEPT_DAYS * 24 * 3600_000 and not self._is_in_use(row):
                self._clear(row)
        if player.is_guest:
            own = [row for row in self._store.all() if row.organiser == player.id]
            self._keep_below(
                MOST_RACES_A_GUEST, own, f"you have {MOST_RACES_A_GUEST} races in use: use one of those"
            )
        self._keep_below(
            MOST_RACES, self._store.all(), "this server has too many races in use; try again later"
        )

    def _keep_below(self, limit: int, rows: list[RaceRow], refusal: str) -> None:
        if len(rows) >= limit:
            if not (oldest := next((row for row in rows if not self._is_in_use(row)), None)):
                raise ServingError(refusal)
            self._clear(oldest)

    def _is_in_use(self, row: RaceRow) -> bool:
        return row.code in self._rooms and self._rooms[row.code].is_in_use

    def _clear(self, row: RaceRow) -> None:
        if row.code in self._rooms:
            self._rooms[row.code].close()
        # A round that a stopped server left running still has games to put in the histories.
        if any(each.ended is None and each.clock_ms >= 0 for each in self._store.rounds(row)):
            Race(self._host, row, self._player_of).end_round()
        self._store.delete(row.code)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The lock is kept for as long as any room is open."""
        self._unlock = self._unlock or self._store.try_to_lock()
        if not self._unlock:
            raise ServingError("another demine is running a race from the same data folder")
        try:
            yield
        finally:
            self._unlock_if_idle()

    def _unlock_if_idle(self) -> None:
        if self._unlock and not self._rooms:
            self._unlock()
            self._unlock = None

    def _vacate(self, code: str, trouble: StorageError | None) -> None:
        del self._rooms[code]
        self._unlock_if_idle()
        self._troubles.note(code, trouble)
