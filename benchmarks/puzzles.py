"""How long a puzzle takes to find and, given a built site, how long a player waits there during a streak.

.venv/bin/python benchmarks/puzzles.py [--site FOLDER]
"""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median

from playwright.sync_api import sync_playwright

from demine.coach.puzzles.puzzle import puzzle_named
from demine.coach.puzzles.search import search
from demine.coach.puzzles.wishes import EASIEST, HARDEST, STREAK_STEP, wish_near

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from browser.driver import DESKTOP, SHELL_FIRST, launch, module
from site_support import StaticHost

SEEDS = range(20)
THINKING_MS = 5_000
# Does something, and gives the milliseconds until an element's text has a word.
TIMED = """async ([cells, id, word]) => {
    const {board} = await %s;
    const [began, element] = [performance.now(), document.getElementById(id)];
    const shown = new Promise((resolve) => {
        const observer = new MutationObserver(() => element.textContent.includes(word) && resolve());
        observer.observe(element, {childList: true, subtree: true});
    });
    if (cells.length) board.gestures.chosen.emit(cells);
    else document.getElementById("next").click();
    await shown;
    return performance.now() - began;
}"""


def finding_ms(rating: int, seed: int) -> float:
    began = time.process_time()
    search(wish_near(rating), seed)
    return (time.process_time() - began) * 1000


def streak_waits(site: Path) -> Iterator[tuple[float, float]]:
    """For each puzzle up to the hardest: the slowest verdict, and the wait for the next puzzle."""
    with StaticHost(site) as host, sync_playwright() as playwright:
        page = launch(playwright, SHELL_FIRST).new_page(service_workers="block", **DESKTOP)
        page.set_default_timeout(300_000)
        page.goto(f"{host.url}puzzles/#streak")
        frame, timed = page.frames[1], TIMED % module("study/puzzles")
        frame.wait_for_selector("main[aria-busy=false]")
        for _ in range(EASIEST, HARDEST, STREAK_STEP):
            page.wait_for_timeout(THINKING_MS)
            code = frame.evaluate(
                "document.getElementById('share').click(), document.getElementById('link').value"
            )
            page.keyboard.press("Escape")
            safe = enumerate(puzzle_named(code.partition("=")[2]).safe, 1)
            verdicts = [frame.evaluate(timed, [[cell], "task", f".{found} of"]) for found, cell in safe]
            yield max(verdicts), frame.evaluate(timed, [[], "task", ".0 of"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--site", type=Path)
    site = parser.parse_args().site
    for rating in range(EASIEST, HARDEST + 1, 300):
        times = [finding_ms(rating, seed) for seed in SEEDS]
        print(f"Rating {rating}: {fmean(times):.0f} ms of CPU on average, and {max(times):.0f} at most")
    if site:
        for name, waits in zip(
            ("A verdict", "The next puzzle"), zip(*streak_waits(site), strict=True), strict=True
        ):
            print(f"{name} on the site: {median(waits):.0f} ms, and {max(waits):.0f} at most")


if __name__ == "__main__":
    main()
