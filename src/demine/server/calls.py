"""The application's methods over HTTP: `POST /api/NAME`, with JSON or, for a file, `?arguments=JSON`."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from typing import Any

from msgspec import Raw
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from demine.app.limits import READ_PICTURE, largest_file
from demine.app.registry import InvalidMessageError, method_named
from demine.app.uploads import FileIsGoneError
from demine.errors import DemineError, RemovedError, ServingError, StorageError
from demine.server.guests import Browser, Browsers

SERVER_TOPICS = ("guests", "invitations", "leaderboards", "owner")
"""The modules here that have methods, which take a `Browser` in place of the player."""
LARGEST_BODY = 400_000
LONGEST_WAIT_SECONDS = 60
MOST_GUEST_PICTURES = 2


class PictureTurns:
    """A picture takes much memory, so guests take turns, from before it is received until it is read."""

    def __init__(self) -> None:
        self._shared = asyncio.Semaphore(MOST_GUEST_PICTURES)
        self._own: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def turn(self, guest: int) -> AsyncIterator[None]:
        """One that is sent slowly cannot keep its turn for good."""
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS), self._own[guest], self._shared:
                yield
        except TimeoutError:
            raise ServingError(
                "the picture took too long to arrive, or the server is busy; try again"
            ) from None


async def answer_call(browsers: Browsers, pictures: PictureTurns, request: Request) -> Response:
    name, player = request.path_params["name"], None
    topic = name.partition(".")[0]
    if topic in SERVER_TOPICS:
        import_module(f"demine.server.{topic}")
    try:
        method, player = method_named(name), browsers.identify(request)
        limit = largest_file(player.is_guest, name) if method.takes_file else LARGEST_BODY
        browser = Browser(browsers, player, browsers.token_of(request), request.headers["host"])
        caller = browser if topic in SERVER_TOPICS else player
        # Before it waits for a turn, and before any of it is received.
        _check_length(int(request.headers.get("content-length", 0)), limit)
        async with AsyncExitStack() as turn:
            if player.is_guest and name == READ_PICTURE:
                await turn.enter_async_context(pictures.turn(player.id))
            body = await _body_of(request, limit)
            if player.is_guest and method.takes_file and name != READ_PICTURE and _is_picture(body):
                await turn.enter_async_context(pictures.turn(player.id))
            if player.is_removed:
                raise RemovedError
            arguments = (request.query_params.get("arguments", ""), body) if method.takes_file else (body,)
            answer = await while_wanted(request, method.call(caller, *arguments))
    except DemineError as error:
        message = player.explain(error) if player else str(error)
        code = {"code": error.code} if isinstance(error, FileIsGoneError | RemovedError) else {}
        status = 403 if isinstance(error, RemovedError) else 503 if isinstance(error, StorageError) else 400
        return JSONResponse({"message": message, **code}, status)
    kind = "application/json" if isinstance(answer, Raw) else "application/octet-stream"
    response = Response(bytes(answer), media_type=kind)
    for cookie in browser.new_cookies:
        response.headers.append("set-cookie", cookie)
    return response


def _is_picture(file: bytes) -> bool:
    """Whatever reads a board's file also reads a screenshot, and a small file can hold many pixels."""
    from demine.formats.screenshot import is_picture  # The formats are slow to import.

    return is_picture(file)


def _check_length(length: int, limit: int) -> None:
    if length > limit:
        raise InvalidMessageError(f"that is too long: the limit is {limit:,} bytes")


async def _body_of(request: Request, limit: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            _check_length(len(body), limit)
    except ClientDisconnect:
        raise InvalidMessageError("the request was cut short") from None
    return bytes(body)


async def while_wanted(request: Request, work: Coroutine[Any, Any, bytes | Raw]) -> bytes | Raw:
    """The work runs in the request's own task, so that the throttle sees what it costs."""

    async def stop_once_gone(timeout: asyncio.Timeout) -> None:
        # The body has been read, so the next thing to be received is the disconnection.
        await request.receive()
        if not timeout.expired():
            timeout.reschedule(0)

    try:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS) as timeout:
            watching = asyncio.create_task(stop_once_gone(timeout))
            try:
                return await work
            finally:
                watching.cancel()
    except TimeoutError:
        raise ServingError(f"the solver was stopped after {LONGEST_WAIT_SECONDS} seconds") from None
