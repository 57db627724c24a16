from playwright.sync_api import expect

from browser.driver import PHONE
from browser.relative_driver import RelativePlayer

TYPED = ".2.0\n2...\n1.1."


def test_typed_text_outlasts_a_closed_dialog_and_a_checkerboard_is_never_evil(open_page):
    player = open_page("games/tentaizu", kind=RelativePlayer)
    page = player.page
    player.press("n")
    page.check('[name="form"][value="typed"]')
    page.fill('[name="text"]', TYPED)
    page.fill("#seed", "12")
    page.mouse.click(2, 2)
    expect(page.locator("#new-dialog")).to_be_hidden()
    player.press("n")
    expect(page.locator('[name="text"]')).to_be_visible()
    expect(page.locator('[name="text"]')).to_have_value(TYPED)
    expect(page.locator("#seed")).to_have_value("12")

    page.check('[name="form"][value="classic"]')
    page.check('[name="difficulty"][value="evil"]')
    page.check('[name="form"][value="checkerboard"]')
    expect(page.locator('[name="difficulty"]:checked')).to_have_value("hard")
    page.click("#new-form [type=submit]")
    player.wait_for("shell.state.options.form === 'checkerboard'")
    assert player.view["difficulty"] == "hard"

    player.press("n")
    expect(page.locator("#seed")).to_have_value("")
    page.check('[name="form"][value="typed"]')
    expect(page.locator('[name="text"]')).to_have_value(TYPED)


def test_a_sheet_can_be_printed_once_the_puzzle_is_over(open_page):
    player = open_page("games/tentaizu", kind=RelativePlayer, device=PHONE)
    player.press("s")
    player.page.wait_for_selector("#confirm-dialog[open]")
    player.press("Enter")
    player.page.locator("#result").get_by_role("button", name="Print").tap()
    expect(player.page.locator("#print-dialog")).to_be_visible()
