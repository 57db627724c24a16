"""How quickly the page answers, in real Chromium against a real server.

python3 run.py test --version     sets up .venv
.venv/bin/python benchmarks/page.py
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from echo import echo_server
from playwright.sync_api import Browser, Page, sync_playwright
from rich.progress import track

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from browser.driver import DESKTOP, Player, launch, middle, safe_moves
from support import Server

CLICKS = 1000
STARTS = 7
FRAMES = 300

# For each release: the ms until the page has taken in its reply, and whether the next frame paints it.
TIME_CLICKS = """(() => {
    let released = 0, painted = false;
    window.replies = [];
    addEventListener("mouseup", (event) => { released = event.timeStamp; }, true);
    view.painted.listen(() => { painted = true; });
    session.changed.listen(({move}) => {
        if (!move) return;
        const ms = performance.now() - released;
        painted = false;
        requestAnimationFrame(() => replies.push([ms, painted]));
    });
})()"""

# Turns the wheel once a frame, there and back, and gives the time between frames.
TIME_FRAMES = """(async ({frames, ...wheel}) => {
    const times = [];
    for (let i = 0; i <= frames; i++) {
        times.push(await new Promise(requestAnimationFrame));
        const way = Math.floor(i / 50) % 2 ? -1 : 1;
        const turn = {...wheel, deltaX: way * wheel.deltaX, deltaY: way * wheel.deltaY};
        view.canvas.dispatchEvent(new WheelEvent("wheel", {...turn, clientX: 640, clientY: 400}));
    }
    return times.slice(1).map((time, i) => time - times[i]);
})(argument)"""


@contextmanager
def fresh_server() -> Iterator[Server]:
    with TemporaryDirectory() as home, Server(env=os.environ | {"DEMINE_HOME": home}) as server:
        yield server


def spread(times: list[float]) -> str:
    worst = quantiles(times, n=100, method="inclusive")[98]
    return f"median {median(times):.1f} ms, 99th percentile {worst:.1f} ms"


class Glance(Player):
    def await_extras(self) -> None:
        """The board is there without them."""


def starting(browser: Browser) -> str:
    times = []
    for _ in track(range(STARTS), "Starting", transient=True):
        page = browser.new_page(**DESKTOP)
        began = time.perf_counter()
        with fresh_server() as server:
            Glance(page, server.url)
            times.append(time.perf_counter() - began)
            page.close()
    return (
        f"From the command to a visible board, with the browser already open: "
        f"median {median(times):.2f} s, slowest of {STARTS} {max(times):.2f} s (target 1.5 s)"
    )


def expert_clicks(player: Player) -> Iterator[tuple[float, float]]:
    """Where to click to win one expert game after another."""
    for seed in range(CLICKS):
        game = player.site.deal("expert", seed=seed)
        player.wait_for("session.state.status === 'ready' && view.settled")
        game.open(middle(game))
        yield from player.spots([middle(game), *safe_moves(game)])


def click(page: Page) -> None:
    page.mouse.down()
    # A person's press lasts several frames.
    time.sleep(0.04)
    page.mouse.up()
    # Looking for the reply at once would compete with it for the processor.
    time.sleep(0.03)


def clicking(player: Player, empty: Page) -> str:
    player.read(TIME_CLICKS)
    spots = expert_clicks(player)
    for done in track(range(CLICKS), "Clicking", transient=True):
        player.mouse.move(*next(spots))
        click(player.page)
        player.wait_for(f"replies.length > {done}")
        click(empty)
        empty.wait_for_function(f"replies.length > {done}")
    times, painted = zip(*player.read("replies"), strict=True)
    return (
        f"From release to a reply ready to draw, {CLICKS} expert clicks: {spread(times)} (target 8 ms)\n"
        f"The same in an empty page with an echo server, in turn: {spread(empty.evaluate('replies'))}\n"
        f"Painted on the next frame: {sum(painted)} of {len(painted)}"
    )


def moving(player: Player) -> Iterator[str]:
    for board in "200x200/4400", "1000x1000/60000":
        game = player.site.deal(board, seed=1, first_click="opening")
        player.wait_for(f"view.camera?.geometry.size === {len(game.board.grid)} && view.settled")
        began = time.perf_counter()
        player.click(middle(game))
        player.wait_for("session.state.status === 'playing' && view.settled")
        took = time.perf_counter() - began
        yield f"{game.board.grid}, a click that opens {len(game.open(middle(game))):,} cells: {took:.2f} s"
        for name, wheel in (
            ("panning", {"deltaX": 24, "deltaY": 16}),
            ("zooming", {"deltaX": 0, "deltaY": 4, "ctrlKey": True}),
        ):
            times = player.read(TIME_FRAMES, {"frames": FRAMES, **wheel})
            yield f"{game.board.grid}, frames while {name}: {spread(times)} (16.7 ms is 60 a second)"


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"Chromium {browser.version}, headless, 1280x800")
        print(starting(browser))
        with fresh_server() as server, echo_server() as address:
            empty = browser.new_page(**DESKTOP)
            empty.goto(address)
            empty.wait_for_function("window.replies")
            print(clicking(Player(browser.new_page(**DESKTOP), server.url), empty))
        with fresh_server() as server:
            for line in moving(Player(browser.new_page(**DESKTOP), server.url)):
                print(line)


if __name__ == "__main__":
    main()
