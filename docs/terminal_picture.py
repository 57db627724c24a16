"""Makes terminal.png, the picture in docs/playing.md.

.venv/bin/python docs/terminal_picture.py
"""

import asyncio
import os
import re
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from demine import FirstClick

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from app_support import settings  # noqa: E402
from browser.driver import launch  # noqa: E402
from terminal_support import FakeTime, playing  # noqa: E402


async def hinted_game() -> str:
    """The computer plays for a while, and then a hint gives its reason."""
    now = FakeTime()
    async with playing(settings("expert", seed=11, first_click=FirstClick.OPENING), now_ns=now) as player:
        await player.press("space")
        driver = player.app.controls.driver
        for _ in range(170):
            await player.press("s")
            await player.until(lambda: not driver.is_computer_playing)
        now.ms += 47_000
        await player.press("i")
        await player.until("safe move")
        await player.press("i", "i")
        return player.app.export_screenshot(title="demine play --terminal")


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ["DEMINE_HOME"] = home
        # Without its web font, the drawing needs no network.
        drawing = re.sub(r"@font-face \{.*?\}", "", asyncio.run(hinted_game()), flags=re.DOTALL)
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1000, "height": 700}, device_scale_factor=1.3)
        page.set_content(drawing)
        picture = Image.open(BytesIO(page.locator("svg").screenshot(omit_background=True)))
    picture.quantize(256).save(DOCS / "terminal.png", optimize=True)


if __name__ == "__main__":
    main()
