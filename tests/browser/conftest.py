"""All that the browser tests know of the host is here and in the drivers.

A test that asks only for `site`, `open_page`, `play` or `midgame` holds wherever the page is served.
One that asks for `start_server` or `intercept` is about the server.
"""

import json
import os
from contextlib import ExitStack

import pytest
from app_support import query
from playwright.sync_api import Error, expect, sync_playwright
from support import Server

from browser.driver import DESKTOP, SHELL_FIRST, Player, Site, launch, middle, system_chromium

PATIENCE_MS = int(os.environ.get("PATIENCE", 30_000))
expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright, SHELL_FIRST)
        except Error as error:
            if system_chromium():
                raise
            # Playwright's own may be absent, or lack the system libraries that a packaged one brings.
            cause = error.message.splitlines()[0]
            pytest.skip(f"install Chromium: there is none on PATH, and Playwright's did not start ({cause})")
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def shared_server(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with Server(env=os.environ | {"DEMINE_HOME": str(home)}) as server:
        yield server, home / "games.sqlite3"


@pytest.fixture
def site(shared_server):
    server, file = shared_server
    query("UPDATE profiles SET options = '{}'", file)
    return Site(server.url)


@pytest.fixture
def start_server(chromium):
    """Starts `demine serve`, or the command given, in the test's own folder. It outlasts the test's pages."""
    with ExitStack() as stack:
        yield lambda *arguments, kind=Server, **options: stack.enter_context(kind(*arguments, **options))
        for context in chromium.contexts:
            context.close()


@pytest.fixture
def intercept():
    """Gives a `prepare` that hands each of the page's lines to `relay`, as Playwright's WebSocketRoute."""
    return lambda relay: lambda page: page.route_web_socket("**/ws?*", relay)


@pytest.fixture
def complaints():
    """What the page threw or logged as an error, which includes asking another host for anything."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def open_page(request, chromium, complaints):
    """Opens a page in a browser of its own, `on` a server or else on the site. `kind=None` gives it bare."""
    contexts = []

    def open_page(path="", *, on=None, kind=Player, device=DESKTOP, settings=None, prepare=None, **options):
        site = Site(on.url) if on else request.getfixturevalue("site")
        if settings is not None:
            text = settings if isinstance(settings, str) else json.dumps(settings)
            options["storage_state"] = site.storing({"demine.settings": text})
        context = chromium.new_context(**{"reduced_motion": "reduce", **device, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda line: line.type == "error" and note(line))
        context.on("weberror", lambda thrown: complaints.append(thrown.error.stack))
        page = context.new_page()
        if prepare:
            prepare(page)
        if kind:
            return kind(page, site.url, path)
        page.goto(site.link(path))
        return page

    def note(line):
        # Chromium logs each refusal of a method and each failed reconnection, which the page itself tells.
        is_refusal = "status of 400" in line.text and "/api/" in line.location["url"]
        if not (is_refusal or line.text.startswith("WebSocket connection to")):
            complaints.append(line.text)

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def play(site, open_page):
    """A page on a new game, and the library's copy of that game."""

    def play(board="16x16/40", *, rules="classic", seed=5, first_click=None, **options):
        game = site.deal(board, rules=rules, seed=seed, first_click=first_click)
        return open_page(**options), game

    return play


@pytest.fixture
def midgame(play):
    """The same, after a first click that opened an area."""

    def midgame(board="16x16/40", **options):
        player, game = play(board, first_click="opening", **options)
        game.open(middle(game))
        player.click(middle(game))
        assert player.numbers == list(game.position.numbers)
        return player, game

    return midgame
