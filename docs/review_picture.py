"""Makes review.png, the picture in docs/studying.md. Run it with .venv/bin/python."""

import os
import sys
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from browser.driver import launch  # noqa: E402
from review_support import replay_of  # noqa: E402
from support import Server  # noqa: E402

import demine  # noqa: E402
from demine.coach.hints import hint  # noqa: E402
from demine.game.record import Move, MoveKind  # noqa: E402

MS_A_MOVE = 640
MOVES_BEFORE_THE_GUESS = 30


def played(seed: int) -> demine.Replay:
    """A game that follows the hints, but for one lucky guess in place of comparing two numbers."""
    game = demine.Game(demine.Board.parse("intermediate"), seed=seed, first_click="opening")
    cells, has_guessed = [136], False
    game.open(136)
    while not game.is_over:
        found = hint(game.position)
        cell = found.move
        is_hard = any(step.technique == "two-numbers" for step in found.steps)
        if is_hard and not has_guessed and len(cells) > MOVES_BEFORE_THE_GUESS:
            risks = demine.analyze(game.position).probabilities
            lucky = [each for each, risk in enumerate(risks) if risk and each not in game.layout.mines]
            cell, has_guessed = max(lucky, key=risks.__getitem__, default=cell), True
        game.open(cell)
        cells.append(cell)
    return replay_of(game.layout, [Move(MS_A_MOVE * n, MoveKind.OPEN, cell) for n, cell in enumerate(cells)])


def has_a_short_lesson(replay: demine.Replay) -> bool:
    review = demine.review(replay)
    return review.status == "won" and any(len(move.steps) == 1 and not move.preface for move in review.moves)


replay = next(filter(has_a_short_lesson, map(played, count())))
with (
    TemporaryDirectory() as home,
    Server(env=os.environ | {"DEMINE_HOME": home}) as server,
    sync_playwright() as playwright,
):
    page = launch(playwright).new_page(viewport={"width": 1100, "height": 700}, reduced_motion="reduce")
    page.goto(f"{server.url}review")
    page.wait_for_selector("#welcome")
    page.set_input_files("#files", {"name": "game.json", "mimeType": "", "buffer": str(replay).encode()})
    page.wait_for_selector("#figures")
    page.keyboard.press("n")
    page.locator("#move-list [aria-current]").evaluate("(row) => row.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(1000)
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    # The usual method would turn the few red pixels orange.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(DOCS / "review.png", optimize=True)
