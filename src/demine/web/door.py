"""Lets browsers in: hands out the cookie that tells them apart, and counts their sockets."""

from collections import Counter
from contextlib import suppress
from hmac import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from demine.errors import DemineError, ServingError, StorageError
from demine.web.files import PAGES
from demine.web.limits import MOST_SOCKETS, MOST_SOCKETS_EACH
from demine.web.outbox import send_error
from demine.web.visitors import Visitor, Visitors, new_token

TRY_AGAIN_LATER = 1013


class Door:
    """Without guests it does nothing, as every browser is then the owner."""

    def __init__(self, app: ASGIApp, visitors: Visitors) -> None:
        self._app = app
        self._visitors = visitors
        self._sockets: Counter[Visitor] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._visitors.has_guests and scope["type"] == "websocket":
            await self._connect(scope, receive, send)
        elif self._visitors.has_guests and scope.get("method") == "GET" and scope["path"] in PAGES:
            await self._send_page(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _send_page(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        if "owner" in request.query_params:
            await self._greet_owner(request)(scope, receive, send)
            return
        cookie = self._visitors.guests_cookie(self._visitors.token_of(request) or new_token())

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        await self._app(scope, receive, send_with_cookie)

    def _greet_owner(self, request: HTTPConnection) -> Response:
        if not self._visitors.is_owners_key(request.query_params["owner"]):
            return PlainTextResponse("This link is out of date. demine prints a new one at each start.", 403)
        # The key must not stay in the address bar, which a class may be looking at.
        return RedirectResponse(request.scope["path"], 303, {"set-cookie": self._visitors.owners_cookie()})

    async def _connect(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        try:
            visitor = self._visitors.identify(socket)
            self._check_room_for(visitor)
        except DemineError as error:
            await turn_away(socket, error)
            return
        self._sockets[visitor] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._sockets[visitor] -= 1

    def _check_room_for(self, visitor: Visitor) -> None:
        if not visitor.is_guest:
            return
        if self._sockets[visitor] >= MOST_SOCKETS_EACH:
            raise ServingError(f"you have {MOST_SOCKETS_EACH} games open in other tabs: close one")
        if self._sockets.total() >= MOST_SOCKETS:
            raise ServingError(f"this server is full, with {MOST_SOCKETS} pages open; try again later")


async def turn_away(socket: WebSocket, error: DemineError) -> None:
    """A page cannot read why a handshake failed, so the socket is opened to say it."""
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.accept()
        await send_error(socket, error)
        await socket.close(TRY_AGAIN_LATER)
