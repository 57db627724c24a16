"""Makes race.png, the picture in docs/races.md. Run it with .venv/bin/python."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from browser.driver import launch  # noqa: E402
from browser.race_driver import Racer  # noqa: E402
from guests import Guest  # noqa: E402
from support import Server  # noqa: E402

import demine  # noqa: E402

with TemporaryDirectory() as home, Server(env=os.environ | {"DEMINE_HOME": home}) as server:
    robots = ["gentle", "steady", "quick", "fierce"]
    code = Guest(server.port).call("races.create", settings={"board": "intermediate"}, robots=robots)
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1100, "height": 700}, reduced_motion="reduce")
        racer = Racer(page, server.url, f"race#{code}")
        racer.button("Start").click()
        racer.await_go()
        while sum(number is not None for number in racer.numbers) < 130:
            racer.click(*demine.analyze(racer.position).safe)
        racer.flag(*demine.analyze(racer.position).mines)
        page.wait_for_function("() => document.getElementById('clock').textContent >= 18")
        racer.mouse.move(0, 0)
        racer.picture().quantize().save(DOCS / "race.png", optimize=True)
