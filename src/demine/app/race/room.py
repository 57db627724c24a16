"""A race and its pages. A move is timed when it comes, saved with a group of others, and then answered."""

import asyncio
import secrets
from collections import defaultdict

from demine.app.host import Link
from demine.app.limits import Rate
from demine.app.player import Host, Player
from demine.app.race.audience import Audience, Page
from demine.app.race.commands import MOVES, RaceCommands
from demine.app.race.dealing import DealtRound, deal_round
from demine.app.race.race import NotAdmittedError, Race
from demine.app.race.round import Round
from demine.app.race.view import state_of
from demine.app.registry import InvalidMessageError, Refusal, Request, commands_of
from demine.app.room import PING, PONG
from demine.app.shared_room import SharedRoom, Vacate
from demine.errors import DemineError, StorageError

BEAT_SECONDS, UNWATCHED_BEAT_SECONDS = 0.2, 1.0
KEPT_SECONDS = 10.0
"""How long it stays open with no page and no round."""
# Whatever is not a move may be news for everyone, so it has a rate of its own.
COMMANDS_A_SECOND, BURST_SECONDS = 5, 6
SECRET_BITS = 128


class RaceRoom(SharedRoom):
    NAME = "race"

    def __init__(self, host: Host, race: Race, vacate: Vacate) -> None:
        super().__init__(vacate)
        self._host = host
        self.race = race
        self._audience = Audience(race)
        self._rates = defaultdict[int, Rate](lambda: Rate(COMMANDS_A_SECOND, BURST_SECONDS, self._loop.time))
        self._visitors: set[Page] = set()
        self._inbox: list[tuple[Page, Request | InvalidMessageError | None, int]] = []
        """Each message with the round's clock when it came. None is a page's arrival."""
        self._dealing: asyncio.Task[None] | None = None
        self._dealt: DealtRound | None = None
        self._used_at = self._loop.time()

    @property
    def is_in_use(self) -> bool:
        return bool(self._visitors or self._dealing or self.race.running)

    def forget(self, player: Player) -> None:
        """Take out a guest who is being removed from the server."""
        self.save()
        if not self._is_shut and (entrant := self.race.entrant_of(player)):
            with self._or_shut(), self._host.store.transaction():
                self.race.remove(entrant, for_good=False)
                self._audience.dismiss_entrant(entrant, "you have been removed from this server")
            self.save()

    async def serve(self, player: Player, link: Link, client: str, is_hidden: bool) -> None:
        """Raises a StorageError if the page is sent away by one."""
        self._visitors.add(page := Page(player, link, client, is_hidden))
        try:
            await self._attend(self._listen(page), page.dismissal)
        finally:
            self._visitors.discard(page)
            self._audience.let_go(page)

    def _save_group(self) -> None:
        inbox, self._inbox = self._inbox, []
        race, running, is_urgent = self.race, self.race.running, False
        if inbox or running or self._dealt:
            with self._host.store.transaction():
                for page, message, ms in inbox:
                    is_urgent |= self._handle(page, message, ms)
                self._advance()
        self._audience.flush(self._dealing is not None, is_urgent)
        if running and not race.running:
            self._host.store.make_durable()

    async def _listen(self, page: Page) -> None:
        """A hasty player waits, and loses nothing."""
        read, rate = commands_of(RaceCommands).read, self._rates[page.player.id]
        await asyncio.sleep(rate.take(1))
        self._take(page, None)
        while (text := await page.link.receive()) is not None:
            if text == PING or page.heard_at is not None:
                page.heard_at = self._loop.time()
            if text == PING:
                page.link.send(PONG)
                continue
            try:
                message: Request | InvalidMessageError = read(text)
            except InvalidMessageError as error:
                message = error
            is_move = isinstance(message, Request) and message.command.name in MOVES
            if not is_move and (delay := rate.take(1)):
                await asyncio.sleep(delay)
            self._take(page, message)

    def _take(self, page: Page, message: Request | InvalidMessageError | None) -> None:
        running = self.race.running
        self._inbox.append((page, message, running.ms if running else 0))
        self._save_soon()

    def _handle(self, page: Page, message: Request | InvalidMessageError | None, ms: int) -> bool:
        """Says whether everyone should hear of it at once."""
        if message is None:
            try:
                entrant = self.race.admit(page.player)
            except NotAdmittedError as error:
                self._audience.dismiss(page, str(error))
            else:
                self._audience.greet(page, entrant)
                if page not in self._visitors:
                    self._audience.let_go(page)
        elif isinstance(message, InvalidMessageError):
            self._audience.tell(page, Refusal(str(message), ack=message.seq))
        elif page.entrant and self.race.entrants.get(page.entrant.id) is page.entrant:
            self._apply(page, message, ms)
            return message.command.name not in MOVES and page.player.id == self.race.row.organiser
        return False

    def _apply(self, page: Page, request: Request, ms: int) -> None:
        race, entrant, played = self.race, page.entrant, None
        assert entrant
        if request.seq > entrant.receipts.last(page.client):
            race.amend(entrant).receipts.note(page.client, request.seq)
            if request.command.scope != "game" or request.game == race.game_id:
                commands = RaceCommands(
                    race, self._audience, page, entrant, ms, bool(self._dealing), self._deal
                )
                try:
                    played = getattr(commands, request.command.name)(**request.arguments)
                except StorageError:
                    raise
                except DemineError as error:
                    self._audience.tell(page, Refusal(str(error), ack=request.seq))
                    return
                if not played:
                    self._audience.follow_stage()
        self._audience.answer(page, entrant, state_of(race, entrant, *played or ([], None)), request.seq)

    def _advance(self) -> None:
        if self._dealt:
            self.race.begin(self._dealt)
            self._dealing = self._dealt = None
        self.race.save()
        if (running := self.race.running) and running.has_begun and self._is_over(running):
            self.race.end_round()
        self._audience.follow_stage()

    def _is_over(self, running: Round) -> bool:
        """Once somebody is done, nobody waits for long for one who has gone. Robots are never waited for."""
        if running.row.clock_ms >= running.row.limit_ms:
            return True
        entrants, has_people, is_anyone_done = self.race.entrants, False, False
        for number, run in running.runs.items():
            if entrants[number].player:
                if run.is_racing and self._audience.is_awaited(entrants[number]):
                    return False
                has_people, is_anyone_done = True, is_anyone_done or not run.is_racing
        return is_anyone_done if has_people else not any(run.is_racing for run in running.runs.values())

    def _deal(self, player: Player) -> None:
        async def deal() -> None:
            paces = [robot.pace for robot in self.race.robots]
            try:
                seed = secrets.randbits(SECRET_BITS)
                self._dealt = await player.run("deal", deal_round, self.race.settings, paces, seed)
            except DemineError as error:
                for page in self._audience.pages:
                    if page.player is player:
                        self._audience.tell(page, Refusal(player.explain(error)))
            finally:
                self._dealing = self._dealing if self._dealt else None
            self.save()

        self._dealing = asyncio.create_task(deal())

    async def _keep_time(self) -> None:
        while self._loop.time() < self._used_at + KEPT_SECONDS:
            wait = BEAT_SECONDS if self._visitors else UNWATCHED_BEAT_SECONDS
            if (running := self.race.running) and not running.has_begun:
                wait = min(wait, -running.ms / 1000)
            await asyncio.sleep(wait)
            self.save()
            if self.is_in_use:
                self._used_at = self._loop.time()
        self.close()

    def _release(self) -> None:
        if self._dealing:
            self._dealing.cancel()
