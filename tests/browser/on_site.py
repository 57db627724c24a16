"""The static site in Chromium, where a shell shows each page in a frame."""

import json
from functools import partial
from urllib.parse import quote

from site_support import SUBPATH

from browser.driver import Site
from browser.tabs import PERMISSIONS

NAME = f"demine{quote(SUBPATH, safe='')}"
IS_READY = "window.demineShell?.application.host?.isReady"
IN_THE_FRAME = (
    "check click dispatch_event evaluate evaluate_handle fill focus hover inner_text is_checked press "
    "select_option set_input_files tap wait_for_function wait_for_selector"
)
FINDERS = "locator get_by_label get_by_placeholder get_by_role get_by_text"
SEND = """([room, messages]) => new Promise((resolve, reject) => {
    let seq = 0;
    const line = demineShell.application.openLine({room, client: crypto.randomUUID()}, (text) => {
        const reply = JSON.parse(text);
        if (reply.ack !== seq) return;
        if (reply.type !== "error" && seq < messages.length)
            return line.send(JSON.stringify({game: reply.game, ...messages[seq], seq: ++seq}));
        line.close();
        resolve(reply);
    }, () => reject(new Error("the line was closed")));
})"""
CALL = """([name, text]) => new Promise((resolve) => demineShell.application.call(
    name, text, undefined, (answer) => resolve(answer instanceof Error ? {refusal: answer.message} : answer),
))"""
RUN_PYTHON = """async ([code, values]) => {
    const python = await (await import(location.href)).python;
    const globals = python.toPy(values);
    return JSON.parse(python.runPython(code, {globals}));
}"""
SQL = """
import gc, json, sys
if not hasattr(sys, "site_host") or sys.site_host._loop.is_closed():
    hosts = (one for one in gc.get_objects() if type(one).__name__ == "SiteHost")
    [sys.site_host] = [one for one in hosts if not one._loop.is_closed()]
with sys.site_host._store.database.reading() as connection:
    rows = [connection.execute(statement).fetchall() for statement in statements]
json.dumps(rows[-1])
"""
# A test's first look at the page must be of the game that it dealt.
NO_FIRST_SCREEN = f"try {{ localStorage.setItem('{NAME}.screen', '{{}}'); }} catch {{}}"


def framed(page):
    """Make Playwright's page act on what the shell shows. The shell itself is then `page.main_frame`."""

    def in_frame(name, /, *arguments, **options):
        frame = next(iter(page.main_frame.child_frames), page.main_frame)
        return getattr(frame, name)(*arguments, **options)

    def wait_for_url(*arguments):
        # The window takes an address only once the frame has got from a shell to its page.
        page.main_frame.wait_for_url(*arguments)
        in_frame("wait_for_load_state")

    def go_back():
        before = page.url
        page.main_frame.evaluate("history.back()")
        wait_for_url(lambda url: url != before)

    vars(page).update({name: partial(in_frame, name) for name in IN_THE_FRAME.split()})
    # Unlike a frame's own locators, these outlast a reload.
    vars(page).update({name: getattr(page.frame_locator("iframe"), name) for name in FINDERS.split()})
    vars(page).update(wait_for_url=wait_for_url, go_back=go_back)
    return page


class StaticSite(Site):
    """Reaches the application through the shell of `page`."""

    def __init__(self, url, page=None):
        super().__init__(url)
        self.page = page

    def link(self, path):
        name, mark, rest = path.partition("?" if "?" in path.partition("#")[0] else "#")
        return f"{self.url}{name and name + '/'}{mark}{rest}"

    def send(self, *messages, room="classic"):
        reply = self.page.main_frame.evaluate(SEND, [room, messages])
        assert reply["type"] != "error", reply
        return reply

    def call(self, method, /, **arguments):
        answer = self.page.main_frame.evaluate(CALL, [method, json.dumps(arguments)])
        assert "text" in answer, answer
        return json.loads(answer["text"])

    def query(self, *statements):
        """The rows of the last."""
        return self.run_python(SQL, statements=statements)

    def run_python(self, code, **values):
        """It ends in some JSON. The page must be the one that runs the application."""
        [worker] = (one for one in self.page.workers if "application-worker" in one.url)
        return worker.evaluate(RUN_PYTHON, [code, values])


class Browsers:
    """One for each kind of device. An empty shell in each keeps Python running from test to test."""

    def __init__(self, chromium, url, patience_ms):
        self._chromium, self.url, self._patience_ms = chromium, url, patience_ms
        self._shells = {}
        self.complaints = []

    def shell(self, purpose=None, **options):
        if (key := (purpose, json.dumps(options, sort_keys=True))) not in self._shells:
            context = self._chromium.new_context(permissions=PERMISSIONS, service_workers="block", **options)
            context.set_default_timeout(self._patience_ms)
            context.add_init_script(NO_FIRST_SCREEN)
            context.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
            context.on("weberror", lambda thrown: self.complaints.append(thrown.error.stack))
            page = self._shells[key] = context.new_page()
            page.goto(self.url)
            page.evaluate("document.querySelector('iframe').src = 'about:blank'")
            page.wait_for_function(f"() => {IS_READY}", timeout=4 * self._patience_ms)
        return self._shells[key]

    def close(self):
        for page in self._shells.values():
            page.context.close()
