"""Runs the application on a socket that is already listening."""

import socket
import sys
from contextlib import suppress
from functools import partial

import uvicorn
import websockets.http11
from starlette.routing import Route, Router, WebSocketRoute

from demine.app.application import Application
from demine.app.registry import LONGEST_MESSAGE
from demine.server.address import is_loopback, url_of
from demine.server.calls import PictureTurns, answer_call
from demine.server.files import file_routes
from demine.server.guard import Guard
from demine.server.guests import Browsers
from demine.server.sockets import PING_SECONDS, ImpatientProtocol, Sockets
from demine.server.throttle import Throttle

WANTED_FILES = 4096
# Cookies ignore ports, so a browser also sends those of every other program on this host.
LONGEST_HEADERS = 2**20


def _allow_many_files() -> None:
    """Each socket is an open file, and macOS allows only 256 until it is asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < WANTED_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (hard if 0 <= hard < WANTED_FILES else WANTED_FILES, hard)
                )


async def serve(application: Application, listener: socket.socket, host: str, owner_key: str | None) -> None:
    """Serve until a signal asks the process to stop. uvicorn then raises that signal again."""
    browsers = Browsers(application, owner_key, partial(url_of, listener))
    if browsers.has_guests:
        _allow_many_files()
    routes = [
        *file_routes(browsers.with_cookies),
        Route("/api/{name}", partial(answer_call, browsers, PictureTurns()), methods=["POST"]),
        WebSocketRoute("/ws", Sockets(browsers).serve),
    ]
    shared, machine = not is_loopback(listener), socket.gethostname()
    names = {host, machine, f"{machine.partition('.')[0]}.local"} if shared else {host}
    websockets.http11.MAX_LINE_LENGTH = LONGEST_HEADERS
    config = uvicorn.Config(
        Guard(Throttle(Router(routes), browsers.allowance_of), names=names, shared=shared),
        http="h11",
        h11_max_incomplete_event_size=LONGEST_HEADERS,
        ws=ImpatientProtocol,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        ws_max_size=LONGEST_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    await uvicorn.Server(config).serve([listener])
