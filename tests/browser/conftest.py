import json
import os
from urllib.parse import urlsplit

import pytest
from app_support import query
from browser.driver import DESKTOP, SHELL_FIRST, Player, deal, launch, middle, system_chromium
from playwright.sync_api import Error, expect, sync_playwright
from support import Server

SHARED_FILES = {}
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="module")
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
def server(chromium, tmp_path_factory):
    """Shared by the tests of a module. Those that read the history, or kill it, start their own."""
    home = tmp_path_factory.mktemp("home")
    with Server(env=os.environ | {"DEMINE_HOME": str(home)}) as server:
        SHARED_FILES[server.port] = home / "games.sqlite3"
        yield server
        del SHARED_FILES[server.port]


@pytest.fixture
def complaints():
    """What the page threw or logged as an error, which includes asking another host for anything."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def open_page(chromium, complaints):
    contexts = []

    def open_page(url, *, device=DESKTOP, settings=None, prepare=None, kind=Player, **context_options):
        if file := SHARED_FILES.get(urlsplit(url).port):
            query("UPDATE profiles SET options = '{}'", file)
        if settings is not None:
            text = settings if isinstance(settings, str) else json.dumps(settings)
            stored = {"origin": url.rstrip("/"), "localStorage": [{"name": "demine.settings", "value": text}]}
            context_options["storage_state"] = {"origins": [stored]}
        context = chromium.new_context(**{"reduced_motion": "reduce", **device, **context_options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        context.on("weberror", lambda thrown: complaints.append(thrown.error.stack))
        page = context.new_page()
        if prepare:
            prepare(page)
        return kind(page, url)

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def play(server, open_page):
    """A page on a new game, and the library's copy of that game."""

    def play(board="16x16/40", *, rules="classic", seed=5, first_click=None, **options):
        game = deal(server.url, board, rules=rules, seed=seed, first_click=first_click)
        return open_page(server.url, **options), game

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
