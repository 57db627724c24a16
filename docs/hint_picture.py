"""Makes hint.png, the picture in docs/guides/player.md. Run it with .venv/bin/python."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from browser.driver import Player, launch, middle  # noqa: E402
from support import Server  # noqa: E402

SEED = 2
"""Its opening leaves a hint whose reason is short."""

with (
    TemporaryDirectory() as home,
    Server(env=os.environ | {"DEMINE_HOME": home}) as server,
    sync_playwright() as playwright,
):
    page = launch(playwright).new_page(viewport={"width": 720, "height": 620}, reduced_motion="reduce")
    player = Player(page, server.url)
    game = player.deal("beginner", seed=SEED, first_click="opening")
    player.click(middle(game))
    for button in "Hint", "Where?", "Why?":
        player.button(button).click()
    player.wait_for("session.state.hint?.stage === 3")
    player.mouse.move(0, 0)
    player.settle()
    player.picture().quantize().save(DOCS / "hint.png", optimize=True)
