"""A race: its entrants and its rounds, kept in step with the store."""

from collections.abc import Callable
from enum import StrEnum

import msgspec

from demine.app.player import Host, Player
from demine.app.race.dealing import DealtRound
from demine.app.race.entrant import Entrant, Role
from demine.app.race.robots import Pace
from demine.app.race.round import Round
from demine.app.race.settings import RaceSettings
from demine.app.race.standings import Finish, RaceStanding, finishes_of, standings_of
from demine.errors import RefusedMoveError, ServingError
from demine.storage.races import RacePlace, RaceRow

MOST_ENTRANTS = 250


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    BETWEEN = "between"
    FINISHED = "finished"


class NotAdmittedError(ServingError):
    """There is no such race for this player, so trying again is of no use."""


REMOVED = "the organiser has removed you from this race"


def settings_text(settings: RaceSettings) -> str:
    return msgspec.json.encode(settings).decode()


def settings_of(row: RaceRow) -> RaceSettings:
    return msgspec.json.decode(row.settings, type=RaceSettings)


class Race:
    """Change it only within a transaction that ends with `save`. If that fails, load the race again."""

    def __init__(self, host: Host, row: RaceRow, player_of: Callable[[int], Player]) -> None:
        self._host, self._store = host, host.store.races
        self.row = row
        self._use(settings_of(row))
        self.entrants: dict[int, Entrant] = {}
        self._removed: set[int | None] = set()
        for each in self._store.entrants(row.code):
            if each.role == Role.REMOVED:
                self._removed.add(each.profile)
            else:
                self.entrants[each.id] = Entrant(each, player_of(each.profile) if each.profile else None)
        self._rounds = self._store.rounds(row)
        self._results = [self._store.results(each.id) for each in self._rounds if each.ended is not None]
        is_running = len(self._results) < len(self._rounds)
        self.round = Round(host, self._rounds[-1], self.settings) if is_running else None
        """The latest, unless it had ended before the race was loaded."""
        self._amended: set[Entrant] = set()
        self._rank()

    @property
    def running(self) -> Round | None:
        return self.round if self.round and not self.round.has_ended else None

    @property
    def phase(self) -> Phase:
        if running := self.running:
            return Phase.RACING if running.has_begun else Phase.COUNTDOWN
        if not self._rounds:
            return Phase.LOBBY
        return Phase.FINISHED if len(self._rounds) >= self.settings.rounds else Phase.BETWEEN

    @property
    def round_count(self) -> int:
        """How many rounds of this match have been dealt."""
        return len(self._rounds)

    @property
    def game_id(self) -> str:
        """It changes whenever the board is covered or opened for everyone, and says nothing about it."""
        if not self._rounds:
            return f"{self.row.first_round} {self.settings.board}"
        return self._rounds[-1].token + ("-" if self.phase is Phase.COUNTDOWN else "")

    @property
    def robots(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.pace]

    def entrant_of(self, player: Player) -> Entrant | None:
        return next((each for each in self.entrants.values() if each.player is player), None)

    def admit(self, player: Player) -> Entrant:
        """One who comes during a round watches it, and races from the next."""
        if entrant := self.entrant_of(player):
            return entrant
        if player.id in self._removed:
            raise NotAdmittedError(REMOVED)
        if player.id != self.row.organiser:
            if self.row.is_locked:
                raise NotAdmittedError("the organiser has locked this race")
            if len(self.entrants) - len(self.robots) >= MOST_ENTRANTS:
                raise NotAdmittedError(f"this race is full, with {MOST_ENTRANTS} people")
        return self._add(player, None)

    def set_robot(self, pace: Pace, is_wanted: bool) -> None:
        robot = next((each for each in self.robots if each.pace is pace), None)
        if is_wanted and not robot:
            self._add(None, pace)
        elif robot and not is_wanted:
            self.remove(robot)

    def remove(self, entrant: Entrant, *, for_good: bool = True) -> None:
        """Their results leave the standings. Their games of earlier rounds stay in their own history.

        The places that were earned change only if the organiser turns a person out. One who lost to a robot,
        and takes a slower one for the rematch, has still lost.
        """
        del self.entrants[entrant.id]
        self._amended.discard(entrant)
        self._store.delete_entrant(entrant.id)
        if self.round:
            self.round.drop(entrant.id)
        for results in self._results:
            results.pop(entrant.id, None)
        self._rank()
        if entrant.player and for_good:
            self._store.add_entrant(self.row.code, entrant.player.id, None, Role.REMOVED)
            self._removed.add(entrant.player.id)
            self._save_places()

    def amend(self, entrant: Entrant) -> Entrant:
        """One whose role or receipts are about to change."""
        self._amended.add(entrant)
        return entrant

    def lock(self, is_locked: bool) -> None:
        self.row.is_locked = is_locked
        self._touch()

    def configure(self, settings: RaceSettings) -> None:
        """Go back to the lobby, for a new match."""
        if self.running:
            raise RefusedMoveError("the settings cannot change during a round")
        self._use(settings.checked())
        self._clear_match()

    def begin(self, dealt: DealtRound) -> None:
        """Count down to the next round, or to the first of a rematch."""
        if self.phase is Phase.FINISHED:
            self._clear_match()
        number = self.row.first_round + len(self._rounds)
        self.round = Round.add(self._host, self.row.code, number, self.settings, dealt, self.robots)
        self._rounds.append(self.round.row)
        self._touch()

    def end_round(self) -> None:
        if running := self.running:
            self._results.append(running.end(self.entrants))
            self._rank()
            self._save_places()
            self._touch()

    def save(self) -> None:
        if running := self.running:
            running.advance(each for each in self.entrants.values() if each.role is Role.RACER)
        self._store.save_entrants(entrant.row for entrant in self._amended)
        self._amended.clear()

    def _use(self, settings: RaceSettings) -> None:
        self.settings, self.title, self.undealt = settings, settings.title, settings.undealt()
        self.row.settings = settings_text(settings)

    def _add(self, player: Player | None, pace: Pace | None) -> Entrant:
        row = self._store.add_entrant(self.row.code, player.id if player else None, pace, Role.RACER)
        self.entrants[row.id] = Entrant(row, player)
        self._touch()
        return self.entrants[row.id]

    def _clear_match(self) -> None:
        if self._rounds:
            # The match that has just been played stays, for those who are still looking at its replays.
            self._store.delete_rounds(self.row.code, before=self.row.first_round)
            self.row.first_round += len(self._rounds)
        self._rounds, self._results, self.round = [], [], None
        self._rank()
        self._touch()

    def _rank(self) -> None:
        mine_ms = self.settings.mine_ms
        self.finishes: list[list[Finish]] = [finishes_of(results, mine_ms) for results in self._results]
        self.standings: list[RaceStanding] = standings_of(self.finishes)

    def _save_places(self) -> None:
        count = len(self._results)
        for standing in self.standings:
            if player := self.entrants[standing.racer].player:
                facts = self._rounds[0].token, self._rounds[count - 1].ended or 0, self.title, count
                player.store.race_places.save(RacePlace(*facts, standing.place, len(self.standings)))

    def _touch(self) -> None:
        self.row.updated = self._host.clock.unix_ms()
        self._store.save(self.row)
