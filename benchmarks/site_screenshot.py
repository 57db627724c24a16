"""How long the static site takes over a 4K screenshot in real Chromium, until the safe move's reason shows.

python3 run.py site FOLDER
.venv/bin/python benchmarks/site_screenshot.py FOLDER

The first picture of each visit includes fetching NumPy, over loopback, and importing it.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright
from rich.progress import track

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from browser.driver import DESKTOP, SHELL_FIRST, launch, module
from screenshot_support import desktop, drawn, midgame, rows_of
from site_support import StaticHost

MOST_SECONDS = 6
POSITION = midgame("30x16/99", rounds=6)
ANSWERED = "#answer:not([hidden]), #picture-error:not(:empty), #corners-error:not(:empty)"


def cpu_seconds(browser: Browser) -> float:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(process["cpuTime"] for process in processes))


def visit(browser: Browser, url: str, picture: Path) -> Iterator[float]:
    """The seconds and CPU seconds for a first picture, and for another."""
    with closing(browser.new_context(service_workers="block", **DESKTOP)) as context:
        context.set_default_timeout(300_000)
        page = context.new_page()
        page.goto(f"{url}analysis/")
        frame = page.frames[1]
        for _ in range(2):
            frame.wait_for_selector("#findings[aria-busy=false] #starters")
            began, used = time.perf_counter(), cpu_seconds(browser)
            frame.set_input_files("#picture-file", picture)
            said = frame.locator(ANSWERED).inner_text()
            yield from (time.perf_counter() - began, cpu_seconds(browser) - used)
            cells = frame.evaluate(f"{module('study/analysis')}.then(({{board}}) => [...board.shown.cells])")
            if cells != list(POSITION.codes):
                sys.exit(f"The picture was not read right: {said}")
            frame.click("#undo")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("--visits", type=int, default=3)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, StaticHost(options.site) as host, sync_playwright() as playwright:
        picture = Path(folder, "4k.png")
        desktop((3840, 2160), drawn(rows_of(POSITION), pitch=48), (700, 400)).save(picture)
        browser = launch(playwright, SHELL_FIRST)
        rounds = track(range(options.visits), "Reading", transient=True)
        first, first_cpu, second, second_cpu = map(
            median, zip(*(list(visit(browser, host.url, picture)) for _ in rounds), strict=True)
        )
    print(f"A visit's first 4K PNG: {first:.1f} s (target {MOST_SECONDS}), with {first_cpu:.1f} s of CPU")
    print(
        f"Its second: {second:.1f} s, with {second_cpu:.1f} s of CPU. These are medians of {options.visits}."
    )
    sys.exit(0 if first <= MOST_SECONDS else "The target was missed.")


if __name__ == "__main__":
    main()
