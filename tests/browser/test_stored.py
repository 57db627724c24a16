"""Options and progress last: over releases, and over addresses."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.driver import Player, hue, module
from browser.test_study import Student, moves_in

FILES = sorted(Path(__file__).parents[1].glob("stored/*/browser.json"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_a_release_s_options_lessons_and_links_are_understood(file, open_page, site):
    kept = json.loads(file.read_bytes())
    page = open_page(kept["link"].lstrip("/"), kind=None, storage_state=site.storing(kept["storage"]))
    board = page.evaluate_handle(module("study/analysis") + ".then(({board}) => board)")
    page.wait_for_function(
        "([board, cells]) => `${board.shown?.cells}` === `${cells}`", arg=[board, kept["cells"]]
    )
    settings = page.evaluate(module("settings") + ".then(({Settings}) => new Settings().values)")
    assert settings.items() >= kept["settings"].items()
    page.evaluate(module("profile") + ".then(({profile}) => profile.loaded)")
    # Another port or browser has nothing stored, so this must come from the profile.
    page.evaluate("localStorage.clear()")
    page.goto(site.link("tutorial"))
    expect(page.locator("html")).to_have_attribute("data-theme", kept["settings"]["theme"])
    expect(page.locator("#course .learnt")).to_have_count(kept["lessons"])


def test_options_odds_and_lessons_are_there_on_another_port(open_page, start_server):
    before = start_server()
    student = open_page("tutorial#lesson=1-2-1&shape=square&seed=3", on=before, kind=Student)
    safe, mines, _ = moves_in("1-2-1", "square", 3)
    student.flag(*mines)
    student.click(*safe)
    student.sees("task", "Solved")
    player = Player(student.page, before.url)
    player.press("o")
    player.page.get_by_role("radio", name="Dark").check()
    player.press("Escape", "r", "r")
    player.wait_for("session.state.overlay")
    player.read("load('profile').then(({profile}) => profile.update({}))")
    player.page.goto("about:blank")
    before.process.terminate()
    before.process.wait()

    after = start_server()
    assert after.port != before.port
    player = Player(player.page, after.url)
    assert (hue(player.ground(0)), player.state["overlay"]) == ("blue", True)
    player.page.goto(player.site.link("tutorial"))
    expect(player.page.get_by_role("link", name="The 1-2-1 pattern, solved")).to_be_visible()
