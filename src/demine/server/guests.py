"""Who sent a request: the owner or, on a server that has them, a guest, who is known by a cookie."""

import re
import secrets
import time
from base64 import urlsafe_b64encode
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from hashlib import sha256
from hmac import compare_digest

from msgspec import Struct
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from demine.app.application import Application, Caller
from demine.app.registry import method
from demine.errors import RemovedError, ServingError, StorageError
from demine.server.files import FOLDER
from demine.server.throttle import Allowance

# A whole school may be behind one address.
MOST_NEWCOMERS_A_DAY = 500
# Browsers that have no profile yet are known only by an address, which a whole class may share.
STRANGERS_FACTOR = 10
REMEMBERED_ADDRESSES = 1000
DAY_SECONDS = 24 * 3600
# The longest that browsers allow, and each visit renews it. A strict cookie is withheld from a link on
# another site, and the player would be given a new one.
_COOKIE_RULES = f"Max-Age={400 * DAY_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
REMOVED_PAGE = FOLDER / "players/removed.html"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def _address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class Browsers:
    """With an `owner_key` each browser is a guest until it brings that key. Otherwise all are the owner."""

    def __init__(self, application: Application, owner_key: str | None, own_url: Callable[[], str]) -> None:
        self.application = application
        # Asked each time, since a laptop moves between networks.
        self.own_url = own_url
        self.has_guests = owner_key is not None
        self._owner_key = owner_key or ""
        self._guests = application.host.store.guests
        self._cookie = self._guests.cookie_name() if self.has_guests else ""
        self._by_token: dict[str | None, Caller] = {}
        self._newcomers: Counter[str] = Counter()
        self._day = 0
        self._allowances = cache(lambda player: Allowance(is_guest=player.is_guest))
        self._strangers = lru_cache(REMEMBERED_ADDRESSES)(lambda _: Allowance(True, STRANGERS_FACTOR))

    def allowance_of(self, connection: HTTPConnection) -> Allowance:
        player = self._known(connection)
        return self._allowances(player) if player else self._strangers(_address_of(connection))

    def token_of(self, connection: HTTPConnection) -> str | None:
        token = connection.cookies.get(self._cookie, "")
        return token if _TOKEN.fullmatch(token) else None

    def _known(self, connection: HTTPConnection) -> Caller | None:
        """The sender, if that is known without the file."""
        if not self.has_guests or self._is_owners(connection.cookies.get(f"{self._cookie}-owner", "")):
            return self.application.player()
        return self._by_token.get(self.token_of(connection))

    def identify(self, connection: HTTPConnection) -> Caller:
        """The sender. A browser gets its profile here, so one that only fetches a page leaves nothing."""
        if player := self._known(connection):
            return player
        if (token := self.token_of(connection)) is None:
            raise ServingError("players are known by a cookie here: allow cookies, and reload the page")
        try:
            profile = self._guests.profile_of(token) or self._admit(token, _address_of(connection))
            return self._by_token.setdefault(token, self.application.player(profile))
        except RemovedError:
            raise
        except StorageError as error:
            raise StorageError(self.application.host.explain_to_guest(error)) from None

    def with_cookies(self, request: HTTPConnection, page: Response) -> Response:
        """Give a page its cookie. The owner's is apart, so the browser's guest outlasts it."""
        if self.has_guests and "owner" in request.query_params:
            if not self._is_owners(request.query_params["owner"]):
                return PlainTextResponse(
                    "This link is out of date. demine prints a new one at each start.", 403
                )
            # The key must not stay in the address bar, which a class may be looking at.
            page = RedirectResponse(request.scope["path"], 303)
            page.headers.append("set-cookie", f"{self._cookie}-owner={self._owner_key}; {_COOKIE_RULES}")
        if self.has_guests:
            token = self.token_of(request)
            if token and self._is_shut_out(token):
                if "again" in request.query_params:
                    page = RedirectResponse(request.scope["path"], 303)
                elif not ("owner" in request.query_params or self._known(request)):
                    return HTMLResponse(REMOVED_PAGE.read_bytes())
                token = None
            token = token or secrets.token_urlsafe(32)
            page.headers.append("set-cookie", f"{self._cookie}={token}; {_COOKIE_RULES}")
        return page

    def cookies_for(self, profile: int, *, only: bool = False) -> list[str]:
        """Those that make a browser this guest. With `only`, their other browsers and links stop working."""
        self._guests.add_token(token := secrets.token_urlsafe(32), profile, only=only)
        if only:
            self._forget_tokens(profile)
        return [f"{self._cookie}={token}; {_COOKIE_RULES}", f"{self._cookie}-owner=; Max-Age=0; Path=/"]

    def shut_out(self, guest: Caller) -> None:
        self._guests.shut_out(guest.id)
        self._forget_tokens(guest.id)

    def _forget_tokens(self, profile: int) -> None:
        self._by_token = {key: player for key, player in self._by_token.items() if player.id != profile}

    def _is_shut_out(self, token: str) -> bool:
        # The page must load even if the file cannot be read, since it is the page that says so.
        with suppress(StorageError):
            return token not in self._by_token and self._guests.is_shut_out(token)
        return False

    def _is_owners(self, key: str) -> bool:
        return compare_digest(key.encode(), self._owner_key.encode())

    def _admit(self, token: str, address: str) -> int:
        if self._day != (day := int(time.monotonic() // DAY_SECONDS)):
            self._day, self._newcomers = day, Counter()
        if self._newcomers[address] >= MOST_NEWCOMERS_A_DAY:
            raise ServingError(f"{MOST_NEWCOMERS_A_DAY} players have joined from your address; try tomorrow")
        profile = self._guests.admit(token)
        self._newcomers[address] += 1
        return profile


@dataclass
class Browser:
    """The caller of the methods that only a server has."""

    browsers: Browsers
    player: Caller
    token: str | None
    asked_host: str
    new_cookies: list[str] = field(default_factory=list)


class Switch(Struct):
    name: str
    done: bool
    """False if the browser has games or puzzles of its own, and has to say that it leaves them."""


@method
def private_key(browser: Browser) -> str | None:
    """What brings a guest's profile to another browser. It is made anew from the cookie, and not kept."""
    if not browser.player.is_guest:
        return None
    key = urlsafe_b64encode(sha256(f"link {browser.token}".encode()).digest()).decode().rstrip("=")
    browser.player.host.store.guests.add_token(key, browser.player.id)
    return key


@method
def replace_key(browser: Browser) -> None:
    if not browser.player.is_guest:
        raise ServingError("the owner's link is the one that demine prints when it starts")
    browser.new_cookies = browser.browsers.cookies_for(browser.player.id, only=True)


@method
def come_back(browser: Browser, key: str, leave: bool = False) -> Switch:
    player = browser.player
    profile = player.host.store.guests.profile_of(key) if browser.browsers.has_guests else None
    if profile is None:
        raise ServingError("that private link is incomplete, was replaced, or is for another server")
    if leave or profile == player.id or not player.store.profile.has_results():
        browser.new_cookies = browser.browsers.cookies_for(profile)
    return Switch(player.application.player(profile).name, bool(browser.new_cookies))
