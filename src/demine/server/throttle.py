"""How fast one player may go. Whoever goes faster is made to wait, and loses nothing."""

import asyncio
import time
import types
from collections.abc import Callable, Coroutine, Generator
from contextlib import closing
from typing import Any

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from demine.app.limits import Rate

# Each is a second's worth. The fastest people click 15 times a second, and a page is about 100 requests.
MESSAGES = 200
BYTES = 2**19
REQUESTS = 200
LOOP_SECONDS = 0.1
BURST_SECONDS = 3
# The owner's own scripts and benchmarks go as fast as the server does.
OWNERS_FACTOR = 50
# A browser makes six at a time, though those that it gives up take a moment to end.
MOST_OPEN_REQUESTS = 32


class Allowance:
    def __init__(self, is_guest: bool, factor: int = 1) -> None:
        factor *= 1 if is_guest else OWNERS_FACTOR
        self.factor = factor
        """How many times as much this is as one guest has."""
        self._is_guest = is_guest
        self._messages = Rate(factor * MESSAGES, BURST_SECONDS)
        self._bytes = Rate(factor * BYTES, BURST_SECONDS)
        self._requests = Rate(factor * REQUESTS, BURST_SECONDS)
        self._loop_time = Rate(LOOP_SECONDS, BURST_SECONDS)
        self.open_requests = 0

    async def admit_message(self, size: int) -> None:
        is_burst = self._is_guest and not self._messages.is_full
        wait = max(self._messages.take(1), self._bytes.take(size))
        # Even a wait of nothing lets the others go between the messages of a guest's burst.
        if wait or is_burst:
            await asyncio.sleep(wait)

    async def admit_request(self) -> None:
        if wait := self._requests.take(1):
            await asyncio.sleep(wait)

    async def spend_on(self, work: Coroutine[Any, Any, None]) -> None:
        """Do some work, once a guest has rested for the time that their earlier work held the event loop."""
        if not self._is_guest:
            await work
            return
        with closing(work):
            await asyncio.sleep(0)
            while wait := self._loop_time.take(0):
                await asyncio.sleep(wait)
            await _metered(work, self._loop_time)


@types.coroutine
def _metered(work: Coroutine[Any, Any, None], rate: Rate) -> Generator[Any, None, None]:
    """Await it, and charge for the time that it runs but not for the time that it waits."""
    thrown: BaseException | None = None
    while True:
        began = time.thread_time()
        try:
            awaited = work.send(None) if thrown is None else work.throw(thrown)
        except StopIteration:
            return
        finally:
            rate.take(time.thread_time() - began)
        try:
            thrown = yield awaited
        except BaseException as error:
            thrown = error


class Throttle:
    """Keeps every request to its sender's allowance."""

    def __init__(self, app: Router, allowance_of: Callable[[HTTPConnection], Allowance]) -> None:
        self._app = app
        self._allowance_of = allowance_of

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        allowance = self._allowance_of(HTTPConnection(scope))
        if scope["type"] == "websocket":
            await allowance.admit_request()
            await self._app(scope, receive, send)
        elif allowance.open_requests >= MOST_OPEN_REQUESTS * allowance.factor:
            refusal = {"message": "too many of your requests are waiting; try again in a moment"}
            await JSONResponse(refusal, 429)(scope, receive, send)
        else:
            allowance.open_requests += 1
            try:
                await allowance.admit_request()
                answer = self._app(scope, receive, send)
                await (allowance.spend_on(answer) if scope["path"].startswith("/api/") else answer)
            finally:
                allowance.open_requests -= 1
