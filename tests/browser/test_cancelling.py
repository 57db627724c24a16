"""Slow work shows a sign, and can be given up by touch and by Escape."""

import re

import pytest
from playwright.sync_api import expect

from browser.driver import PHONE

SLOW = {"board": "300x300/21000", "mode": "no-guess"}


def holding_deals(route):
    """A deal begins only as its cancel is sent, so that a fast machine cannot finish it first."""
    server, held = route.connect_to_server(), []

    def relay(text):
        if text == "ping" or not (held or '"daily":true' in text or '"type":"open"' in text):
            return server.send(text)
        held.append(text)
        while '"type":"cancel"' in text and held:
            server.send(held.pop(0))
        return None

    route.on_message(relay)


def never_answer(page, method):
    page.route(f"**/api/{method}*", lambda route: None)


def test_a_slow_first_click_is_cancelled_by_touch(play, intercept):
    player, _ = play(device=PHONE, prepare=intercept(holding_deals))
    player.read("session.start({type: 'new', ...argument})", SLOW)
    before = player.state
    player.read("void session.act({type: 'open', cell: 45150})")
    sign = player.page.locator(".waiting")
    expect(sign).to_contain_text(re.compile(r"Dealing a board…\d+ s"))
    sign.get_by_role("button", name="Cancel").tap()
    expect(sign).to_be_hidden()
    assert player.state == before


def test_escape_cancels_a_deal_and_leaves_its_dialog_and_the_game(play, intercept):
    player, _ = play(prepare=intercept(holding_deals))
    page, game, cells = player.page, player.state["game"], player.cells
    page.keyboard.press("b")
    expect(page.locator("#board-dialog")).to_be_visible()
    player.read("void session.start({type: 'new', daily: true, board: argument})", SLOW["board"])
    # This was meant for the new board.
    player.read("void session.act({type: 'flag', cell: 0})")
    expect(page.locator("#board-dialog .waiting")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".waiting")).to_be_hidden()
    expect(page.locator("#board-dialog")).to_be_visible()
    assert (player.state["game"], player.cells) == (game, cells)


@pytest.mark.server_only
def test_a_review_and_an_import_are_stopped(play, tmp_path):
    player, _ = play()
    page, file = player.page, tmp_path / "position.mine"
    file.write_text("3x3x2\n01H\n12H\nHHH")
    never_answer(page, "review.upload")
    page.goto(player.site.link("review"))
    expect(page.locator("#welcome")).to_be_visible()
    page.set_input_files("#files", file)
    expect(page.locator(".waiting")).to_contain_text("Reviewing position.mine…")
    page.keyboard.press("Escape")
    expect(page.locator("#refusal")).to_have_text("Cancelled.")
    expect(page.locator(".waiting")).to_be_hidden()

    page.goto(player.site.link("progress"))
    expect(page.locator("#empty")).to_be_visible()
    page.set_input_files("#files", [file, file])
    page.locator("#import-stop").click()
    expect(page.locator("#import-status")).to_contain_text("Stopped after 0 of 2 files.")
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.server_only
def test_an_analysis_is_cancelled_and_tried_again(play):
    player, _ = play()
    page = player.page
    never_answer(page, "analysis.study")
    page.goto(player.site.link("analysis#board=3x1/1&cells=1"))
    page.locator("#stop").click()
    expect(page.locator("#detail")).to_have_text("Cancelled.")
    page.unroute_all(behavior="ignoreErrors")
    page.locator("#retry").click()
    expect(page.locator("#headline")).to_have_text("1 safe cell")
    expect(page.locator("#stop")).to_be_hidden()


@pytest.mark.server_only
def test_the_search_for_drills_is_stopped(midgame):
    player, game = midgame()
    player.click(min(game.layout.mines))
    assert player.state["status"] == "lost"
    page = player.page
    never_answer(page, "drills.find")
    page.goto(player.site.link("drills"))
    expect(page.locator("#rest-text")).to_have_text("Looking for mistakes: 1 game to go…")
    page.keyboard.press("Escape")
    expect(page.locator("#rest-text")).to_contain_text("The search stopped with 1 game to go.")

    page.goto(player.site.link("progress#figure=accuracy"))
    page.locator("#stop-search").click()
    expect(page.locator("#plot")).to_contain_text("Not reviewed: 1 game.")
    page.unroute_all(behavior="ignoreErrors")
