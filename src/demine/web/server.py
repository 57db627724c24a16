"""Runs the app on a socket that is already listening."""

import socket
import sys
from contextlib import suppress

import uvicorn
import websockets.http11

from demine.table.table import Table
from demine.web.address import is_loopback
from demine.web.app import create_app
from demine.web.door import Door
from demine.web.guard import Guard
from demine.web.messages import LONGEST_MESSAGE
from demine.web.throttle import Throttle
from demine.web.visitors import Visitors
from demine.web.wire import PING_SECONDS, Wire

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


def run(table: Table, listener: socket.socket, host: str, owner_key: str | None) -> None:
    """Serve until a signal asks the process to stop. uvicorn then raises that signal again.

    With an `owner_key` each browser is a guest, until it brings that key.
    """
    visitors = Visitors(table, owner_key)
    app = Door(create_app(visitors), visitors)
    if visitors.has_guests:
        _allow_many_files()
    shared = not is_loopback(listener)
    machine = socket.gethostname()
    names = {host, machine, f"{machine.partition('.')[0]}.local"} if shared else {host}
    websockets.http11.MAX_LINE_LENGTH = LONGEST_HEADERS
    config = uvicorn.Config(
        Guard(Throttle(app, visitors), names=names, shared=shared),
        loop="asyncio",
        http="h11",
        h11_max_incomplete_event_size=LONGEST_HEADERS,
        ws=Wire,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        ws_max_size=LONGEST_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="on",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
