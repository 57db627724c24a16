"""Who sent a request: the owner or, on a server that has them, a guest."""

import re
import secrets
import time
from base64 import urlsafe_b64encode
from collections import Counter
from hashlib import sha256
from hmac import compare_digest

from starlette.requests import HTTPConnection

from demine.errors import ServingError
from demine.table import browsers, profile
from demine.table.database import OWNER, Database
from demine.table.saver import MOVE_PATIENCE_SECONDS
from demine.table.table import Table
from demine.table.worker import Caller
from demine.web.allowance import Allowance
from demine.web.limits import MOST_NEWCOMERS_A_DAY
from demine.web.workers import Work, Workers

DAY_SECONDS = 24 * 3600
# The longest that browsers allow, and each visit renews it. A strict cookie is withheld from a link on
# another site, and the player would be given a new one.
_COOKIE_RULES = f"Max-Age={400 * DAY_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class Visitor:
    """One player, however many pages they have open."""

    def __init__(self, database: Database, number: int, workers: Workers) -> None:
        self.database = database
        """The file of games. The connection stays open for as long as the server runs."""
        self.profile = number
        self._name = profile.read_name(database, number)
        self._workers = workers
        self.allowance = Allowance(is_guest=self.is_guest)
        self.table: Table | None = None
        """The classic game while it is open. It then keeps the name, and saves it with its moves."""

    @property
    def is_guest(self) -> bool:
        return self.profile != OWNER

    @property
    def name(self) -> str:
        return self._name if self.table is None else self.table.player

    def worker(self, work: Work) -> Caller:
        """Who does that kind of work for this player. It is closed with the server."""
        return self._workers.caller(self.profile, work)

    def put_table_away(self) -> None:
        self._name, self.table = self.name, None

    def rename(self, name: str) -> None:
        name = profile.free_name(self.database, self.profile, name)
        if self.table is None:
            with self.database.writing(MOVE_PATIENCE_SECONDS) as connection:
                profile.write_name(connection, self.profile, name)
        else:
            self.table.rename(name)
        self._name = name


class Visitors:
    """Everyone who has come since the server started. They share the owner's connection to the file."""

    def __init__(self, table: Table, owner_key: str | None) -> None:
        self._database = table.database
        self._owner_key = owner_key
        self._guests: dict[int, Visitor] = {}
        self.has_guests = has_guests = owner_key is not None
        self.cookie = browsers.cookie_name(self._database) if has_guests else ""
        self._workers = Workers()
        self.owner = Visitor(self._database, OWNER, self._workers)
        self.owner.table = table
        self._by_token: dict[str | None, Visitor] = {}
        self._newcomers: Counter[str] = Counter()
        self._day = 0

    async def close(self) -> None:
        await self._workers.close()

    def token_of(self, connection: HTTPConnection) -> str | None:
        token = connection.cookies.get(self.cookie, "")
        return token if _TOKEN.fullmatch(token) else None

    def met(self, connection: HTTPConnection) -> Visitor | None:
        """The sender, if that is known without the file."""
        if not self.has_guests or self.is_owners_key(connection.cookies.get(f"{self.cookie}-owner", "")):
            return self.owner
        return self._by_token.get(self.token_of(connection))

    def identify(self, connection: HTTPConnection) -> Visitor:
        """The sender. A browser gets its profile here, so one that only fetches a page leaves nothing."""
        if visitor := self.met(connection):
            return visitor
        token = self.token_of(connection)
        if token is None:
            raise ServingError("players are known by a cookie here: allow cookies, and reload the page")
        with self._database.reading() as reading:
            number = browsers.profile_of(reading, token)
        visitor = self._guest(number or self._admit(token, address_of(connection)))
        self._by_token[token] = visitor
        return visitor

    def is_owners_key(self, key: str) -> bool:
        return self._owner_key is not None and compare_digest(key.encode(), self._owner_key.encode())

    def owners_cookie(self) -> str:
        """It is apart from the browser's guest, who is still there when the key has lapsed."""
        return f"{self.cookie}-owner={self._owner_key}; {_COOKIE_RULES}"

    def guests_cookie(self, token: str) -> str:
        return f"{self.cookie}={token}; {_COOKIE_RULES}"

    def private_key(self, connection: HTTPConnection) -> str | None:
        """What brings this guest's profile to another browser. It is made anew from the cookie, and not kept."""
        visitor = self.identify(connection)
        if not visitor.is_guest:
            return None
        digest = sha256(f"link {self.token_of(connection)}".encode()).digest()
        key = urlsafe_b64encode(digest).decode().rstrip("=")
        with self._database.writing(MOVE_PATIENCE_SECONDS) as file:
            browsers.add(file, key, visitor.profile)
        return key

    def holder_of(self, key: str) -> Visitor:
        with self._database.reading() as file:
            number = browsers.profile_of(file, key) if _TOKEN.fullmatch(key) else None
        if number is None:
            raise ServingError("that private link is incomplete, was replaced, or is for another server")
        return self._guest(number)

    def new_token_for(self, guest: Visitor, *, only: bool = False) -> str:
        """With `only`, the guest's other browsers and links stop working."""
        with self._database.writing(MOVE_PATIENCE_SECONDS) as file:
            if only:
                browsers.forget_all(file, guest.profile)
                self._by_token = {key: one for key, one in self._by_token.items() if one is not guest}
            browsers.add(file, token := new_token(), guest.profile)
        return token

    def _guest(self, number: int) -> Visitor:
        if number not in self._guests:
            self._guests[number] = Visitor(self._database, number, self._workers)
        return self._guests[number]

    def _admit(self, token: str, address: str) -> int:
        if self._day != (day := int(time.monotonic() // DAY_SECONDS)):
            self._day, self._newcomers = day, Counter()
        if self._newcomers[address] >= MOST_NEWCOMERS_A_DAY:
            raise ServingError(f"{MOST_NEWCOMERS_A_DAY} players have joined from your address; try tomorrow")
        with self._database.writing(MOVE_PATIENCE_SECONDS) as connection:
            number = browsers.profile_of(connection, token) or browsers.add_guest(connection, token)
        self._newcomers[address] += 1
        return number


def visitor_of(connection: HTTPConnection) -> Visitor:
    """For a request this may raise a DemineError. A socket that it would refuse never reaches a route."""
    visitors: Visitors = connection.state.visitors
    return visitors.identify(connection)
