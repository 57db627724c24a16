"""One player's related game, and the pages that are connected to it."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket

from demine.errors import DemineError
from demine.table.clock import TICK_SECONDS
from demine.table.relatives.table import Call, RelativeTable
from demine.web.limits import largest_backlog
from demine.web.messages import InvalidMessageError, Rename, seed_of, text_of
from demine.web.outbox import Outbox, send_error
from demine.web.receipts import Receipts, bookmarked
from demine.web.relatives.messages import AnyMessage, NewGame, Play, read
from demine.web.replies import Reply, error_reply
from demine.web.visitors import Visitor


class RelativeRoom:
    """Applies each message once and in order. It calls `vacate` when it has no page and nothing to save."""

    def __init__(self, name: str, visitor: Visitor, call: Call, vacate: Callable[[], object]) -> None:
        self._name = name
        self._visitor = visitor
        self._table = RelativeTable(name, visitor.database, visitor.profile, call)
        self._vacate = vacate
        self._turn = asyncio.Lock()
        self._receipts = Receipts("")
        self._pages: list[Outbox] = []
        self._hidden: set[Outbox] = set()
        self._visits = 0
        self._timekeeper: asyncio.Task[None] | None = None

    def close(self) -> None:
        if self._timekeeper:
            self._timekeeper.cancel()
            self._table.leave()
            self._table.tick(self._visitor.name)
            if self._table.trouble:
                print(f"demine: the latest moves of {self._name} could not be saved.", file=sys.stderr)
        self._vacate()

    async def serve(self, socket: WebSocket, client: str) -> None:
        self._visits += 1
        page = Outbox(socket, largest_backlog(self._visitor.profile))
        try:
            await socket.accept()
            await page.serve(self._answer(page, client))
        finally:
            self._visits -= 1
            with suppress(ValueError):
                self._pages.remove(page)
            self._hidden.discard(page)
            self._pause_if_unseen()
            if not self._visits and self._timekeeper:
                self._table.leave()
            elif not self._visits:
                self._vacate()

    async def _answer(self, page: Outbox, client: str) -> None:
        try:
            await self._greet(page, client)
        except DemineError as error:
            await send_error(page.socket, error)
            return
        while (event := await page.socket.receive())["type"] == "websocket.receive":
            try:
                message = read(text_of(event))
            except InvalidMessageError as error:
                page.send(error_reply(str(error)), error.seq)
                continue
            await self._visitor.allowance.spend_on(self._handle(page, client, message))

    async def _handle(self, page: Outbox, client: str, message: AnyMessage) -> None:
        async with self._turn:
            try:
                if self._receipts.note(client, message.seq):
                    await self._apply(page, message, bookmarked(self._table.bookmark, client, message.seq))
            except DemineError as error:
                page.send(error_reply(str(error)), message.seq)
            else:
                self._announce(page, message.seq)

    async def _greet(self, page: Outbox, client: str) -> None:
        async with self._turn:
            if self._timekeeper is None:
                await self._table.prepare()
                self._receipts = Receipts(self._table.bookmark)
                self._timekeeper = asyncio.create_task(self._keep_time())
            self._pages.append(page)
            self._table.arrive()
            self._announce(page, self._receipts.last(client))

    async def _apply(self, page: Outbox, message: AnyMessage, bookmark: str) -> None:
        table = self._table
        if isinstance(message, NewGame):
            await table.new(message.options, seed_of(message.seed), bookmark)
        elif isinstance(message, Rename):
            self._visitor.rename(message.name)
            table.rename(self._visitor.name)
        elif message.type == "hide":
            self._hidden.add(page)
            self._pause_if_unseen()
        elif message.type == "show":
            self._hidden.discard(page)
            table.arrive()
        elif message.game != table.game_id:
            return
        elif isinstance(message, Play):
            await table.play(message.move, self._visitor.name, bookmark)
        elif message.type == "resume":
            table.resume()
        else:
            table.pause()

    def _pause_if_unseen(self) -> None:
        if self._pages and self._hidden.issuperset(self._pages):
            self._table.pause(until_arrival=True)

    async def _keep_time(self) -> None:
        while self._visits or self._table.trouble:
            left = self._table.ms_left
            await asyncio.sleep(TICK_SECONDS if left is None else min(TICK_SECONDS, left / 1000))
            async with self._turn:
                if self._table.tick(self._visitor.name):
                    self._announce()
        self._vacate()

    def _view(self) -> Reply:
        return {"type": "view", "player": self._visitor.name, **self._table.state()}

    def _announce(self, sender: Outbox | None = None, seq: int | None = None) -> None:
        view = self._view()
        for page in self._pages:
            page.send(view, seq if page is sender else None)
