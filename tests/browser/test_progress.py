"""What the history gives back: statistics, imports, charts and drills."""

from dataclasses import replace
from datetime import datetime
from functools import partial

import pytest
from playwright.sync_api import expect
from review_support import played

import demine
from browser.driver import COVERED, PHONE, safe_moves
from browser.test_study import Student
from demine.game.statistics import layout_statistics

ROWS = ["....*", "....*", ".....", "*..*."]


def claim(page):
    """Say that the player on show is oneself, and wait until the page has drawn their games again."""
    page.locator("#history-rows tr").first.evaluate("(row) => { row.id = 'stale'; }")
    page.get_by_label("This is me").check()
    expect(page.locator("#stale")).to_have_count(0)


@pytest.mark.also_on_site
def test_a_result_leads_to_its_statistics_its_3bv_and_its_review(midgame):
    player, game = midgame("9x9/10")
    page = player.page
    player.click(*safe_moves(game))
    drawing = partial(page.locator("#board").evaluate, "canvas => canvas.toDataURL()")
    player.settle()
    plain = drawing()
    page.click("#figures")
    islands = page.locator(".statistics dl div", has_text="Islands").locator("dd")
    expect(islands).to_have_text(str(layout_statistics(game.layout).islands))
    player.button("Show the 3BV").click()
    player.wait_for(f"view.bbbv?.openings.length === {layout_statistics(game.layout).openings}")
    player.wait_until(lambda: drawing() != plain)
    review = player.site.link(f"review#game={player.state['result']['id']}")
    player.press("t")
    expect(page.locator("#history-rows a").first).to_have_js_property("href", review)
    player.press("Escape")
    page.click("#to-review")
    expect(page).to_have_url(review)


@pytest.mark.server_only
def test_imported_games_are_charted_and_their_mistakes_drilled(open_page, tmp_path):
    name = "<b>Ada</b>"
    scripts = {"win": "o0,0 o4,2@1 o1,3@2 o2,3@3 o4,3@4", "slip": "o0,0 o4,0@1"}
    for day, (title, script) in enumerate(scripts.items(), 1):
        replay = replace(played(ROWS, script), player=name, date=datetime(2015, 3, day))
        demine.write(replay, tmp_path / f"{title}.json")
    demine.write(replay, tmp_path / "again.evf")
    (tmp_path / "bad.avf").write_bytes(b"\0")

    page = open_page("progress", kind=None)
    expect(page.locator("#empty")).to_be_visible()
    page.set_input_files("#files", [tmp_path / n for n in ("win.json", "bad.avf", "slip.json", "again.evf")])
    status = "Imported 2 games. 1 was in your history already. 1 could not be imported."
    expect(page.locator("#import-status")).to_have_text(status)
    expect(page.locator("#figures b").nth(3)).to_have_text("50.0%")
    expect(page.locator("#history-rows tr").first).to_contain_text(f"Lost · {name} imported")
    page.press("#chart", "End")
    expect(page.locator(".tip")).to_contain_text("4.00 sMar 1, 2015")
    page.check("[value=accuracy]")
    expect(page.locator("#chart .imported .dot")).to_have_count(2)
    expect(page.locator("#best-rows a").first).to_have_text("4.000 s")
    practice = page.locator("#pattern-rows").get_by_role("link", name="One number")
    expect(practice).to_have_attribute("href", "/puzzles#pattern=one-number")

    claim(page)

    student = open_page("drills", device=PHONE, kind=Student)
    student.sees("title", "Spot the mine")
    student.sees("origin", f"imported · {name}")
    student.button("Why?")
    student.sees("tally", "1 coming back")
    student.reload()
    student.sees("chapter", "back for another try")
    mines = demine.analyze(student.position).mines
    student.tap(*(cell for cell in sorted(mines) if student.cells[cell] == COVERED))
    student.sees("task", "Solved.")
    student.sees("fate", "will come back")


def test_players_are_kept_apart_until_one_is_claimed_and_can_be_deleted(open_page, site):
    def file(name, day):
        replay = replace(played(ROWS, f"o0,0 o4,0@{day}"), player=name, date=datetime(2015, 3, day))
        return {"name": f"{day}.json", "mimeType": "", "buffer": str(replay).encode()}

    page = open_page("progress", kind=None)
    expect(page.locator("#empty")).to_be_visible()
    page.set_input_files("#files", [file("Ada", 1), file("Ada", 2), file("Bob", 3)])
    whose, names = page.get_by_label("Whose games"), page.locator("#history-rows bdi")
    expect(whose.locator("option")).to_have_text(["Your games", "Ada (2 imported)", "Bob (1 imported)"])
    expect(names).to_have_text(["Ada", "Ada"])
    whose.select_option("Bob (1 imported)")
    expect(names).to_have_text(["Bob"])
    page.reload()
    expect(names).to_have_text(["Bob"])

    page.goto(site.link("drills"))
    expect(page.locator("body")).to_contain_text("This is me")
    page.goto(site.link("progress#player=Bob"))
    claim(page)
    whose.select_option("Your games")
    expect(page.get_by_label("This is me")).to_be_hidden()
    expect(names).to_have_text(["Bob"])

    whose.select_option("Ada (2 imported)")
    page.get_by_role("button", name="Delete all 2").click()
    page.locator("#confirm-dialog").get_by_role("button", name="Delete").click()
    expect(whose.locator("option")).to_have_text(["Your games", "Bob (1 imported)"])
    page.get_by_role("button", name="Delete this game").click()
    page.locator("#confirm-dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#empty")).to_be_visible()
