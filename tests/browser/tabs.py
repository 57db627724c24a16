"""Tabs that one test leaves to the next.

A new browser context costs over a second of CPU and loading a page costs half of that, where a new game on
a page that is open costs almost nothing. A test that leaves marks on the page gets it loaded again.
"""

import json

from browser.driver import Player

PERMISSIONS = ["clipboard-read", "clipboard-write"]
# The options and the scores are filled anew whenever they open, and the other forms keep what was typed.
NOTE_MARKS = """addEventListener("input", ({target}) => {
    window.isMarked ||= !target.closest("#options-dialog, #scores-dialog, #watch");
}, true)"""
SYNC_OPTIONS = "load('profile').then(({profile}) => profile.update({}))"
TIDY = """(game) => {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    // So that the next tap is not taken for the second of a double.
    dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch", clientX: -99}));
    game.watch.close();
    game.view.canvas.focus();
}"""


class Tab:
    """A browser of its own with one page. What the page throws or logs as an error goes to `complaints`."""

    def __init__(self, browser, complaints, prepare, patience_ms, **options):
        self.complaints, self.player = complaints, None
        self.is_usual = not prepare and options.keys() == {"viewport", "reduced_motion"}
        self.context = browser.new_context(permissions=PERMISSIONS, **options)
        self.context.set_default_timeout(patience_ms)
        self.context.on("console", self._note)
        self.context.on("weberror", lambda thrown: self.complaints.append(thrown.error.stack))
        self.context.add_init_script(NOTE_MARKS)
        self.page = self.context.new_page()
        if prepare:
            prepare(self.page)

    def _note(self, line):
        # Chromium logs each refusal of a method and each failed reconnection, which the page itself tells.
        is_refusal = "status of 400" in line.text and "/api/" in line.location["url"]
        if line.type == "error" and not (is_refusal or line.text.startswith("WebSocket connection to")):
            self.complaints.append(line.text)

    def open(self, site, path, kind):
        """With no `kind` of player, it gives Playwright's page."""
        if self.player and kind is Player and not path and site.game:
            self.player.site = site
            self.player.read(f"(session.setHidden(false), {SYNC_OPTIONS})")
            self.player.wait_for(
                f"session.state.game === {json.dumps(site.game)} && session.idle && view.settled"
            )
            return self.player
        self.empty(site)
        if not kind:
            self.page.goto(site.link(path))
            return self.page
        player = kind(self.page, site.url, path)
        self.player = player if kind is Player else None
        return player

    def tidy(self, site):
        """After a test. Only the game's page stays open, and only if nothing was typed into it."""
        self.complaints = []
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.mouse.move(0, 0)
        if self.player and self.page.url == site.url and not self.page.evaluate("window.isMarked"):
            self.player.find_app()
            self.player.app.evaluate(TIDY)
            self.player.read(SYNC_OPTIONS)
        else:
            self.empty(site)

    def set_aside(self, site):
        """While another tab is used, this one must not count as seeing the board."""
        if self.player and self.is_usual:
            self.player.read("session.setHidden(true)")
        else:
            self.empty(site)

    def empty(self, site):
        if self.page.url == "about:blank":
            return
        complaints, self.complaints, self.player = self.complaints, [], None
        self.page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
        self.page.goto("about:blank")
        devtools = self.context.new_cdp_session(self.page)
        stores = {"origin": site.origin, "storageTypes": "local_storage,indexeddb"}
        devtools.send("Storage.clearDataForOrigin", stores)
        devtools.detach()
        self.complaints = complaints
