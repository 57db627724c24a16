"""Where the server listens. This module is light, so the port can open while the rest still loads."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, ip_address
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from demine.errors import ServingError

if TYPE_CHECKING:
    from segno import QRCode

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8099
# A second server tries the same few ports each time, so that its bookmarks keep working.
NEARBY_PORTS = 10
ROUTES = Path("/proc/net/route")
# Homes and schools mostly use the first two, and containers the rest of the private addresses.
LIKELY_NETWORKS = IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8")
SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921


def listen(host: str = LOOPBACK, port: int | None = None, *, usual_port: int = USUAL_PORT) -> socket.socket:
    """A listening socket: on `port` (0 picks one) or, without it, on the usual port or another free one."""
    for choice in [*range(usual_port, usual_port + NEARBY_PORTS), 0] if port is None else [port]:
        try:
            return _listen(host, choice)
        except (OSError, UnicodeError, OverflowError) as error:
            failure = error
    if getattr(failure, "errno", None) == errno.EADDRINUSE:
        raise ServingError(f"port {port} is taken on {host}; --port 0 picks a free one")
    raise ServingError(f"cannot listen on {host!r}: {getattr(failure, 'strerror', None) or failure}")


def url_of(listener: socket.socket) -> str:
    """An address of the server: one that others on the network can use, if it has one."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        if ":" in host and listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
            host = "::1"
        else:
            host = likeliest(_addresses(), _main_interface()) or LOOPBACK
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_loopback(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def is_local(url: str) -> bool:
    """Whether this numeric address leads to the server only on its own machine."""
    address = ip_address(urlsplit(url).hostname or "")
    return address.is_loopback or address.is_unspecified


def qr_code(url: str) -> "QRCode":
    import segno

    return segno.make_qr(url, error="m")


def _listen(host: str, port: int) -> socket.socket:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, kind, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    is_dual = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    listener = socket.create_server(address, family=family, dualstack_ipv6=is_dual)
    # asyncio turns off Nagle's delay only on sockets that name TCP as their protocol.
    return socket.socket(family, kind, socket.IPPROTO_TCP, listener.detach())


def likeliest(addresses: list[tuple[str, str]], main_interface: str | None) -> str | None:
    """Of pairs of an interface and its address, the address that a neighbour most likely reaches."""
    ranked = [
        (name != main_interface, [address not in network for network in LIKELY_NETWORKS], text)
        for name, text in addresses
        if not ((address := IPv4Address(text)).is_loopback or address.is_link_local)
    ]
    return min(ranked)[-1] if ranked else None


def _main_interface() -> str | None:
    """The one with the default route, which only Linux tells."""
    with suppress(OSError):
        for name, destination, *_ in map(str.split, ROUTES.read_text().splitlines()):
            if destination == "00000000":
                return name
    return None


def _addresses() -> list[tuple[str, str]]:
    """This machine's, read from the system without sending anything."""
    found = []
    with suppress(OSError):
        if sys.platform == "win32":
            # Windows answers for its own name from its list of adapters.
            found = [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
        else:
            import fcntl

            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
                for _, name in socket.if_nameindex():
                    with suppress(OSError):
                        answer = fcntl.ioctl(handle, SIOCGIFADDR, name.encode().ljust(256, b"\0"))
                        found.append((name, socket.inet_ntoa(answer[20:24])))
    return found
