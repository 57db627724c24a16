"""A field and its players. Moves are made and saved in groups, and nobody hears of one until it is saved."""

import asyncio
from contextlib import closing
from functools import partial
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta

from demine.app.host import Link
from demine.app.player import Player
from demine.app.registry import InvalidMessageError, Refusal, Request, command, commands_of, encode
from demine.app.room import PING, PONG
from demine.app.seedbed.audience import MOST_CHUNKS_ACROSS, TURN_SECONDS, Audience, Member, Page
from demine.app.seedbed.field import OpenField
from demine.app.shared_room import SharedRoom, Troubles, Vacate
from demine.errors import RefusedMoveError, StorageError
from demine.relatives.vines.world import World
from demine.storage.fields import fields_with
from demine.storage.store import Store

# Onlookers get their news once a beat. In a crowd it waits longer, to ride with their next answer.
BEATS_A_TURN = 5
LULL_SECONDS_A_PAGE = 0.002
LONGEST_LULL_SECONDS = 0.25
BEATS_A_SCOREBOARD = 10
MOST_MALFORMED = 10
LONGEST_MESSAGE = 1024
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
        getattr(self._world, "throw_carrot" if tool == "guard" else tool)(self._gardener, (x, y))

    @command("player")
    def carrot(self) -> None:
        self._world.throw_carrot(self._gardener, None)

    @command("player")
    def buy_flag(self) -> None:
        self._world.buy_flag(self._gardener)

    @command("player")
    def buy_carrot(self) -> None:
        self._world.buy_carrot(self._gardener)


class FieldRoom(SharedRoom):
    NAME = "field"

    def __init__(self, field: OpenField, vacate: Vacate) -> None:
        super().__init__(vacate)
        self._field = field
        self._audience = Audience(field)
        self._requests: list[tuple[Page, Request]] = []
        self._waiting: set[Page] = set()
        self._turned_at = self._loop.time()

    async def serve(self, player: Player, link: Link, client: str) -> None:
        """Raises a DemineError that says why, if the page is sent away."""
        members = self._audience.members
        if player.id not in members:
            members[player.id] = Member(player, self._field.account(player.id), self._loop.time)
        self._audience.admit(page := Page(link, client, members[player.id]))
        try:
            await self._attend(self._listen(page))
        finally:
            self._audience.dismiss(page)
            self._waiting.discard(page)

    def remove(self, player: int) -> None:
        """Their pages must have gone. If this fails, the room closes."""
        self.save()
        if not self._is_shut:
            with self._or_shut():
                self._audience.members.pop(player, None)
                self._audience.publish(self._field.remove(player))
                self._audience.rank()

    async def _listen(self, page: Page) -> None:
        """A hasty player waits, and loses nothing."""
        member, malformed, read = page.member, 0, commands_of(Moves).read
        await asyncio.sleep(member.looks.take(1))
        self._field.amend(member.player.id).name = member.player.name
        self._answer_soon(page)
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
            self._answer_soon(page)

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

    def _answer_soon(self, page: Page) -> None:
        self._waiting.add(page)
        self._save_soon()

    def _save_group(self) -> None:
        waiting, self._waiting = self._waiting, set()
        requests, self._requests = self._requests, []
        for page, request in requests:
            page.answers.append((request.seq, self._apply(page, request)))
        self._audience.publish(self._field.save())
        turn, now = self._turn, self._loop.time()
        for page in waiting:
            if page.look:
                self._audience.aim(page, *page.look)
                page.look = None
            page.tell(turn, now)

    def _tell_onlookers(self) -> None:
        turn, now = self._turn, self._loop.time()
        lull = min(LONGEST_LULL_SECONDS, LULL_SECONDS_A_PAGE * len(self._audience.pages))
        for page in self._audience.pages:
            if page.news and page.told_at is not None and page.told_at + lull <= now:
                page.tell(turn, now)

    @property
    def _turn(self) -> float:
        """With the part of it that has passed."""
        passed = (self._loop.time() - self._turned_at) / TURN_SECONDS
        return round(self._field.world.turn + min(0.99, passed), 2)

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
                self.save()
                if self._is_shut:
                    return
                self._tell_onlookers()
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

    def _release(self) -> None:
        self._field.close()


class Fields:
    """The common field, and those of chosen seeds. Each is open only while it has players."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rooms: dict[int | None, FieldRoom] = {}
        self._troubles = Troubles()

    def close(self) -> None:
        for room in list(self._rooms.values()):
            room.close()

    async def serve(self, player: Player, link: Link, client: str, seed: int | None) -> None:
        self._troubles.check(seed)
        if seed not in self._rooms:
            try:
                self._rooms[seed] = FieldRoom(OpenField(self._store, seed), partial(self._vacate, seed))
            except StorageError as error:
                self._troubles.note(seed, error)
                raise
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
        self._troubles.note(seed, trouble)
