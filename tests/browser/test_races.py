import pytest
from guests import GuestServer
from playwright.sync_api import expect
from race_support import latest_start

import demine
from browser.driver import FLAG, PHONE, safe_moves
from browser.race_driver import Racer

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 420}}
NAME = "<b>Bo</b>"


def test_two_people_race_by_mouse_keys_and_touch_through_a_reload(open_page, start_server):
    server = start_server(kind=GuestServer)
    ada = open_page("race", on=server, kind=Racer)
    ada.open_race(Rounds="1")
    link = ada.page.get_by_label("Invitation link")
    expect(link).to_have_value(ada.page.url)
    bo = open_page(link.input_value().removeprefix(server.url), on=server, kind=Racer, device=SMALLEST)
    bo.page.get_by_placeholder("Your name").fill(NAME)
    bo.press("Enter")
    expect(ada.page.locator("#racers")).to_contain_text(NAME)
    ada.page.get_by_label("Lock").press("Space")
    expect(bo.page.locator("#racer-count")).to_have_text("2 racers, locked")
    expect(bo.button("Start")).to_have_count(0)
    assert bo.fits()

    ada.button("Start").press("Enter")
    for racer in ada, bo:
        racer.await_go()
    # The board was laid out while the lobby hid it.
    assert not bo.read("view.camera.zoomedIn")
    start = latest_start()
    game = demine.Game.from_layout(start.layout)
    game.open(start.marked_start)
    assert ada.numbers == bo.numbers == list(game.position.numbers)
    mine = min(start.layout.mines)
    ada.page.evaluate("([{controls}, cell]) => controls.cursor.jump(cell)", [ada.app, mine])
    ada.press("Space")
    expect(ada.page.locator("#spoken")).to_contain_text("A mine! It costs 10 seconds")
    ada.reload()
    ada.await_go()
    assert ada.cells[mine] == FLAG
    safe = list(safe_moves(game))
    bo.tap(*safe)
    expect(bo.page.locator("#status-title")).to_contain_text("Cleared in")
    expect(ada.page.locator("#place")).to_have_text("2nd")
    expect(ada.page.get_by_role("img", name="Your place: 2nd")).to_be_visible()
    # The race's own keys are among those that can be changed.
    ada.page.evaluate(
        "({controls: {keymap}}) => { keymap.choose('scores', 'q'); keymap.choose('flagCursor', 'e'); }",
        ada.app,
    )
    ada.press("?")
    expect(ada.page.locator("#toast")).to_have_text(
        "The arrows move, Space opens, E flags, Q says who leads."
    )
    expect(ada.page.locator("#people")).to_have_attribute("title", "Racers and invitation")
    ada.press("q")
    expect(ada.page.locator("#spoken")).to_contain_text(f"1st, {NAME}")
    ada.click(*safe)

    expect(bo.page.locator("#winner")).to_be_focused()
    expect(bo.page.locator("#winner")).to_contain_text("You\u2069 win the race!")
    assert bo.fits()
    table = bo.page.get_by_role("table", name="Results of round 1")
    expect(table.get_by_role("rowheader")).to_contain_text([NAME, "Guest 1"])
    with bo.page.context.expect_page() as review:
        bo.page.get_by_role("link", name="Review round 1 of Guest 1").tap()
    expect(review.value.locator("#player")).to_have_text("Guest 1")
    expect(review.value.get_by_role("complementary")).to_contain_text("The race went on after 1 mine")

    ada.button("Racers and invitation").click()
    ada.button(f"Remove {NAME}").click()
    ada.button("Remove").click()
    expect(bo.page.locator("#home-error")).to_contain_text("removed you")


@pytest.mark.also_on_site
def test_one_person_races_a_robot_and_reviews_its_game(open_page):
    racer = open_page("race", kind=Racer)
    racer.open_race(**{"A mine": "ends your round"})
    racer.page.get_by_role("checkbox", name="Steady").check()
    expect(racer.page.locator("#racers")).to_contain_text("Steady robot")
    racer.button("Start").click()
    racer.await_go()
    racer.button("Give up").click()
    racer.page.locator("#confirm-dialog").get_by_role("button", name="Give up").click()
    racer.page.get_by_role("link", name="Review round 1 of Steady robot").evaluate(
        "(a) => { a.target = ''; }"
    )
    racer.page.get_by_role("link", name="Review round 1 of Steady robot").click()
    expect(racer.page.locator("#player")).to_have_text("Steady robot")
    racer.page.get_by_role("link", name="Standings").click()
    expect(racer.page.locator("#winner")).to_contain_text("wins round 1")
    racer.attach()
    racer.button("Next round").click()
    racer.await_go()
    racer.button("Give up").click()
    racer.page.locator("#confirm-dialog").get_by_role("button", name="Give up").click()
    racer.page.get_by_text("Overall", exact=True).click()
    links = racer.page.get_by_role("table", name="Overall standings").get_by_role("link", name="Steady robot")
    expect(links).to_have_text(["1", "2"])
    assert ["round=2" in link.get_attribute("href") for link in links.all()] == [False, True]
