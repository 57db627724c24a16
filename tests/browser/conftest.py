"""All that the browser tests know of the host is here and in the drivers.

A test that asks only for `site`, `open_page`, `play` or `midgame` holds wherever the page is served.
It runs on the server, and also on the static site if it is marked `also_on_site` or pytest is given
`--whole-site`. One that asks for `start_server` or `intercept`, or is marked `server_only`, never does.
"""

import json
import os
import sqlite3
from contextlib import ExitStack, closing

import pytest
from guests import Guest
from playwright.sync_api import Error, expect, sync_playwright
from site_support import StaticHost
from support import Server

from browser.driver import DESKTOP, SHELL_FIRST, Player, Site, launch, middle, system_chromium, with_a_clock
from browser.on_site import Browsers, StaticSite, framed
from browser.tabs import Tab

PATIENCE_MS = 30_000
PLAYED_TABLES = (
    "puzzles spare_puzzles drills reviews records history tallies seen own_names deleted_games standings"
)
REPLACE_LOCAL_STORAGE = """(items) => {
    localStorage.clear();
    for (const {name, value} of items) localStorage.setItem(name, value);
}"""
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


@pytest.fixture(scope="package")
def shared_server(spare_tabs, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with Server(env=os.environ | {"DEMINE_HOME": str(home)}) as server:
        yield server, home / "games.sqlite3"
        for tab in spare_tabs.values():
            tab.context.close()


@pytest.fixture(scope="package")
def spare_tabs(chromium):
    """One for each kind of device."""
    return {}


@pytest.fixture(scope="package")
def site_browsers(chromium, built_site):
    with StaticHost(built_site) as host, closing(Browsers(chromium, host.url, PATIENCE_MS)) as browsers:
        yield browsers


def pytest_generate_tests(metafunc):
    marks, needs = {mark.name for mark in metafunc.definition.iter_markers()}, set(metafunc.fixturenames)
    can = "served_by" in needs and not needs & {"start_server", "intercept"} and "server_only" not in marks
    is_sites_own = metafunc.definition.path.parent.name == "site"
    if "also_on_site" in marks or (can and not is_sites_own and metafunc.config.getoption("whole_site")):
        metafunc.parametrize("served_by", ["server", "static"])


@pytest.fixture
def served_by():
    return "server"


class SharedSite(Site):
    """The host that most tests share. Each finds it with no history, no options and new games."""

    def empty(self):
        # No test's game is on this grid, so an open page begins each with a new view.
        self.deal("7x1/1")
        self.game = None
        if [*map(tuple, self.query("SELECT name FROM profiles"))] != [("Player",)]:
            self.call("profile.rename", name="Player")
        for (name,) in self.query("SELECT DISTINCT name FROM relative_games"):
            self.send({"type": "new", "options": {}}, room=name)
        self.query(*(f"DELETE FROM {table}" for table in PLAYED_TABLES.split()))
        self.set_options({})

    def set_options(self, options):
        self.query(f"UPDATE profiles SET options = '{json.dumps(options)}'")


class SharedServer(SharedSite):
    def __init__(self, server, file):
        super().__init__(server.url)
        self._port, self._file = server.port, file
        self.empty()

    def call(self, method, /, **arguments):
        Guest(self._port).call(method, **arguments)

    def query(self, *statements):
        with closing(sqlite3.connect(self._file, timeout=30)) as database, database:
            return [database.execute(statement).fetchall() for statement in statements][-1]


class SharedStaticSite(SharedSite, StaticSite):
    """Each browser has its own games. What a test sent before it chose one is sent again there."""

    def __init__(self, browsers):
        super().__init__(browsers.url)
        self.browsers, self._sent = browsers, []
        self.use(browsers.shell())

    def use(self, shell):
        if shell is not self.page:
            self.page, sent = shell, self._sent[:]
            self.empty()
            self._sent = []
            for messages, room in sent:
                reply = self.send(*messages, room=room)
                self.game = reply["game"] if room == "classic" else self.game

    def send(self, *messages, room="classic"):
        self._sent.append((messages, room))
        return super().send(*messages, room=room)


@pytest.fixture
def site(request, served_by):
    if served_by == "static":
        return SharedStaticSite(request.getfixturevalue("site_browsers"))
    return SharedServer(*request.getfixturevalue("shared_server"))


@pytest.fixture
def start_server(servers):
    """Starts `demine serve`, or the command given, on the test's own folder."""
    return lambda *arguments, kind=Server, **options: servers.enter_context(kind(*arguments, **options))


@pytest.fixture
def servers():
    """`open_page` asks for these so that they outlast its pages."""
    with ExitStack() as stack:
        yield stack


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
def open_page(request, site, served_by):
    """Opens a page, `on` a server or else on `site`. `kind=None` gives Playwright's page and no player."""
    return request.getfixturevalue(f"open_{served_by}_page")


@pytest.fixture
def open_static_page(request, site, complaints):
    pages, site.browsers.complaints = [], complaints

    def open_page(path="", *, kind=Player, device=DESKTOP, settings=None, prepare=None, **options):
        options = {"reduced_motion": "reduce", **device, **options}
        size, motion = options.pop("viewport"), options.pop("reduced_motion")
        stored = options.pop("storage_state", site.storing({}))["origins"][0]["localStorage"]
        if not pages:
            # Playwright's clock belongs to a whole browser.
            site.use(site.browsers.shell(with_a_clock if prepare is with_a_clock else None, **options))
            site.page.evaluate(REPLACE_LOCAL_STORAGE, stored)
        pages.append(page := framed(site.page.context.new_page()))
        page.set_viewport_size(size)
        page.emulate_media(reduced_motion=motion)
        if prepare:
            prepare(page)
        if prepare is with_a_clock:
            request.addfinalizer(page.context.clock.resume)
        if settings:
            site.set_options(settings)
        if not kind:
            page.goto(site.link(path))
        return kind(page, site, path) if kind else page

    yield open_page
    site.browsers.complaints = []
    for page in pages:
        page.close()


@pytest.fixture
def open_server_page(request, chromium, site, servers, spare_tabs, complaints):
    own, borrowed, failures = [], {}, request.session.testsfailed

    def open_page(path="", *, on=None, kind=Player, device=DESKTOP, settings=None, prepare=None, **options):
        options = {"reduced_motion": "reduce", **device, **options}
        looks = {name: options.pop(name) for name in ("viewport", "reduced_motion")}
        key = prepare, json.dumps(options)
        can_borrow = not (on or borrowed or "storage_state" in options) and prepare in (None, with_a_clock)
        tab = spare_tabs.pop(key, None) if can_borrow else None
        for other in spare_tabs.values():
            other.set_aside(site)
        if tab:
            tab.complaints = complaints
            tab.page.set_viewport_size(looks["viewport"])
            tab.page.emulate_media(reduced_motion=looks["reduced_motion"])
        else:
            tab = Tab(chromium, complaints, prepare, PATIENCE_MS, **looks, **options)
        borrowed.update({key: tab}) if can_borrow else own.append(tab)
        if settings:
            site.set_options(settings)
        return tab.open(Site(on.url) if on else site, path, kind)

    yield open_page
    for key, tab in borrowed.items():
        if request.session.testsfailed > failures or tab.page.is_closed():
            own.append(tab)
            continue
        if with_a_clock in key:
            tab.page.clock.resume()
        tab.tidy(site)
        spare_tabs[key] = tab
    for tab in own:
        tab.context.close()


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
