"""The second press of a double click or tap does nothing to what appears beneath it."""

import pytest
from playwright.sync_api import expect

from browser.driver import COVERED, DESKTOP, PHONE
from browser.relative_driver import RelativePlayer

# Counts the presses that reach an element.
COUNT = """(selector) => {
    const element = document.querySelector(selector);
    window.presses = 0;
    element.onpointerdown = ({pointerType}) => { presses += pointerType !== "mouse"; };
    element.onmousedown = ({sourceCapabilities}) => { presses += !sourceCapabilities.firesTouchEvents; };
}"""


class Pointer:
    """Stamps its presses with times of its own, so that a slow machine cannot part a double."""

    def __init__(self, page, device):
        self.page, self.is_finger = page, device is PHONE
        self.devtools = page.context.new_cdp_session(page)

    def press(self, spot):
        self.spot, self.seconds = spot, self.page.evaluate("Date.now()") / 1000
        self.count = 0
        self.again(after=0)

    def press_on(self, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.press((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    def again(self, after=0.15, spot=None):
        self.seconds += after
        x, y = spot or self.spot
        # As the system counts a mouse's clicks.
        self.count = 1 if spot or after > 0.5 else self.count + 1
        if self.is_finger:
            for kind, fingers in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
                event = {"type": kind, "touchPoints": fingers, "timestamp": self.seconds}
                self.devtools.send("Input.dispatchTouchEvent", event)
        else:
            for kind in "mousePressed", "mouseReleased":
                event = {"type": kind, "x": x, "y": y, "button": "left", "timestamp": self.seconds}
                self.devtools.send("Input.dispatchMouseEvent", {**event, "clickCount": self.count})


@pytest.fixture(scope="module", params=[DESKTOP, PHONE], ids=["mouse", "finger"])
def device(request):
    return request.param


def test_the_game_s_buttons(play, device):
    player, _ = play("16x26/200", device=device, first_click="opening")
    page, pointer = player.page, Pointer(player.page, device)
    page.evaluate(COUNT, "#board")
    player.press("Space", "p")
    cells = player.cells

    def resume():
        expect(player.button("Resume")).to_be_visible()
        pointer.press_on(player.button("Resume"))
        player.wait_for("session.state.running")

    resume()
    pointer.again()
    pointer.again()
    assert (player.cells, page.evaluate("presses")) == (cells, 0)

    # A press counts if it comes later, or at once in another place.
    player.press("p")
    resume()
    pointer.again(after=0.6)
    assert page.evaluate("presses") == 1
    player.deal("16x26/200", first_click="opening")
    player.press("Space", "p")
    resume()
    pointer.again(after=0.05, spot=player.spot(0))
    assert player.cells[0] != COVERED

    while not player.state["result"]:
        player.click(player.cells.index(COVERED))
    pointer.press_on(page.locator("#result .primary"))
    expect(page.locator("#tools")).to_be_visible()
    pointer.again()
    assert (player.state["status"], player.state["unranked"]) == ("ready", [])
    expect(page.locator("#tools")).to_be_visible()

    # The menu opens under the pointer, and its backdrop would close it.
    pointer.press_on(player.button("Menu"))
    expect(page.locator("#menu-dialog")).to_be_visible()
    pointer.again()
    expect(page.locator("#menu-dialog")).to_be_visible()
    player.press("Escape", "b")
    pointer.press_on(player.button("Play"))
    expect(page.locator("#board-dialog")).to_be_hidden()
    player.settle()
    presses = page.evaluate("presses")
    pointer.again()
    assert (player.state["status"], page.evaluate("presses")) == ("ready", presses)
    expect(page.locator("#tools")).to_be_visible()


def test_a_button_that_stays_takes_both_presses(midgame, device):
    player, _ = midgame(device=device)
    pointer = Pointer(player.page, device)
    player.count_moves()
    player.press("s")
    player.wait_for("moves === 1")
    pointer.press_on(player.button("Step"))
    player.wait_for("moves === 2")
    pointer.again()
    player.wait_for("moves === 3")


def test_next_round_in_a_related_game(open_page, device):
    player = open_page("games/flip", kind=RelativePlayer, device=device)
    player.new_game(seed=7)
    for card in range(25):
        if player.button("Next round").is_visible():
            break
        player.click(card + card // 5)
        player.settle()
    pointer = Pointer(player.page, device)
    pointer.press_on(player.button("Next round"))
    expect(player.page.locator("#between-rounds")).to_be_hidden()
    view = player.view
    player.page.evaluate(COUNT, "body")
    pointer.again()
    assert (player.view, player.page.evaluate("presses")) == (view, 0)


def test_a_link_to_another_page(play, device):
    player, _ = play(device=device)
    page, pointer = player.page, Pointer(player.page, device)
    page.goto(player.site.link("games"))
    pointer.press_on(page.locator("#to-game"))
    page.wait_for_url(player.site.url)
    player.attach()
    pointer.again()
    player.settle()
    expect(page.locator("#board-dialog")).to_be_hidden()
    pointer.again(after=0.6)
    expect(page.locator("#board-dialog")).to_be_visible()
