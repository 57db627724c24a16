"""A field and its players. Moves are made and saved in groups, and nobody hears of one until it is saved."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta

from demine.app.host import Link
from demine.app.limits import Rate
from demine.app.player import Player
from demine.app.registry import InvalidMessageError, Refusal, Request, command, commands_of, encode
from demine.app.room import PING, PONG
from demine.app.seedbed.audience import Audience, Member, Page
from demine.app.seedbed.field import OpenField
from demine.app.seedbed.news import MOST_CHUNKS_ACROSS, TURN_SECONDS
from demine.app.session import Receipts
from demine.errors import DemineError, StorageError
from demine.relatives.vines.folk import Gardener
from demine.relatives.vines.world import World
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

    def __init__(self, world: World, gardener: Gardener, page: Page) -> None:
        self._world, self._gardener, self._page = world, gardener, page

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

    def __init__(self, field: OpenField, vacate: Callable[[str | None], object]) -> None:
        self._field = field
        self._vacate = vacate
        self._audience = Audience(field)
        self._requests: list[tuple[Page, Request]] = []
        self._waiting: set[Page] = set()
        self._closed = asyncio.Event()
        self._trouble: str | None = None
        self._saving: asyncio.TimerHandle | None = None
        self._saved_at = self._turned_at = time.monotonic()
        self._timekeeper = asyncio.create_task(self._keep_time())

    def close(self) -> None:
        self._save()
        self._shut(None)

    async def serve(self, player: Player, link: Link, client: str) -> None:
        """Raises a DemineError that says why, if the page is sent away."""
        members = self._audience.members
        if player.id not in members:
            account = self._field.account(player.id)
            members[player.id] = Member(player, account, Receipts(account.receipts))
        self._audience.admit(page := Page(link, client, members[player.id]))
        endings = asyncio.create_task(self._listen(page)), asyncio.create_task(self._closed.wait())
        try:
            for task in (await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED))[0]:
                task.result()
        finally:
            for task in endings:
                task.cancel()
            self._audience.dismiss(page)
            self._waiting.discard(page)
        if self._trouble:
            raise StorageError(self._trouble)

    async def _listen(self, page: Page) -> None:
        member, malformed = page.member, 0
        if not await self._take_turn(member.looks):
            return
        self._field.amend(member.player.id).name = member.player.name
        self._save_soon(page)
        while (text := await page.link.receive()) is not None:
            if len(text) > LONGEST_MESSAGE:
                raise InvalidMessageError(f"a message has at most {LONGEST_MESSAGE} characters")
            if text == PING:
                page.link.send(PONG)
                continue
            try:
                request = commands_of(Moves).read(text)
            except InvalidMessageError as error:
                if (malformed := malformed + 1) >= MOST_MALFORMED:
                    raise
                page.link.send(encode(Refusal(str(error), ack=error.seq)))
                continue
            if not await self._take_turn(member.looks if request.command.name == "look" else member.moves):
                return
            self._requests.append((page, request))
            self._save_soon(page)

    async def _take_turn(self, rate: Rate) -> bool:
        """A hasty player waits, and loses nothing. Says whether the room is still open."""
        if delay := rate.take(1):
            await asyncio.sleep(delay)
        return not self._closed.is_set()

    def _apply(self, page: Page, request: Request) -> str | None:
        """Gives the refusal, if there is one."""
        member = page.member
        if request.command.name != "look":
            if request.seq <= member.receipts.last(page.client):
                return None
            member.receipts.note(page.client, request.seq)
            self._field.amend(member.player.id).receipts = str(member.receipts)
        moves = Moves(self._field.world, member.account.gardener, page)
        try:
            getattr(moves, request.command.name)(**request.arguments)
        except StorageError:
            raise
        except DemineError as error:
            return str(error)
        return None

    def _save_soon(self, page: Page) -> None:
        self._waiting.add(page)
        if self._saving is None:
            delay = self._saved_at + SAVE_INTERVAL_SECONDS - time.monotonic()
            self._saving = asyncio.get_running_loop().call_later(max(0, delay), self._save)

    def _save(self, tell_all: bool = False) -> None:
        if self._closed.is_set():
            return
        if self._saving:
            self._saving.cancel()
        self._saving, self._saved_at = None, time.monotonic()
        waiting, self._waiting = self._waiting, set()
        requests, self._requests = self._requests, []
        with self._or_shut():
            for page, request in requests:
                page.answers.append((request.seq, self._apply(page, request)))
            self._audience.publish(self._field.save())
            turn = (
                f"{self._field.world.turn + min(0.99, (self._saved_at - self._turned_at) / TURN_SECONDS):.2f}"
            )
            for page in waiting:
                if page.look:
                    self._audience.aim(page, *page.look)
                    page.look = None
                page.tell(turn)
            lull = min(LONGEST_LULL_SECONDS, LULL_SECONDS_A_PAGE * len(self._audience.pages))
            for page in self._audience.pages if tell_all else ():
                if page.news and page.told_at is not None and page.told_at + lull <= self._saved_at:
                    page.tell(turn)

    async def _keep_time(self) -> None:
        for beat in count():
            await asyncio.sleep(TURN_SECONDS / BEATS_A_TURN)
            with self._or_shut():
                is_turn = beat % BEATS_A_TURN == BEATS_A_TURN - 1
                if is_turn and self._audience.pages:
                    self._turned_at = time.monotonic()
                    self._field.world.advance()
                if beat % BEATS_A_SCOREBOARD == 0:
                    self._follow_names()
                    self._audience.rank()
                self._save(tell_all=True)
                if is_turn:
                    self._forget_the_absent()

    def _follow_names(self) -> None:
        for player, member in self._audience.members.items():
            if member.account.name != member.player.name:
                self._field.amend(player).name = member.player.name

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
            self._shut(str(error))
        except Exception:
            self._shut("the field has met a fault, and goes back to its last save")
            raise

    def _shut(self, trouble: str | None) -> None:
        if not self._closed.is_set():
            self._closed.set()
            self._trouble = trouble
            self._timekeeper.cancel()
            self._field.close()
            self._vacate(trouble)


class Fields:
    """The common field, and those of chosen seeds. Each is open only while it has players."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rooms: dict[int | None, FieldRoom] = {}
        self._failures: dict[int | None, tuple[float, str]] = {}

    def close(self) -> None:
        for room in list(self._rooms.values()):
            room.close()

    async def serve(self, player: Player, link: Link, client: str, seed: int | None) -> None:
        await (self._rooms.get(seed) or self._open(seed)).serve(player, link, client)

    def _open(self, seed: int | None) -> FieldRoom:
        # Opening checks the whole file, which must not be done again for each of a crowd that comes back.
        self._failures = {key: last for key, last in self._failures.items() if last[0] > time.monotonic()}
        if seed in self._failures:
            raise StorageError(self._failures[seed][1])
        try:
            field = OpenField(self._store, seed)
        except StorageError as error:
            self._vacate(seed, str(error))
            raise
        self._rooms[seed] = FieldRoom(field, lambda trouble: self._vacate(seed, trouble))
        return self._rooms[seed]

    def _vacate(self, seed: int | None, trouble: str | None) -> None:
        self._rooms.pop(seed, None)
        if trouble:
            self._failures[seed] = time.monotonic() + RETRY_SECONDS, trouble
