"""One table and the pages that are connected to it."""

import asyncio
import json
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from demine.errors import DemineError
from demine.table.table import Table
from demine.table.view import Change
from demine.web import replies
from demine.web.messages import (
    AnyMessage,
    CellMove,
    GameMessage,
    InvalidMessageError,
    NewGame,
    Rename,
    read_message,
    seq_of,
)
from demine.web.replies import Reply

TICK_SECONDS = 0.5
REMEMBERED_CLIENTS = 1000
LARGEST_BACKLOG = 32 * 2**20


class Page:
    """A connection with a queue of its own, so that a page that stops reading holds nobody up."""

    def __init__(self, socket: WebSocket, client: str) -> None:
        self.socket = socket
        self.client = client
        self.fell_behind = asyncio.Event()
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._backlog = 0

    def send(self, reply: Reply, ack: int | None = None) -> None:
        if self._backlog > LARGEST_BACKLOG:
            self.fell_behind.set()
            return
        text = json.dumps(reply if ack is None else {**reply, "ack": ack}, separators=(",", ":"))
        self._backlog += len(text)
        self._outbox.put_nowait(text)

    async def deliver(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                text = await self._outbox.get()
                await self.socket.send_text(text)
                self._backlog -= len(text)


class Room:
    """Applies each message once and in order, and tells every page what it did."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._pages: list[Page] = []
        self._trouble: str | None = None
        # The last seq of each client. The bookmark keeps a move that was saved, but not
        # acknowledged before a crash, from being made twice.
        client, _, seq = table.bookmark.partition(" ")
        self._applied = {client: int(seq)} if seq.isdecimal() else {}

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._table.tick()
            if self._table.state.trouble != self._trouble:
                self._announce(replies.update(self._table, Change([])))

    async def serve(self, socket: WebSocket, client: str) -> None:
        await socket.accept()
        page = Page(socket, client)
        self._pages.append(page)
        self._table.arrive()
        page.send(replies.view(self._table), self._applied.get(client, 0))
        if self._trouble:
            page.send(replies.error(self._trouble))
        jobs = self._listen(page), page.deliver(), page.fell_behind.wait()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            self._pages.remove(page)
            if not self._pages:
                self._table.leave()

    async def _listen(self, page: Page) -> None:
        while (event := await page.socket.receive())["type"] == "websocket.receive":
            text = event.get("text") or event.get("bytes") or ""
            try:
                message = read_message(text)
            except InvalidMessageError as error:
                page.send(replies.error(str(error)), seq_of(text))
                continue
            self._handle(page, message)

    def _handle(self, page: Page, message: AnyMessage) -> None:
        is_stale = isinstance(message, GameMessage) and message.game != self._table.game_id
        if not self._note(page, message.seq) or is_stale:
            page.send(replies.update(self._table, Change([])), message.seq)
            return
        try:
            reply = self._apply(message)
        except DemineError as error:
            page.send(replies.error(str(error)), message.seq)
        else:
            self._announce(reply, page, message.seq)

    def _note(self, page: Page, seq: int) -> bool:
        """Count a message as applied, and say whether it is new."""
        if seq <= self._applied.get(page.client, 0):
            return False
        self._applied.pop(page.client, None)
        self._applied[page.client] = seq
        if len(self._applied) > REMEMBERED_CLIENTS:
            del self._applied[next(iter(self._applied))]
        self._table.bookmark = f"{page.client} {seq}"
        return True

    def _apply(self, message: AnyMessage) -> Reply:
        table = self._table
        if isinstance(message, CellMove):
            is_either = message.type == "open" and message.or_chord
            move = table.open_or_chord if is_either else getattr(table, message.type)
            return replies.update(table, move(message.cell))
        if message.type == "step":
            raise InvalidMessageError("the computer cannot play yet")
        if isinstance(message, GameMessage):
            return replies.update(table, getattr(table, message.type)())
        if isinstance(message, Rename):
            return replies.update(table, table.rename(message.name))
        if isinstance(message, NewGame):
            table.new(message.settings())
        else:
            table.replay()
        return replies.view(table)

    def _announce(self, reply: Reply, sender: Page | None = None, seq: int | None = None) -> None:
        trouble = self._table.state.trouble
        for page in self._pages:
            page.send(reply, seq if page is sender else None)
            if trouble and trouble != self._trouble:
                page.send(replies.error(trouble))
        self._trouble = trouble
