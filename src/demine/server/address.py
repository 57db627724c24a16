"""Where the server listens. This module is light, so the port can open while the rest still loads."""

import errno
import ipaddress
import os
import socket

from demine.errors import ServingError
from demine.server.network import network_address

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8099
# A second server tries the same few ports each time, so that its bookmarks keep working.
NEARBY_PORTS = 10


def listen(host: str = LOOPBACK, port: int | None = None, *, usual_port: int = USUAL_PORT) -> socket.socket:
    """A listening socket: on `port` (0 picks one) or, without it, on the usual port or another free one."""
    *first_choices, last_choice = (
        [*range(usual_port, usual_port + NEARBY_PORTS), 0] if port is None else [port]
    )
    for choice in first_choices:
        try:
            return _listen(host, choice)
        except (OSError, UnicodeError, OverflowError):
            continue
    try:
        return _listen(host, last_choice)
    except (OSError, UnicodeError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ServingError(f"port {port} is taken on {host}; --port 0 picks a free one") from None
        raise ServingError(
            f"cannot listen on {host!r}: {getattr(error, 'strerror', None) or error}"
        ) from None


def url_of(listener: socket.socket) -> str:
    """An address of the server: one that others on the network can use, if it has one."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        if ":" in host and listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
            host = "::1"
        else:
            host = network_address() or LOOPBACK
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _listen(host: str, port: int) -> socket.socket:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, kind, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    # asyncio turns off Nagle's delay only on sockets that name TCP as their protocol.
    listener = socket.socket(family, kind, socket.IPPROTO_TCP)
    try:
        # It lets a restarted server have its port back at once; on Windows it would take another's.
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except BaseException:
        listener.close()
        raise
    return listener
