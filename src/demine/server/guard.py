"""Keeps other sites from driving or reading the game."""

import ipaddress
import re
from collections.abc import Set

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from demine.server.files import PAGES

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


class Guard:
    """Refuses a foreign Host (DNS rebinding) or Origin (another site's script), and locks the page down.

    `names` are the host names that the server goes by. A numeric address cannot be rebound, so a server
    that is `shared` with the network answers to any.
    """

    def __init__(self, app: ASGIApp, *, names: Set[str], shared: bool) -> None:
        self._app = app
        self._names = {"localhost", *(name.lower() for name in names)}
        self._shared = shared

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update(_policy(headers["host"]))
                # Most addresses stay the same when demine is upgraded.
                sent.setdefault("cache-control", "no-cache")
            await send(message)

        refusal = self._refusal(headers, scope["path"])
        if refusal is None:
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _refusal(self, headers: Headers, path: str) -> str | None:
        host = ",".join(headers.getlist("host")).lower()
        match = _HOST.fullmatch(host)
        if not match or not self._answers_to(match[1] or match[2]):
            return "demine does not answer to this host name. Use the address that it printed."
        is_foreign = any(origin != f"http://{host}" for origin in headers.getlist("origin"))
        # Images and scripts carry no Origin. A link from anywhere may still lead to the pages themselves.
        is_embedded = path not in PAGES and headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return "demine answers only its own page." if is_foreign or is_embedded else None

    def _answers_to(self, name: str) -> bool:
        try:
            return ipaddress.ip_address(name).is_loopback or self._shared
        except ValueError:
            return name in self._names


def _policy(host: str) -> dict[str, str]:
    return {
        # Older Safari does not count the page's own WebSocket as 'self'.
        "content-security-policy": (
            f"default-src 'self'; connect-src 'self' ws://{host}; img-src 'self' data: blob:; "
            "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        ),
        "x-content-type-options": "nosniff",
        "referrer-policy": "same-origin",
        "cross-origin-resource-policy": "same-origin",
    }
