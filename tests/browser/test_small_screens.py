"""On the smallest phone, every control that a wider one shows is there, whole and uncovered."""

import pytest
from playwright.sync_api import expect

from browser.driver import COVERED, PHONE
from browser.relative_driver import RelativePlayer
from browser.test_review import TEXT, drop
from demine.relatives.catalog import CATALOG

SMALL = {**PHONE, "viewport": {"width": 320, "height": 568}}
SIZES = {"width": 390, "height": 844}, {"width": 350, "height": 620}, SMALL["viewport"]

# Each control on show, with what is wrong with it.
CONTROLS = """() => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const controls = [...root.querySelectorAll("button, a, select, input, textarea, .counter")];
    const isShown = (control) =>
        control.offsetWidth > 1 && control.checkVisibility({visibilityProperty: true, opacityProperty: true});
    const faultOf = (control) => {
        control.scrollIntoView({block: "center"});
        const box = control.getClientRects()[0];
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        if (!top || box.left < -1 || box.right > innerWidth + 1) return "off the screen";
        // Only the gallery of shapes is meant to scroll sideways.
        for (let each = control.closest("#shapes") ? null : control; each; each = each.parentElement)
            if (each.scrollLeft) return "off the screen";
        if (!(control.closest("label") ?? control).contains(top) && !top.contains(control)) return "covered";
        const isCut = control.matches("button, .counter") && control.scrollWidth > control.clientWidth + 1;
        return isCut ? "cut short" : "";
    };
    const nameOf = ({id, ariaLabel, title, textContent, value}) =>
        id || ariaLabel || title || textContent || value;
    return Object.fromEntries(controls.filter(isShown).map((control) => [nameOf(control), faultOf(control)]));
}"""


def controls_at(page, size):
    page.set_viewport_size(size)
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    return page.evaluate(CONTROLS)


def check(page):
    found = [controls_at(page, size) for size in SIZES]
    wanted = found[0].keys()
    if any(wanted - narrower.keys() for narrower in found):
        # A control such as Stop goes by itself when its work is done, and is then gone at every size.
        wanted &= controls_at(page, SIZES[0]).keys()
        controls_at(page, SIZES[-1])
    assert wanted
    for size, controls in zip(SIZES, found, strict=True):
        assert {name: fault for name in wanted if (fault := controls.get(name, "gone"))} == {}, size


def check_dialog(page, command):
    page.locator(f'[data-command="{command}"]').first.dispatch_event("click")
    page.wait_for_selector("dialog[open]")
    if command == "scores":
        page.wait_for_selector("#history-rows tr")
    check(page)
    dialog = page.locator("dialog[open]")
    expect(dialog).to_be_in_viewport(ratio=1)
    assert dialog.evaluate("({lastElementChild: body}) => body.scrollWidth <= body.clientWidth"), command
    page.keyboard.press("Escape")


def test_the_game_with_each_card_and_dialog(midgame):
    player, game = midgame(device=SMALL)
    page = player.page
    check(page)
    for keys, card in ("rs", "watch"), ("h", "hint"):
        player.press(*keys)
        expect(page.locator(f"#{card}")).to_be_visible()
        expect(page.locator("#odds-caption")).to_contain_text("elsewhere")
        for caption in "#odds-caption", "#unranked":
            expect(page.locator(caption)).to_be_in_viewport(ratio=1)
            assert page.locator(caption).evaluate("(line) => line.scrollWidth <= line.clientWidth")
        check(page)
    player.tap(min(game.layout.mines))
    expect(page.locator("#result")).to_be_visible()
    check(page)
    expect(page.locator("#result").get_by_role("button", name="New game")).to_be_visible()
    for command in "menu", "chooseBoard", "share", "statistics", "scores", "options", "keys", "about":
        check_dialog(page, command)
    player.deal("9x9/10")
    player.press("r")
    expect(page.locator("#consent")).to_be_visible()
    check(page)
    player.deal("netlogo", rules="netlogo")
    check(page)


def test_a_lost_daily_board_s_result_leaves_the_counters_in_sight_on_a_phone_s_side(play):
    player, _ = play("9x9/10", device={**PHONE, "viewport": {"width": 568, "height": 320}})
    player.read("session.start({type: 'new', day: '2024-02-05', board: '9x9/10'})")
    player.tap(*player.annotations["start"])
    while player.state["status"] == "playing":
        player.tap(player.cells.index(COVERED))
    assert player.state["status"] == "lost"
    expect(player.button("Share your result")).to_be_visible()
    player.settle()
    counters, card = (player.page.locator(part).bounding_box() for part in ("#dashboard", "#result"))
    assert counters["y"] + counters["height"] <= card["y"]
    assert set(player.page.evaluate(CONTROLS).values()) == {""}


@pytest.mark.server_only
def test_the_calendar_and_a_server_s_dialogs(play):
    player, _ = play("2x2/0", device=SMALL, seed=None)
    player.tap(0)
    player.wait_for("session.state.result?.id")
    for command in "calendar", "leaderboard", "invite", "guests":
        check_dialog(player.page, command)


@pytest.mark.parametrize(
    ("path", "sign"),
    [
        ("tutorial", "aside h1:not(:empty)"),
        ("puzzles", "#task .tag:not(:empty)"),
        ("race", "#hero .badge"),
        ("drills", "main"),
        ("progress", "main"),
        ("analysis", "#starters"),
        ("games", "#games a"),
    ],
)
def test_the_other_pages(open_page, path, sign):
    page = open_page(path, device=SMALL, kind=None)
    page.wait_for_selector(sign)
    check(page)


def test_the_review(open_page):
    page = open_page("review", device=SMALL, kind=None)
    expect(page.locator("#welcome")).to_be_visible()
    drop(page, TEXT)
    expect(page.locator("#go-on")).to_have_text("Play on from here")
    check(page)
    page.locator('[data-command="moves"]').click()
    check(page)
    page.set_viewport_size({"width": 568, "height": 320})
    found = page.evaluate(CONTROLS)
    assert [found.get(name) for name in ("show-path", "show-bbbv", "go-on")] == ["", "", ""]


@pytest.mark.parametrize("name", [*CATALOG, "flip?helper"])
def test_the_related_games(open_page, name):
    player = open_page(f"games/{name}", device=SMALL, kind=RelativePlayer)
    page = player.page
    check(page)
    if page.locator("#choose").is_visible():
        check_dialog(page, "choose")
    if name == "tentaizu":
        player.settle()
        page.keyboard.press("h")
        page.wait_for_selector("#confirm-dialog[open]")
        check(page)
        page.keyboard.press("Enter")
        expect(page.locator("#hint-text")).to_be_visible()
        check(page)
