"""What each release left in a browser, and the links that it gave, still work."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

FILES = sorted(Path(__file__).parents[1].glob("stored/*/browser.json"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_a_release_s_options_lessons_and_links_are_understood(file, open_page, site):
    kept = json.loads(file.read_bytes())
    page = open_page(kept["link"].lstrip("/"), kind=None, storage_state=site.storing(kept["storage"]))
    board = page.evaluate_handle(site.module("study/analysis") + ".then(({board}) => board)")
    page.wait_for_function(
        "([board, cells]) => `${board.shown?.cells}` === `${cells}`", arg=[board, kept["cells"]]
    )
    settings = page.evaluate(site.module("settings") + ".then(({Settings}) => new Settings().values)")
    assert settings.items() >= kept["settings"].items()
    page.evaluate(site.module("profile") + ".then(({profile}) => profile.loaded)")
    # Another port or browser has nothing stored, so this must come from the profile.
    page.evaluate("localStorage.clear()")
    page.goto(site.link("tutorial"))
    expect(page.locator("html")).to_have_attribute("data-theme", kept["settings"]["theme"])
    expect(page.locator("#course .learnt")).to_have_count(kept["lessons"])
