import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from browser.driver import PHONE


@pytest.mark.also_on_site
def test_a_daily_result_is_shared_and_its_link_leads_to_the_calendar_of_past_days(open_page):
    # With no mines the marked cell wins. The browser's own date is half a day behind the board's.
    narrow = PHONE | {"viewport": {"width": 320, "height": 640}}
    player = open_page(device=narrow, timezone_id="Etc/GMT+12")
    page, dialog = player.page, player.page.locator("#daily-dialog")
    player.read("session.start({type: 'new', board: '3x3/0', daily: true})")
    player.wait_for("session.state.daily && view.settled")
    day = date.fromisoformat(player.state["daily"])
    player.click(player.state["start"])
    # Midnight may come between the deal and the click.
    is_ranked = not player.state["unranked"]
    expect(page.locator("#daily-result")).to_contain_text("Daily streak: 1 day" if is_ranked else "Share")
    player.button("Share your result").tap()
    result = dialog.get_by_label("Your result")
    expect(result).to_have_value(re.compile(f"^demine daily board, {day}\n3×3, 0 mines: cleared in"))
    chosen = dialog.locator("[aria-selected=true] button")
    expect(chosen).to_have_attribute("aria-label", re.compile(f"^{day.day} {day:%B %Y}, (won|cleared)"))
    expect(player.button("Copy result")).to_be_focused()
    # It appears under the finger, so a tap so soon would count as the second half of a double one.
    player.press("Enter")
    expect(player.button("Copied")).to_be_visible()
    assert dialog.locator("> div").evaluate("(body) => body.scrollWidth <= body.clientWidth")
    player.press("Escape")

    page.evaluate("() => { location.hash = 'daily=2024-03-01&board=4x3%2F0'; }")
    expect(chosen).to_have_attribute("aria-label", "1 March 2024")
    expect(result).to_be_hidden()
    chosen.focus()
    for key, day in ("ArrowLeft", date(2024, 2, 29)), ("ArrowUp", date(2024, 2, 29) - timedelta(7)):
        page.keyboard.press(key)
        expect(dialog.get_by_label(f"{day.day} February 2024", exact=True)).to_be_focused()
    assert chosen.evaluate("(button) => button.parentElement.cellIndex") == day.weekday()
    player.button("Play unranked").tap()
    player.wait_for("session.state.daily === '2024-02-22'")
    assert (player.state["board"], player.state["unranked"]) == ("4x3/0", ["past_day"])
