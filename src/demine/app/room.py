"""A session and the pages that show it. Each message is applied once and in order, and gets one reply."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from demine.app.host import Link
from demine.app.registry import InvalidMessageError, Refusal, Reply, Request, command, commands_of, encode
from demine.app.session import NOTHING, Action, Change, Session
from demine.errors import DemineError

PING, PONG = "ping", b'{"type":"pong"}'
SILENCE_SECONDS = 4.0
"""An idle page pings every second. After this long without a word, the network is taken to have dropped."""
MOST_READ_AHEAD = 64
CANCELLED = "Cancelled."


def _is_cancel(message: Request | InvalidMessageError | None) -> bool:
    return isinstance(message, Request) and message.command.name == "cancel"


class Page:
    def __init__(self, link: Link, client: str, is_hidden: bool) -> None:
        self.link = link
        self.client = client
        """The id under which it numbers its messages, which outlasts a reconnection."""
        self.is_hidden = is_hidden
        self.heard_at: float | None = None
        """None for a client that never pings."""
        self.inbox: deque[tuple[Request | InvalidMessageError | None, float]] = deque()
        """The messages that wait, with the times at which they came. None is the page's leaving."""
        self.running: tuple[Request, asyncio.Timeout] | None = None
        self.is_cancelling = False
        """Whether the player has given up the command that is running."""

    def send(self, reply: Reply, ack: int | None = None) -> None:
        self.link.send(encode(reply if ack is None else replace(reply, ack=ack)))


class Room:
    """Make it inside the loop. It calls `vacate` once its session has been without pages for long enough."""

    def __init__(self, session: Session, vacate: Callable[[], object]) -> None:
        self.session = session
        self._vacate = vacate
        self._commands = commands_of(type(session), Room)
        self._now = asyncio.get_running_loop().time
        self._pages: list[Page] = []
        self._visits = 0
        self._left_at = self._now()
        self._trouble: str | None = None
        self._timekeeper = asyncio.create_task(self._keep_time())
        session.tell = self._announce

    def close(self, patience: float) -> None:
        self._timekeeper.cancel()
        self.session.close(patience)

    @property
    def idle_seconds(self) -> float | None:
        """None while it has a page, or something to save."""
        return None if self._visits or self.session.trouble else self._now() - self._left_at

    async def do(self, action: Action) -> None:
        """A command that no page of this room sent."""
        await self._load()
        self._announce(self.session.update(await self.session.do(action)))

    async def serve(self, link: Link, client: str, is_hidden: bool) -> None:
        page, self._visits = Page(link, client, is_hidden), self._visits + 1
        try:
            await self._load()
            self._follow_pages(page)
            self._pages.append(page)
            view, *others = self.session.greeting()
            page.send(view, self.session.receipts.last(client))
            for reply in *others, *([Refusal(self._trouble)] if self._trouble else []):
                page.send(reply)
            await self._converse(page)
        finally:
            self._visits, self._left_at = self._visits - 1, self._now()
            self._pages = [other for other in self._pages if other is not page]
            self._follow_pages()

    @command("page")
    def hide(self, page: Page) -> None:
        """Its tab is in the background, or a dialog covers its board."""
        page.is_hidden = True
        self.session.set_watched(self._is_watched())

    @command("page")
    def show(self, page: Page) -> None:
        page.is_hidden = False
        self.session.set_watched(self._is_watched())

    async def _load(self) -> None:
        if not self.session.is_loaded:
            await self.session.do(lambda: None if self.session.is_loaded else self.session.load())

    async def _converse(self, page: Page) -> None:
        """The page is read ahead, to answer its pings and notice a new game even during a long deal."""
        waiting, room = asyncio.Semaphore(0), asyncio.Semaphore(MOST_READ_AHEAD)

        async def listen() -> None:
            try:
                while (text := await page.link.receive()) is not None:
                    if message := self._read(page, text):
                        await room.acquire()
                        take(message)
            finally:
                take(None)

        def take(message: Request | InvalidMessageError | None) -> None:
            page.inbox.append((message, self._now()))
            self._lose_patience(page)
            if _is_cancel(message):
                # What holds this page up may have been asked for in another tab, or before a reload.
                for other in self._pages:
                    self._cancel_running(other)
            waiting.release()

        listening = asyncio.create_task(listen())
        try:
            # The clicks that a closing page has already sent still count.
            while await waiting.acquire() and (message := page.inbox.popleft()[0]):
                room.release()
                if isinstance(message, InvalidMessageError):
                    page.send(Refusal(str(message)), message.seq)
                else:
                    await page.link.pace(self._handle(page, message))
            await listening
        finally:
            listening.cancel()

    def _read(self, page: Page, text: str | bytes) -> Request | InvalidMessageError | None:
        if text == PING or page.heard_at is not None:
            page.heard_at = self._now()
            self._follow_pages()
        if text == PING:
            page.link.send(PONG)
            return None
        try:
            return self._commands.read(text)
        except InvalidMessageError as error:
            return error

    async def _handle(self, page: Page, request: Request) -> None:
        session = self.session
        is_repeat = request.seq <= session.receipts.last(page.client)
        try:
            async with asyncio.timeout(None) as timeout:
                page.running = request, timeout
                self._lose_patience(page)
                if any(_is_cancel(later) for later, _ in page.inbox):
                    self._cancel_running(page)
                is_wanted = is_repeat or self._is_stale(request) or await session.prepare(request)
                action: Action = partial(self._apply, page, request) if is_wanted else lambda: None
                change = await session.do(action, (page.client, request.seq))
        except TimeoutError:
            if page.is_cancelling:
                page.send(Refusal(CANCELLED), request.seq)
                return
            change = NOTHING
        except DemineError as error:
            page.send(Refusal(session.player.explain(error)), request.seq)
            return
        finally:
            page.running, page.is_cancelling = None, False
        if is_repeat or (self._is_stale(request) and not change.is_new_game):
            page.send(session.update(NOTHING), request.seq)
        else:
            self._announce(session.update(change), page, request.seq)

    def _is_stale(self, request: Request) -> bool:
        return request.command.scope == "game" and request.game != self.session.game_id

    def _apply(self, page: Page, request: Request) -> Change | None:
        name, is_ours = request.command.name, request.command.scope == "page"
        act = partial(getattr(self, name), page) if is_ours else getattr(self.session, name)
        return None if self._is_stale(request) else act(**request.arguments)

    def _lose_patience(self, page: Page) -> None:
        """Replies go out in order, so a slow command may be given up for the sake of a later one."""
        if page.running and page.running[1].when() is None:
            request, timeout = page.running
            for waiting, came_at in page.inbox:
                later = None if isinstance(waiting, InvalidMessageError) else waiting
                if (seconds := self.session.patience(request, later)) is not None:
                    timeout.reschedule(came_at + seconds)
                    return

    def _cancel_running(self, page: Page) -> None:
        """A command that never waits is done all the same."""
        if page.running:
            request, timeout = page.running
            if not (request.command.scope == "page" or _is_cancel(request) or timeout.expired()):
                page.is_cancelling = True
                timeout.reschedule(self._now())

    def _is_watched(self, *coming: Page) -> bool:
        quiet_since = self._now() - SILENCE_SECONDS
        return any(
            not page.is_hidden and (page.heard_at is None or page.heard_at > quiet_since)
            for page in (*self._pages, *coming)
        )

    def _follow_pages(self, *coming: Page) -> None:
        was_paused = self.session.is_loaded and self.session.is_paused
        self.session.set_watched(self._is_watched(*coming))
        if self.session.is_loaded and self.session.is_paused != was_paused:
            self._announce(self.session.update(NOTHING))

    async def _keep_time(self) -> None:
        session = self.session
        while (idle := self.idle_seconds) is None or idle <= session.KEPT_SECONDS or not self._vacate():
            await asyncio.sleep(session.seconds_to_tick)
            if session.is_loaded:
                self._follow_pages()
                session.tick()

    def _announce(self, reply: Reply, sender: Page | None = None, seq: int | None = None) -> None:
        trouble = self.session.trouble
        for page in self._pages:
            page.send(reply, seq if page is sender else None)
            if trouble and trouble != self._trouble:
                page.send(Refusal(trouble))
        self._trouble = trouble
