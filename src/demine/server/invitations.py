"""Links that bring others to this server, with their QR codes."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import unquote, urlsplit

from msgspec import Meta, Struct

from demine.app.registry import method
from demine.errors import ServingError
from demine.server.address import is_local, qr_code
from demine.server.guests import Browser

Path = Annotated[str, Meta(pattern=r"^/[!-~]*\Z", max_length=200)]


class Invitation(Struct):
    link: str
    qr_code: str | None
    """A picture, as a data address. There is none if no other device can reach the server."""


def public_url(own_url: str, asked_host: str) -> str:
    """The address to pass on. Behind a forwarded port, only the browser knows the one that works.

    A name is passed over, since a phone may not know it.
    """
    asked = f"http://{asked_host}/"
    with suppress(ValueError):
        ip_address(urlsplit(asked).hostname or "")
        return own_url if is_local(asked) else asked
    return own_url


@method
def invite(browser: Browser, path: Path = "/") -> Invitation:
    if any(key in unquote(path) for key in ("owner=", "guest=")):
        raise ServingError("a private link cannot be an invitation")
    link = public_url(browser.browsers.own_url(), browser.asked_host) + path[1:]
    return Invitation(link, None if is_local(link) else qr_code(link).svg_data_uri(light="#fff", scale=8))
