from playwright.sync_api import expect

from browser.driver import Player, middle
from browser.on_site import IS_READY, NAME, StaticSite, framed

PATIENCE_MS = 60_000
# With no window, Chromium counts every tab as seen.
MAY_BE_HIDDEN = "Object.defineProperty(document, 'hidden', {get: () => !!top.isHidden})"
SET_HIDDEN = """(isHidden) => {
    window.isHidden = isHidden;
    for (const each of [window, frames[0]]) each.document.dispatchEvent(new Event("visibilitychange"));
}"""
IS_ALL_KEPT = """async () => {
    const [name] = await caches.keys();
    return navigator.serviceWorker.controller && name ? (await (await caches.open(name)).keys()).length : 0;
}"""


class Visitor(Player):
    """A tab on the static site."""

    def __init__(self, page, url, path, waits):
        self.shell, self._waits = page.main_frame, waits
        super().__init__(framed(page), StaticSite(url, page), path)

    def attach(self):
        if self._waits:
            self.await_python()
            super().attach()
        else:
            self.find_app()
            self.wait_for("session.state && view.settled")
        self._waits = True

    def await_python(self):
        self.shell.wait_for_function(f"() => {IS_READY}")

    def begin(self, seed=5):
        """A game with an area open, and the library's copy of it."""
        game = self.site.deal("9x9/10", seed=seed, first_click="opening")
        self.wait_for("session.state.status === 'ready' && session.state.unranked.length && view.settled")
        self.open(game, middle(game))
        return game

    def open(self, game, *cells):
        for cell in cells:
            game.open(cell)
        self.click(*cells)
        self.shows(game)

    def shows(self, game):
        self.wait_until(lambda: self.numbers == list(game.position.numbers))

    def spots(self, cells, **aim):
        """A notice pushes the frame down."""
        top = self.shell.evaluate("document.querySelector('iframe').getBoundingClientRect().top")
        return [(x, y + top) for x, y in super().spots(cells, **aim)]

    def set_hidden(self, is_hidden):
        self.shell.evaluate(SET_HIDDEN, is_hidden)
        self.wait_for(f"session.idle && {'true' if is_hidden else '!session.state.paused'}")

    def await_letting_go(self):
        """Until no tab holds the saved games."""
        held = "navigator.locks.query().then(({held}) => held.map(({name}) => name))"
        self.wait_until(lambda: NAME not in self.shell.evaluate(held))

    def await_cache(self, count):
        self.wait_until(lambda: self.shell.evaluate(IS_ALL_KEPT) == count)

    @property
    def host(self):
        """Tells one run of the application from another."""
        return self.shell.evaluate("demineShell.application.host?.host")

    @property
    def results(self):
        return [status for (status,) in self.site.query("SELECT status FROM history ORDER BY id")]

    def is_told(self, words):
        expect(self.shell.locator("#notice")).to_contain_text(words, timeout=PATIENCE_MS)

    def answer(self, button):
        self.shell.get_by_role("button", name=button, exact=True).click()

    def devtools(self, command, **arguments):
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        return self._devtools.send(command, arguments)


def kept_count(folder):
    """How many files the service worker keeps."""
    return (folder / "service-worker.js").read_text().count('"sha256-')
