import msgspec
import pytest
from gardener import TOTAL, Sight, reasoning
from playwright.sync_api import expect

from browser.driver import PHONE
from browser.relative_driver import RelativePlayer
from demine.relatives.moles.game import LawnPatrol, Move, Options

KEYS = {(x, y): key for y, row in enumerate(["QWE", "A D", "ZXC"], -1) for x, key in enumerate(row, -1)}


@pytest.fixture
def visit(open_page):
    return lambda **options: open_page("games/moles", kind=RelativePlayer, **options)


def keys_to_a_catch(twin):
    """Drive the library's copy of a game up to the nearest mole and extract it, giving each key."""
    walk = twin.lawn.walk
    for cell in walk.route(walk.at, walk.mines, avoid=())[1:]:
        (x, y), (to_x, to_y) = map(walk.grid.coordinates, (walk.at, cell))
        is_mole = cell in walk.mines
        twin.play(Move("extract" if is_mole else "drive", cell), 0)
        yield f"{'Shift+' * is_mole}Key{KEYS[to_x - x, to_y - y]}"


def test_a_level_by_mouse_leads_to_the_next_and_another_is_played_by_keys(visit):
    player = visit()
    spots = player.spots(range(25))
    while not (state := player.state)["outcome"]:
        for kind, cell in Sight(state["view"]).moves(reasoning(TOTAL)):
            player.mouse.click(*spots[cell], button="left" if kind == "drive" else "right")
    assert (player.text("verdict"), player.view["repairs"]) == ("Front Lawn is clear", 3)
    assert player.text("again") == "Next level"
    player.press("Enter")
    expect(player.page.locator("#caption")).to_contain_text("2. Apple Tree")
    player.press("n")
    first_level = player.page.locator('label:has([name="level"])').first
    expect(first_level).to_contain_text(f"✓ {state['outcome']['text']}")
    player.press("Escape")

    player.new_game(seed=1, level=3)
    twin = LawnPatrol.start(Options(level=3), 1)
    player.press(*keys_to_a_catch(twin))
    expect(player.page.locator("#spoken")).to_contain_text("Caught a mole")
    player.reload()
    assert player.view == msgspec.json.decode(msgspec.json.encode(twin.view()))
    player.press("h")
    (paved,) = player.read("view.highlights.cursor")
    player.press("Enter")
    twin.play(Move("drive", paved), 0)
    assert player.view == msgspec.json.decode(msgspec.json.encode(twin.view()))
    assert twin.last == ("hovered", paved)


def test_time_attack_by_touch(visit):
    player, twin = visit(device=PHONE, reduced_motion="no-preference"), LawnPatrol.start(Options("time"), 2)
    player.new_game(seed=2, mode="time")
    walk, spots, tap = twin.lawn.walk, player.spots(range(81)), player.page.touchscreen.tap
    *way, mole = walk.route(walk.at, walk.mines, avoid=())
    for cell in way[1:]:
        tap(*spots[cell])
    player.touch("Start", spots[mole])
    player.wait_for("shell.state.view.holes.length")
    player.touch("End")
    assert (player.view["attack"]["points"], player.state["deadline_ms"]) == (100, 125_000)

    nozzle = player.button("Extract").bounding_box()
    for cell in [cell for cell in walk.routes(walk.at, walk.mines) if cell not in way][:9]:
        tap(nozzle["x"] + 20, nozzle["y"] + 20)
        tap(*spots[cell])
    expect(player.page.locator("#verdict")).to_have_text("Time is up: 100 points")
    assert {mole, *player.view["moles"]} == set(walk.mines)
