import re

from guests import GuestServer
from playwright.sync_api import expect

from browser.driver import PHONE, Player


def test_two_browsers_are_two_players_each_asked_once_for_a_name(open_page, start_server):
    server = start_server(kind=GuestServer)
    ada, bob = open_page(on=server), open_page(on=server, device=PHONE)
    expect(ada.page.locator("#welcome")).to_contain_text("Guest 1")
    expect(bob.page.locator("#welcome")).to_contain_text("Guest 2")
    game = ada.state["game"]
    assert game != bob.state["game"]

    bob.reload()
    expect(bob.page.locator("#welcome")).to_contain_text("Guest 2")

    # Several of these letters are shortcuts.
    ada.page.get_by_placeholder("Your name").press_sequentially("Ada <b> Hopper")
    ada.page.keyboard.press("Enter")
    ada.wait_for("session.state.player === 'Ada <b> Hopper'")
    bob.page.get_by_role("button", name="Not now").tap()
    for player in ada, bob:
        expect(player.page.locator("#welcome, dialog[open]")).to_have_count(0)

    # A link from another site, which a page without an origin stands for.
    ada.page.goto(f"data:text/html,<a href='{server.url}'>Play</a>")
    with ada.page.expect_response("**/api/profile.about") as answer:
        ada.page.get_by_role("link").click()
    assert answer.value.json()["newcomer"] is False
    ada.attach()
    assert (ada.state["game"], bob.state["player"]) == (game, "Guest 2")

    ada.press("o")
    link = ada.page.get_by_role("textbox", name="Your private link")
    expect(link).to_have_value(re.compile("#guest=.{43}"))
    tablet = open_page(on=server, kind=None)
    tablet.goto(link.input_value())
    tablet.wait_for_event("load")
    assert Player(tablet, server.url).state["game"] == game

    bob.page.goto(server.owners_link)
    bob.attach()
    assert (bob.page.url, bob.state["player"]) == (server.url, "Player")
