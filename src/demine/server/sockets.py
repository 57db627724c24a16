"""A page's WebSocket, as the link to its room. A page that stops reading holds nobody up, and is let go."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from demine.app.player import Player
from demine.app.registry import Refusal, encode
from demine.errors import DemineError, RemovedError, ServingError
from demine.server.guests import Browsers
from demine.server.throttle import Allowance

MOST_SOCKETS_EACH = 12
MOST_SOCKETS = 600
LARGEST_BACKLOG = 32 * 2**20
LARGEST_GUEST_BACKLOG = 4 * 2**20
LARGEST_FIELD_BACKLOG = 2**18
PING_SECONDS = 20.0
"""Between pings, and for the answer to one."""
LONGEST_JAM_SECONDS = 2 * PING_SECONDS
FAREWELL_SECONDS = 1.0
# How long a server that is stopping waits for a deal.
STOPPING_SECONDS = 0.25
SERVER_STOPS, TRY_AGAIN_LATER = 1012, 1013
REMOVED = 4000
"""The page then loads again, and is told."""


class SocketLink:
    """It is read no faster than its player's allowance, so the network holds the sender back."""

    def __init__(self, socket: WebSocket, allowance: Allowance, largest_backlog: int) -> None:
        self._socket = socket
        self._allowance = allowance
        self.pace = allowance.spend_on
        self.drop: Callable[[], object] = lambda: None
        self.has_closed = False
        self._room_left = largest_backlog
        self.queue: asyncio.Queue[bytes] = asyncio.Queue()

    async def receive(self) -> str | bytes | None:
        event = await self._socket.receive()
        if event["type"] != "websocket.receive":
            self.has_closed = True
            if event.get("code") == SERVER_STOPS:
                asyncio.get_running_loop().call_later(STOPPING_SECONDS, self.drop)
            return None
        text: str | bytes = event.get("text") or event.get("bytes") or ""
        await self._allowance.admit_message(len(text))
        return text

    def send(self, message: bytes) -> None:
        if self._room_left < 0:
            self.drop()
        elif not self.has_closed:
            self._room_left -= len(message)
            self.queue.put_nowait(message)

    async def deliver(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                message = await self.queue.get()
                await self._socket.send_text(message.decode())
                self._room_left += len(message)
                self.queue.task_done()


class Sockets:
    def __init__(self, browsers: Browsers) -> None:
        self._browsers = browsers
        self._open: Counter[Player] = Counter()

    async def serve(self, socket: WebSocket) -> None:
        # A page cannot read why a handshake failed, so even a socket that is refused is opened to say why.
        await socket.accept()
        try:
            player = self._admit(socket)
        except DemineError as error:
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.send_text(encode(Refusal(str(error))).decode())
                await socket.close(REMOVED if isinstance(error, RemovedError) else TRY_AGAIN_LATER)
            return
        try:
            await self._join(player, socket)
        finally:
            self._open[player] -= 1

    def _admit(self, socket: WebSocket) -> Player:
        player = self._browsers.identify(socket)
        if player.is_guest and self._open[player] >= MOST_SOCKETS_EACH:
            raise ServingError(f"you have {MOST_SOCKETS_EACH} pages open in other tabs; close one")
        if player.is_guest and self._open.total() >= MOST_SOCKETS:
            raise ServingError(f"this server is full, with {MOST_SOCKETS} pages open; try again later")
        self._open[player] += 1
        return player

    async def _join(self, player: Player, socket: WebSocket) -> None:
        address = dict(socket.query_params)
        backlog = LARGEST_GUEST_BACKLOG if player.is_guest else LARGEST_BACKLOG
        backlog = LARGEST_FIELD_BACKLOG if address.get("room") == "vines" else backlog
        link = SocketLink(socket, self._browsers.allowance_of(socket), backlog)
        # Delivery may fail first, but that must not cut off what the page has already sent.
        delivery = asyncio.create_task(link.deliver())
        visit = asyncio.create_task(self._browsers.application.join(player, link, address))
        link.drop = visit.cancel
        try:
            await asyncio.wait([visit])
            if not visit.cancelled():
                visit.result()
            if player.is_removed:
                with suppress(WebSocketDisconnect, RuntimeError):
                    await socket.close(REMOVED)
            elif not (visit.cancelled() or link.has_closed):
                with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
                    await asyncio.wait_for(link.queue.join(), FAREWELL_SECONDS)
                    await socket.close(TRY_AGAIN_LATER)
        finally:
            visit.cancel()
            delivery.cancel()


class ImpatientProtocol(WebSocketsSansIOProtocol):
    """After an unanswered ping uvicorn closes the transport, which first waits for all to be sent.

    That wait has no end if the page is frozen, which would keep its socket and a running clock for ever.
    """

    _jam: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # So that writing is paused whenever a single byte is waiting.
        self.transport.set_write_buffer_limits(0)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._jam = self.loop.call_later(LONGEST_JAM_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._forget_jam()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._forget_jam()

    def _forget_jam(self) -> None:
        if self._jam:
            self._jam.cancel()
