"""Browsers and their sockets, for the tests that need a real server. All of it is on loopback."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

from app_support import Client
from support import Server, wait_until
from websockets.sync.client import connect


class GuestServer(Server):
    """As `demine serve --host` runs, but on loopback. Use it in a `with`."""

    def __init__(self, *arguments, **options):
        super().__init__("serve", "--guests", "--port", 0, *arguments, **options)

    @property
    def owners_link(self):
        return wait_until(lambda: re.search(r"http\S+\?owner=\S+(?=\s)", self.errors()))[0]

    def join(self):
        return Guest(self.port)

    def owner(self):
        return Guest(self.port, path="/" + self.owners_link.removeprefix(self.url))


class Guest:
    """One browser: it loads a page and keeps the cookie. Set `port` to follow a server that was restarted.

    On a server without guests, it is the owner.
    """

    def __init__(self, port, path="/"):
        self.port, self.cookies = port, {}
        self.request(path)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    @property
    def headers(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def request(self, path, body=None, headers=None):
        """The response and its body. With a `body`, of bytes or for JSON, it is a POST."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", path, data, self.headers | (headers or {}))
            response = connection.getresponse()
            for cookie in response.headers.get_all("set-cookie", []):
                name, _, value = cookie.partition(";")[0].partition("=")
                self.cookies[name] = value
            self.cookies = {name: value for name, value in self.cookies.items() if value.strip('"')}
            return response, response.read()

    def call(self, method, /, data=None, **arguments):
        """The JSON of a method's answer or refusal. `data` is the file of one that takes a file."""
        query = "" if data is None else "?" + urlencode({"arguments": json.dumps(arguments)})
        return json.loads(self.request(f"/api/{method}{query}", arguments if data is None else data)[1])

    def play(self, name="test"):
        """At the classic game."""
        return Client(self, name, additional_headers=self.headers)

    def connect(self, path, connect=connect, **options):
        """A WebSocket. For asyncio, pass `websockets.asyncio.client.connect`."""
        address = f"ws://127.0.0.1:{self.port}{path}"
        return connect(address, additional_headers=self.headers, proxy=None, **options)
