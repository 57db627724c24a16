"""One page's connection."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from demine.web.replies import Reply

LARGEST_BACKLOG = 32 * 2**20


class Connection:
    """It has a queue of its own, so that a page that stops reading holds nobody up."""

    def __init__(self, socket: WebSocket, client: str) -> None:
        self.socket = socket
        self.client = client
        self.steps: deque[int] = deque()
        """The seq of each step that the computer still owes this page."""
        self.stepping: asyncio.Task[None] | None = None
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
