import pytest
from playwright.sync_api import expect

from browser.driver import PHONE
from browser.relative_driver import RelativePlayer
from demine.relatives.cube import GOAL, START, Bet, Options, Scaffold
from demine.relatives.walk import Step

KEYS = {1: "ArrowRight", -1: "ArrowLeft", 3: "w", -3: "s", 9: "ArrowUp", -9: "ArrowDown"}
SEED = 4


@pytest.fixture
def visit(open_page):
    return lambda **options: open_page("games/cube", kind=RelativePlayer, **options)


def follow(twin, goals, go):
    """Take the page and the library's copy of its game along a route, giving `go` each step's ends."""
    walk = twin.walk
    for node in walk.route(walk.at, goals, avoid=set(walk.mines) - set(goals))[1:]:
        go(walk.at, node)
        ends = zip(*map(walk.grid.coordinates, (walk.at, node)), strict=True)
        twin.play(Step(*(to - start for start, to in ends)), 0)


def node(player, number):
    return player.page.locator(f'[data-node="{number}"] .reach')


def test_keys_and_mouse_win_two_rounds_and_retire(visit):
    player, twin = visit(), Scaffold.start(Options(), SEED)
    player.new_game(seed=SEED)
    assert "29.2%" in player.text("caption")
    player.press("r")
    expect(player.page.locator("#toast")).to_have_text("Play a round before you retire")
    player.press("+", "+", "-", "ArrowLeft")
    player.settle()
    assert player.page.locator("#toast").is_hidden()
    for goals in [13], [START]:
        follow(twin, goals, lambda at, to: player.press(KEYS[to - at]))
    player.wait_for("shell.state.view.trail.length === 7")
    player.reload()
    assert (player.view["trail"], player.view["bet"]) == (twin.walk.trail, 150)
    expect(player.page.locator("#bet")).to_be_disabled()
    follow(twin, [GOAL], lambda at, to: player.press(KEYS[to - at]))
    expect(player.page.locator("#caption")).to_have_text("You made it, and win $150.")
    shown = player.page.locator(".node:has(.mine)").evaluate_all("all => all.map((one) => +one.dataset.node)")
    assert shown == twin.walk.mines

    player.press("Enter")
    player.wait_for("shell.state.view.round === 2")
    player.press("b", "7")
    twin.play(Bet(7), 0)
    follow(twin, [GOAL], lambda at, to: node(player, to).click())
    player.press("r")
    expect(player.page.locator("#confirm-title")).to_have_text("Retire with $657?")
    player.press("Enter")
    expect(player.page.locator("#verdict")).to_have_text("Retired with $657")


def test_touch_loses_the_purse(visit):
    player, twin = visit(device=PHONE), Scaffold.start(Options(), SEED)
    player.new_game(seed=SEED)
    assert node(player, 1).bounding_box()["width"] >= 44
    player.button("All in").tap()
    follow(twin, twin.walk.mines, lambda at, to: node(player, to).tap())
    expect(player.page.locator("#verdict")).to_have_text("The purse is empty")
    expect(player.page.locator(".mine")).to_have_count(5)


def test_a_bet_that_the_purse_does_not_cover_is_never_all_in(visit):
    player, twin = visit(), Scaffold.start(Options(), SEED)
    page = player.page
    player.new_game(seed=SEED)
    for typed in "900", "-5", "12.5", "":
        page.fill("#bet", typed)
        node(player, 1).click()
        expect(page.locator("#toast")).to_have_text("A bet is a whole number of dollars from $0 to $500")
        assert (player.view["bet"], player.view["trail"]) == (100, [START])
    page.fill("#bet", "900")
    player.button("Less").click()
    player.wait_for("shell.state.view.bet === 50")

    page.fill("#bet", "300")
    follow(twin, twin.walk.mines, lambda at, to: node(player, to).click())
    player.wait_for("shell.state.view.purse === 200")
    expect(page.locator("#bet")).to_have_value("100")
