"""This machine's address on its network, read from the system without sending anything."""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

ROUTES = Path("/proc/net/route")
# Homes and schools mostly use the first two, and containers the rest of the private addresses.
LIKELY_NETWORKS = IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8")
SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921


def network_address() -> str | None:
    return likeliest(_addresses(), _main_interface())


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
