"""A field and its players. Moves are made and saved in groups, and nobody hears of one until it is saved."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from copy import copy
from functools import partial
from itertools import count
from typing import Annotated, Any, Literal

from msgspec import Meta

from demine.app.host import Link
from demine.app.player import Player
from demine.app.registry import InvalidMessageError, Refusal, Request, command, commands_of, encode
from demine.app.room import PING, PONG
from demine.app.seedbed.audience import MOST_CHUNKS_ACROSS, TURN_SECONDS, Audience, Member, Page
from demine.app.seedbed.field import OpenField
from demine.errors import RefusedMoveError, StorageError
from demine.relatives.vines.world import World
from demine.storage.fields import fields_with
from demine.storage.store import Store

SAVE_INTERVAL_SECONDS = 0.012
# Onlookers get their news once a beat. In a crowd it waits longer, to ride with their next answer.
BEATS_A_TURN = 5
LULL_SECONDS_A_PAGE = 0.002
LONGEST_LULL_SECONDS = 0.25
BEATS_A_SCOREBOARD = 10
MOST_MALFORMED = 10
LONGEST_MESSAGE = 1024
RETRY_SECONDS = 0.5
# JavaScript counts exactly to about nine times this. Nobody can scroll as far.
FURTHEST = 10**15

Coordinate = Annotated[int, Meta(ge=-FURTHEST, le=FURTHEST)]
Span = Annotated[int, Meta(ge=1, le=MOST_CHUNKS_ACROSS)]


class Moves:
    """What a page on the field may send."""

    def __init__(self, world: World, page: Page) -> None:
        self._world, self._gardener, self._page = world, page.member.gardener, page

    @command("player")
    def look(self, x: Coordinate, y: Coordinate, width: Span, height: Span) -> None:
        """The chunks that the page wants to hear of."""
        self._page.look = range(x, x + width), range(y, y + height)

    @command("player")
    def work(
        self, tool: Literal["dig", "chord", "flag", "inspect", "guard"], x: Coordinate, y: Coordinate
    ) -> None:
        getattr(self._world, "throw_root" if tool == "guard" else tool)(self._gardener, (x, y))

    @command("player")
    def root(self) -> None:
        self._world.throw_root(self._gardener, None)

    @command("player")
    def buy_flag(self) -> None:
        self._world.buy_flag(self._gardener)

    @command("player")
    def buy_root(self) -> None:
        self._world.buy_root(self._gardener)


class FieldRoom:
    """It calls `vacate` when it closes, with the trouble that closed it if there was any.

    If the file fails, all that is unsaved is dropped and the pages are sent away. None of it was
    acknowledged, so they send it again when they come back.
    """

    def __init__(self, field: OpenField, vacate: Callable[[StorageError | None], object]) -> None:
        self._field = field
        self._vacate = vacate
        self._audience = Audience(field)
        self._loop = asyncio.get_running_loop()
        self._requests: list[tuple[Page, Request]] = []
        self._waiting: set[Page] = set()
        self._ending: asyncio.Future[StorageError | None] = self._loop.create_future()
        self._saving: asyncio.TimerHandle | None = None
        self._saved_at = self._turned_at = self._loop.time()
        self._timekeeper = asyncio.create_task(self._keep_time())

    def close(self) -> None:
        self._save()
        self._shut(None)

    async def serve(self, player: Player, link: Link, client: str) -> None:
        """Raises a DemineError that says why, if the page is sent away."""
        members = self._audience.members
        if player.id not in members:
            members[player.id] = Member(player, self._field.account(player.id), self._loop.time)
        self._audience.admit(page := Page(link, client, members[player.id]))
        listening = asyncio.create_task(self._listen(page))
        endings: list[asyncio.Future[Any]] = [listening, self._ending]
        try:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            listening.cancel()
            self._audience.dismiss(page)
            self._waiting.discard(page)
        if listening.done():
            listening.result()
        if self._ending.done() and (trouble := self._ending.result()):
            raise copy(trouble)

    def remove(self, player: int) -> None:
        """Their pages must have gone. If this fails, the room closes."""
        self._save()
        if not self._ending.done():
            with self._or_shut():
                self._audience.members.pop(player, None)
                self._audience.publish(self._field.remove(player))
                self._audience.rank()

    async def _listen(self, page: Page) -> None:
        """A hasty player waits, and loses nothing."""
        member, malformed, read = page.member, 0, commands_of(Moves).read
        await asyncio.sleep(member.looks.take(1))
        self._field.amend(member.player.id).name = member.player.name
        self._save_soon(page)
        while (text := await page.link.receive()) is not None:
            if len(text) > LONGEST_MESSAGE:
                raise InvalidMessageError(f"a message has at most {LONGEST_MESSAGE} characters")
            if text == PING:
                page.link.send(PONG)
                continue
            try:
                request = read(text)
            except InvalidMessageError as error:
                if (malformed := malformed + 1) >= MOST_MALFORMED:
                    raise
                page.link.send(encode(Refusal(str(error), ack=error.seq)))
                continue
            if delay := (member.looks if request.command.name == "look" else member.moves).take(1):
                await asyncio.sleep(delay)
            self._requests.append((page, request))
            self._save_soon(page)

    def _apply(self, page: Page, request: Request) -> str | None:
        """Gives the refusal, if there is one."""
        member = page.member
        if request.command.name != "look":
            if request.seq <= member.receipts.last(page.client):
                return None
            member.receipts.note(page.client, request.seq)
            self._field.amend(member.player.id).receipts = str(member.receipts)
        try:
            getattr(Moves(self._field.world, page), request.command.name)(**request.arguments)
        except RefusedMoveError as error:
            return str(error)
        return None

    def _save_soon(self, page: Page) -> None:
        self._waiting.add(page)
        self._saving = self._saving or self._loop.call_at(self._saved_at + SAVE_INTERVAL_SECONDS, self._save)

    def _save(self, tell_all: bool = False) -> None:
        if self._ending.done():
            return
        if self._saving:
            self._saving.cancel()
        self._saving, self._saved_at = None, (now := self._loop.time())
        waiting, self._waiting = self._waiting, set()
        requests, self._requests = self._requests, []
        with self._or_shut():
            for page, request in requests:
                page.answers.append((request.seq, self._apply(page, request)))
            self._audience.publish(self._field.save())
            turn = round(self._field.world.turn + min(0.99, (now - self._turned_at) / TURN_SECONDS), 2)
            for page in waiting:
                if page.look:
                    self._audience.aim(page, *page.look)
                    page.look = None
                page.tell(turn, now)
            lull = min(LONGEST_LULL_SECONDS, LULL_SECONDS_A_PAGE * len(self._audience.pages))
            for page in self._audience.pages if tell_all else ():
                if page.news and page.told_at is not None and page.told_at + lull <= now:
                    page.tell(turn, now)

    async def _keep_time(self) -> None:
        for beat in count():
            await asyncio.sleep(TURN_SECONDS / BEATS_A_TURN)
            with self._or_shut():
                is_turn = beat % BEATS_A_TURN == BEATS_A_TURN - 1
                if is_turn and self._audience.pages:
                    self._turned_at = self._loop.time()
                    self._field.world.advance()
                for player, member in self._audience.members.items():
                    if member.account.name != member.player.name:
                        self._field.amend(player).name = member.player.name
                if beat % BEATS_A_SCOREBOARD == 0:
                    self._audience.rank()
                self._save(tell_all=True)
                if is_turn:
                    self._forget_the_absent()

    def _forget_the_absent(self) -> None:
        members = self._audience.members
        for player, member in list(members.items()):
            # Leaving and coming back must not earn a new burst.
            if not member.pages and member.moves.is_full and member.looks.is_full:
                del members[player]
        self._field.forget_all_but(members)
        if not members:
            self._shut(None)

    @contextmanager
    def _or_shut(self) -> Iterator[None]:
        """What was broken off half done must never be saved."""
        try:
            yield
        except StorageError as error:
            self._shut(error)
        except Exception:
            self._shut(StorageError("the field has met a fault, and goes back to its last save"))
            raise

    def _shut(self, trouble: StorageError | None) -> None:
        if not self._ending.done():
            self._ending.set_result(trouble)
            self._timekeeper.cancel()
            self._field.close()
            self._vacate(trouble)


class Fields:
    """The common field, and those of chosen seeds. Each is open only while it has players."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rooms: dict[int | None, FieldRoom] = {}
        self._troubles: dict[int | None, StorageError] = {}
        # The last save comes after the loop has stopped.
        self._loop = asyncio.get_running_loop()

    def close(self) -> None:
        for room in list(self._rooms.values()):
            room.close()

    async def serve(self, player: Player, link: Link, client: str, seed: int | None) -> None:
        if seed not in self._rooms and seed not in self._troubles:
            try:
                self._rooms[seed] = FieldRoom(OpenField(self._store, seed), partial(self._vacate, seed))
            except StorageError as error:
                self._vacate(seed, error)
        if seed in self._troubles:
            raise copy(self._troubles[seed])
        await self._rooms[seed].serve(player, link, client)

    def remove(self, player: int) -> None:
        """Take a player off every field, open or not."""
        for room in list(self._rooms.values()):
            room.remove(player)
        for seed in fields_with(self._store.folder, player):
            with closing(OpenField(self._store, seed)) as field:
                field.remove(player)

    def _vacate(self, seed: int | None, trouble: StorageError | None) -> None:
        self._rooms.pop(seed, None)
        if trouble:
            # Opening checks the whole file, which must not be done again for each of a crowd that comes back.
            self._troubles[seed] = trouble
            self._loop.call_later(RETRY_SECONDS, self._troubles.pop, seed)
