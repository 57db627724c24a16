import re

from guests import GuestServer
from playwright.sync_api import expect

import demine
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

    bob.page.goto(server.owners_link)
    bob.attach()
    assert (bob.page.url, bob.state["player"]) == (server.url, "Player")


def test_a_guest_from_before_the_leaderboards_is_told_until_they_answer(open_page, start_server):
    ada = open_page(on=start_server(kind=GuestServer), device=PHONE)
    with ada.page.expect_response("**/api/profile.decline_name"):
        ada.button("Not now").tap()
    options = "load('profile').then(({profile}) => profile.update(argument).then(() => profile.options))"
    ada.read(options, {"knowsWhatIsSeen": False})
    for _ in range(2):
        ada.reload()
        expect(ada.page.locator("#welcome")).to_contain_text("Others see your name and results.")
        assert not ada.read(options, {})["knowsWhatIsSeen"]
    ada.button("OK").press("Enter")
    expect(ada.page.locator("#welcome")).to_have_count(0)
    assert ada.read(options, {})["knowsWhatIsSeen"]


def test_a_tall_card_takes_only_its_own_room_under_a_welcome_and_none_beside_the_board(
    open_page, start_server
):
    upright = {"width": 320, "height": 568}
    guest = open_page(on=start_server(kind=GuestServer), device=PHONE | {"viewport": upright})
    expect(guest.page.locator("#welcome")).to_be_visible()
    guest.read("session.start({type: 'new', board: '9x9/10', first_click: 'opening', seed: '5'})")
    guest.wait_for("session.state.unranked.length && view.settled")
    game = demine.Game(demine.Board.parse("9x9/10"), seed=5, first_click="opening")
    game.open(40)
    guest.tap(40, min(game.layout.mines))
    expect(guest.page.locator("#cause")).to_be_visible()
    main, card = (f"document.querySelector('{name}').getBoundingClientRect()" for name in ("main", "#result"))
    guest.wait_for(f"{main}.bottom <= {card}.top")
    assert guest.read(f"{card}.top - {main}.bottom") < 30
    guest.page.set_viewport_size({"width": 568, "height": 320})
    guest.wait_for(f"innerHeight === 320 && {main}.bottom === 320")


def test_a_private_link_brings_a_guest_back_until_it_is_replaced(open_page, start_server):
    server = start_server(kind=GuestServer)
    ada = open_page(on=server)
    ada.click(40)
    game = ada.state["game"]
    ada.press("o")
    field = ada.page.get_by_role("textbox", name="Your private link")
    expect(field).to_have_value(re.compile("#guest=.{43}"))
    ada.page.click("#copy-private")
    expect(ada.page.locator("#copy-private")).to_have_text("Copied")
    link = ada.page.evaluate("navigator.clipboard.readText()")
    assert link == field.input_value()

    tablet = open_page("games", on=server, kind=None)
    with tablet.expect_response("**/guests.come_back"):
        tablet.goto(link)
    expect(tablet.locator("#welcome")).to_contain_text("Guest 1")
    tablet = Player(tablet, server.url)
    assert tablet.state["game"] == game

    ada.button("Make a new one").click()
    ada.button("Make a new link").click()
    expect(field).not_to_have_value(link)
    tablet.reload()
    assert tablet.state["game"] != game

    # The tablet now has a game of its own to lose, so it is asked.
    tablet.read("session.start({type: 'new', board: '2x2/0'})")
    tablet.settle()
    tablet.click(0)
    tablet.wait_for("session.state.result?.id")
    tablet.press("o")
    for pasted, answer in (link, "was replaced"), (field.input_value(), "Continue as Guest 1?"):
        tablet.page.get_by_label("paste an earlier link").fill(pasted)
        tablet.press("Enter")
        expect(tablet.page.get_by_text(answer)).to_be_visible()
    with tablet.page.expect_event("load"):
        tablet.button("Continue").click()
    tablet.attach()
    assert tablet.state["game"] == game


def test_a_guest_is_on_the_leaderboard_until_the_owner_renames_and_removes_them(open_page, start_server):
    server = start_server(kind=GuestServer)
    ada = open_page(on=server, device=PHONE)
    owner = open_page(server.owners_link.removeprefix(server.url), on=server)

    def choose(player, entry):
        player.page.get_by_label("Menu", exact=True).first.click()
        player.page.locator("#server-entries").get_by_text(entry).click()
        return player.page.locator("dialog.sheet[open]")

    ada.button("Details").tap()
    expect(ada.page.get_by_role("dialog", name="Who sees what")).to_contain_text("your accuracy")
    ada.press("Escape")
    ada.read("session.start({type: 'new', board: '2x2/0'})")
    ada.settle()
    ada.click(0)
    ada.wait_for("session.state.result?.id")

    guests = choose(owner, "Guests")
    guests.get_by_label("Rename Guest 1").click()
    owner.page.keyboard.type("=<i>Ada")
    owner.press("Enter")
    expect(guests.get_by_label("Rename =<i>Ada")).to_be_focused()
    with owner.page.expect_download() as download:
        owner.button("Export CSV").click()
    assert "\n'=<i>Ada,1,1,1," in download.value.path().read_text("utf-8-sig")

    expect(choose(ada, "Leaderboard").get_by_role("rowheader")).to_have_text("=<i>Ada you")
    ada.press("Escape")
    expect(choose(ada, "Invite").get_by_label("Invitation link")).to_have_value(server.url)
    expect(ada.page.locator("#to-guests")).to_have_attribute("hidden", "")

    guests.get_by_label("Remove =<i>Ada").click()
    owner.page.locator("#confirm-dialog .danger").click()
    expect(guests.get_by_role("status")).to_have_text("=<i>Ada was removed.")
    ada.page.get_by_role("link", name="Join again as a new guest").tap()
    expect(ada.page.locator("#welcome")).to_contain_text("Guest 1")
    ada.attach()
