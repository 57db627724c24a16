"""Runs the app on a socket that is already listening."""

import socket

import uvicorn

from demine.table.table import Table
from demine.web.address import is_loopback
from demine.web.app import create_app
from demine.web.guard import Guard
from demine.web.messages import LONGEST_MESSAGE


def run(table: Table, listener: socket.socket, host: str) -> None:
    """Serve until a signal asks the process to stop. uvicorn then raises that signal again."""
    shared = not is_loopback(listener)
    machine = socket.gethostname()
    names = {host, machine, f"{machine.partition('.')[0]}.local"} if shared else {host}
    config = uvicorn.Config(
        Guard(create_app(table), names=names, shared=shared),
        loop="asyncio",
        http="h11",
        ws="websockets-sansio",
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
