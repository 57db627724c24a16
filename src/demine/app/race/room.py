"""A race and its pages. A move is timed when it comes, saved with a group of others, and then answered."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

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
from demine.errors import DemineError, StorageError

SAVE_INTERVAL_SECONDS = 0.012
BEAT_SECONDS, UNWATCHED_BEAT_SECONDS = 0.2, 1.0
KEPT_SECONDS = 10.0
"""How long it stays open with no page and no round."""
# Whatever is not a move may be news for everyone, so it has a rate of its own.
COMMANDS_A_SECOND, BURST_SECONDS = 5, 6
SECRET_BITS = 128


class RaceRoom:
    """It calls `vacate` when it closes, with the trouble that closed it if there was any.

    If the file fails, all that is unsaved is dropped and the pages are sent away. None of it was
    acknowledged, so they send it again when they come back.
    """

    def __init__(self, host: Host, race: Race, vacate: Callable[[str | None], object]) -> None:
        self._host = host
        self.race = race
        self._vacate = vacate
        self._audience = Audience(race)
        self._loop = asyncio.get_running_loop()
        self._rates = defaultdict[int, Rate](lambda: Rate(COMMANDS_A_SECOND, BURST_SECONDS, self._loop.time))
        self._visitors: set[Page] = set()
        self._inbox: list[tuple[Page, Request | InvalidMessageError | None, int]] = []
        """Each message with the round's clock when it came. None is a page's arrival."""
        self._dealing: asyncio.Task[None] | None = None
        self._dealt: DealtRound | None = None
        self._saving: asyncio.TimerHandle | None = None
        self._saved_at = self._loop.time() - SAVE_INTERVAL_SECONDS
        self._used_at = self._loop.time()
        self._is_shut = False
        self._timekeeper = asyncio.create_task(self._keep_time())

    @property
    def is_in_use(self) -> bool:
        return bool(self._visitors or self._dealing or self.race.running)

    def close(self) -> None:
        self.save()
        self._shut(None)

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
        listening = asyncio.create_task(self._listen(page))
        endings: list[asyncio.Future[Any]] = [listening, page.ending]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            listening.cancel()
            self._visitors.discard(page)
            self._audience.let_go(page)
        if listening.done():
            listening.result()
        if page.ending.done() and (trouble := page.ending.result()):
            raise StorageError(trouble)

    def save(self) -> None:
        """Apply all that has come, save it, and tell the pages."""
        if self._is_shut:
            return
        if self._saving:
            self._saving.cancel()
        inbox, self._inbox, self._saving = self._inbox, [], None
        if inbox:
            self._saved_at = self._loop.time()
        race, running, is_urgent = self.race, self.race.running, False
        with self._or_shut():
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
        self._saving = self._saving or self._loop.call_at(self._saved_at + SAVE_INTERVAL_SECONDS, self.save)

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

    @contextmanager
    def _or_shut(self) -> Iterator[None]:
        """What was broken off half done must never be saved."""
        try:
            yield
        except StorageError as error:
            self._shut(str(error))
        except Exception:
            self._shut("the race has met a fault, and goes back to its last save")
            raise

    def _shut(self, trouble: str | None) -> None:
        if not self._is_shut:
            self._is_shut = True
            for task in filter(None, (self._timekeeper, self._dealing)):
                task.cancel()
            for page in self._visitors:
                if not page.ending.done():
                    page.ending.set_result(trouble)
            self._vacate(trouble)
