"""How quickly the static site starts and answers in real Chromium, and how much it downloads.

python3 run.py test --version     sets up .venv
python3 run.py site FOLDER
.venv/bin/python benchmarks/site_speed.py FOLDER [--quarter] [--history]

`--quarter` holds the whole browser to a quarter of a core, as a stand-in for a phone. That takes a control
group, so it needs Linux and root. `--history` begins with 10,000 finished expert games.
"""

import argparse
import gzip
import shlex
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, Frame, Page, Playwright, sync_playwright
from rich.progress import track

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from browser.driver import DESKTOP, LOAD, SHELL_FIRST, middle, safe_moves, system_chromium
from site_support import SUBPATH, StaticHost

import demine
from demine.game.ranking import Entry
from demine.game.replay import replay_of
from demine.storage.entries import StoredGame
from demine.storage.store import FILE_NAME, Store

HISTORY = 10_000
EXPERT = demine.Board.parse("expert")
PERIOD_MICROSECONDS = 10_000

# In the page's frame: note when the board is first painted, click it at once, and note when that is answered.
TIME_START = """if (parent !== window && location.pathname.includes("page-"))
addEventListener("DOMContentLoaded", async () => {
    const {game} = await LOAD("main");
    const now = () => parent.performance.now() / 1000;
    window.game = game;
    window.started = new Promise((resolve) => {
        let drawn = 0;
        const click = () => {
            if (drawn || !game.view.camera) return;
            drawn = now();
            const cell = game.session.cells.indexOf(253);
            game.session.act({type: "open", cell}).then(() => resolve([drawn, now()]));
        };
        game.view.painted.listen(click);
        if (game.view.settled) click();
    });
});""".replace("LOAD", LOAD)

# The ms from a command until its reply has been taken in or, for a hint, until it is there.
TIME_COMMAND = """async (command) => {
    const began = performance.now();
    await (command.type === "new" ? game.session.start(command) : game.session.act(command));
    while (game.session.state.thinking) await new Promise((resolve) => window.changed = resolve);
    return performance.now() - began;
}"""

PUT_HISTORY = """async (name) => {
    const top = await navigator.storage.getDirectory();
    const site = encodeURIComponent(new URL(".", location).pathname);
    const folder = await top.getDirectoryHandle(`demine${site}`, {create: true});
    const file = await (await folder.getFileHandle(name, {create: true})).createWritable();
    await (await fetch(name)).body.pipeTo(file);
}"""


@contextmanager
def quarter_of_a_core(folder: Path, program: str) -> Iterator[str]:
    """A program that starts the browser within a new control group."""
    groups = dict(line.split(":")[1:] for line in Path("/proc/self/cgroup").read_text().splitlines())
    old = next((path for names, path in groups.items() if "cpu" in names.split(",")), None)
    group = Path("/sys/fs/cgroup", f"cpu{old}" if old else "", f"demine-{folder.name}")
    group.mkdir()
    try:
        quota = PERIOD_MICROSECONDS // 4
        limits = {"cpu.cfs_period_us": PERIOD_MICROSECONDS, "cpu.cfs_quota_us": quota}
        for name, value in (limits if old else {"cpu.max": f"{quota} {PERIOD_MICROSECONDS}"}).items():
            (group / name).write_text(str(value))
        script = folder / "browser"
        script.write_text(f'#!/bin/sh\necho $$ > {group}/cgroup.procs\nexec {shlex.quote(program)} "$@"\n')
        script.chmod(0o755)
        yield str(script)
    finally:
        while (group / "cgroup.procs").read_text():
            pass
        group.rmdir()


def write_history(folder: Path) -> Path:
    game = demine.Game(EXPERT, seed=0)
    game.open(middle(game))
    list(safe_moves(game))
    entry, record = (
        Entry("Player", 0, "won", 99_000, 170, 170, 250, False, ()),
        replay_of(game, paced=True).record,
    )
    stored = StoredGame.of(entry, record)
    with closing(Store(folder)) as store, store.transaction():
        for number in range(HISTORY):
            store.of().history.add(str(number), stored)
    return folder / FILE_NAME


def visit(context: BrowserContext, url: str) -> tuple[Page, Frame, float, float]:
    page = context.new_page()
    page.goto(url)
    frame = page.frames[1]
    frame.wait_for_function("() => window.started", polling=200, timeout=0)
    drawn, opened = frame.evaluate("started")
    frame.evaluate("game.session.changed.listen(() => window.changed?.())")
    return page, frame, drawn, opened


def spread(times: list[float]) -> str:
    worst = quantiles(times, n=100, method="inclusive")[98]
    return f"median {median(times):.1f} ms, 99th percentile {worst:.1f} ms, of {len(times)}"


def expert_moves(frame: Frame) -> Iterator[tuple[demine.Game, int]]:
    """Win one expert game after another, giving the library's copy of each as it is after the move."""
    for seed in count():
        frame.evaluate(TIME_COMMAND, {"type": "new", "board": "expert", "mode": "plain", "seed": str(seed)})
        game = demine.Game(EXPERT, seed=seed)
        game.open(middle(game))
        yield game, middle(game)
        yield from ((game, cell) for cell in safe_moves(game))


def playing(page: Page, frame: Frame, clicks: int) -> Iterator[str]:
    def timed(**command: object) -> float:
        # A person's next click leaves time for the last to be drawn.
        frame.wait_for_function("() => game.view.settled", polling=30, timeout=0)
        return float(frame.evaluate(TIME_COMMAND, command))

    moves, replies, hints, deals = expert_moves(frame), [], [], []
    for _, cell in track(islice(moves, clicks), "Clicking", clicks, transient=True):
        replies.append(timed(type="open", cell=cell))
    yield f"A click on expert: {spread(replies)} (target 16.7 ms at the 99th)"
    for number, (game, cell) in enumerate(
        track(islice(moves, clicks // 2), "Hints", clicks // 2, transient=True)
    ):
        frame.evaluate(TIME_COMMAND, {"type": "open", "cell": cell})
        if number % 5 == 0 and not game.is_over and demine.analyze(game.position).safe:
            hints.append(timed(type="hint"))
    yield f"A hint that has a safe move: {spread(hints)} (target 100 ms)"
    for seed in track(range(clicks // 20), "Dealing", transient=True):
        timed(type="new", board="expert", mode="no-guess", seed=str(seed))
        deals.append(timed(type="open", cell=EXPERT.grid.cell(15, 8)))
    yield f"A no-guess expert board: {spread(deals)} (target 300 ms)"
    timed(type="new", board="expert", mode="plain")
    page.wait_for_timeout(1000)


def gzipped_size(site: Path, asked: list[str]) -> int:
    paths = {site / urlsplit(each).path.removeprefix(SUBPATH) for each in asked if each.startswith(SUBPATH)}
    files = {path / "index.html" if path.is_dir() else path for path in paths}
    return sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file())


def measure(
    playwright: Playwright, options: argparse.Namespace, host: StaticHost, folder: Path, program: str
) -> Iterator[str]:
    history = write_history(folder) if options.history else None
    url, firsts, laters = host.url, [], []
    launch = partial(
        playwright.chromium.launch_persistent_context, executable_path=program, timeout=0, **DESKTOP
    )
    for number in track(range(options.visits), "Starting", transient=True):
        with closing(launch(folder / f"profile-{number}")) as context:
            context.set_default_timeout(0)
            context.add_init_script(TIME_START)
            context.pages[0].goto(f"{url}manifest.json")
            if history:
                host.folder = history.parent
                context.pages[0].evaluate(PUT_HISTORY, history.name)
                host.folder = options.site
            host.asked.clear()
            page, frame, *times = visit(context, url)
            early = host.asked.copy()
            firsts.append(times)
            # Until the site is kept for use offline and the jobs' worker has started.
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            frame.evaluate(TIME_COMMAND, {"type": "hint"})
            if number == 0:
                size = gzipped_size(options.site, early)
                yield f"Fetched by the first move: {size / 1e6:.2f} MB with gzip (target 8 MB, aim 6)"
                yield from playing(page, frame, options.clicks) if options.clicks else ()
            frame.evaluate(TIME_COMMAND, {"type": "new"})
            page.wait_for_timeout(3000)
            page.close()
            context.pages[0].wait_for_timeout(1000)
            laters.append(visit(context, url)[2:])
    for name, visits, target in ("first", firsts, 4), ("later", laters, 2):
        drawn, opened = map(median, zip(*visits, strict=True))
        yield (
            f"A {name} visit, median of {len(visits)}: the board is drawn after {drawn:.2f} s (target 0.5), "
            f"and a cell opens after {opened:.2f} s (target {target})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("--quarter", action="store_true")
    parser.add_argument("--history", action="store_true")
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--clicks", type=int, default=600)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        playwright = stack.enter_context(sync_playwright())
        program = system_chromium(SHELL_FIRST) or playwright.chromium.executable_path
        program = stack.enter_context(quarter_of_a_core(folder, program)) if options.quarter else program
        host = stack.enter_context(StaticHost(options.site, keeps_alive=True))
        for line in measure(playwright, options, host, folder, program):
            print(line, flush=True)


if __name__ == "__main__":
    main()
