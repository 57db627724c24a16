from walking import key_for, steps_along

from browser.driver import PHONE
from browser.relative_driver import RelativePlayer
from demine.relatives.rlogic import GOAL, Crossing, Options


def test_mouse_and_keys_cross_the_field_and_a_held_key_stops_short(open_page):
    player = open_page("games/rlogic", kind=RelativePlayer)
    player.new_game(seed=3, mines=25, path="no_guess")
    walk = Crossing.start(Options(25), 3).walk
    route = walk.route(0, [GOAL])
    assert route[:3] == [0, 1, 17]

    player.mouse.dblclick(*player.spot(1))
    player.press("ArrowUp", "Space")
    assert player.view["trail"] == [0, 1]
    player.press("Numpad4")
    # A far cell stands for its direction.
    player.click(9)
    player.press("c")
    assert player.view["trail"] == [0, 1, 0, 1, 17]
    assert player.text("spoken") == "1 mine around column 2, row 1."

    player.reload()
    for step in steps_along(route[2:], 15):
        player.press(key_for(step))
    assert player.view["ending"]["mines"] == walk.mines
    assert player.text("verdict") == f"Across in {len(route) + 1} steps"

    player.press("n")
    player.page.wait_for_selector("#new-dialog[open]")
    assert player.read("document.activeElement.textContent") == "Play"
    player.page.fill("#seed", "3")
    player.press("Enter")
    player.wait_for("!shell.state.outcome")
    first_warning = next(cell for cell in range(15) if walk.reading(cell))
    assert first_warning > 1
    for _ in range(first_warning + 3):
        player.page.keyboard.down("ArrowRight")
        player.settle()
        player.page.wait_for_timeout(120)
    player.page.keyboard.up("ArrowRight")
    assert player.view["trail"] == list(range(first_warning + 1))


def test_fingers_steer_a_turned_field_onto_a_mine(open_page):
    player = open_page("games/rlogic", kind=RelativePlayer, device=PHONE)
    player.new_game(seed=3, mines=25, path="no_guess")
    assert player.read("view.camera.geometry.isTurned")
    player.button("Down").tap()
    player.tap(16)
    for end in (200, 330), (140, 400):
        player.touch("Start", (200, 400))
        player.touch("Move", end)
        player.touch("End")
    assert player.view["trail"] == [0, 1, 16, 15, 0]

    player.touch("Start", player.spot(1))
    player.page.wait_for_timeout(350)
    player.touch("End")
    assert player.view["trail"][5:] == [1]
    for _ in range(2):
        player.button("Down").tap()
    player.settle()
    assert player.text("verdict") == "A mine, after 7 steps"
    assert "a way through in 14" in player.text("remark")
