import pytest
from playwright.sync_api import expect

from browser.driver import COVERED, FLAG, PHONE, chordable, safe_moves, with_a_clock


@pytest.fixture
def phone(play):
    """A phone whose time passes only when the test says so, since a touch's length decides what it does."""

    def phone(board="16x16/40", **options):
        return play(board, device=PHONE, prepare=with_a_clock, **options)

    return phone


def hold(player, cell, ms):
    player.stop_time()
    player.touch("Start", player.spot(cell))
    player.page.clock.run_for(ms)
    player.touch("End")
    player.page.clock.resume()


def test_a_tap_opens_and_a_hold_of_250_ms_flags(phone):
    player, game = phone()
    hold(player, 3, 251)
    assert player.cells == [FLAG if cell == 3 else COVERED for cell in range(256)]
    hold(player, 40, 249)
    game.flag(3)
    game.open(40)
    assert player.numbers == list(game.position.numbers)


def test_a_tap_on_a_dialog_leaves_no_pointer_on_the_board(play):
    player, _ = play("16x16/40", device=PHONE)
    player.press("b")
    expect(player.page.locator("#board-dialog")).to_be_visible()
    player.page.touchscreen.tap(*player.spot(40))
    player.press("Escape")
    player.settle()
    assert player.app.evaluate("({controls}) => controls.mouse.cell") is None


def test_the_hold_is_adjustable(phone):
    player, _ = phone()
    player.menu("Options")
    # A tap so soon after the menu's, and so near it, would be taken for a double tap.
    player.page.get_by_text("Mouse and touch").press("Enter")
    player.page.get_by_label("Hold to flag").fill("600")
    player.press("Escape")
    hold(player, 3, 601)
    hold(player, 40, 599)
    assert player.cells[3] == FLAG
    assert player.numbers[40] is not None


def test_the_switch_swaps_tap_and_hold_and_a_tap_still_chords(phone):
    player, game = phone(first_click="opening")
    player.page.get_by_role("switch").tap()
    expect(player.page.get_by_role("switch")).to_be_checked()
    hold(player, 136, 300)
    game.open(136)
    clue, mine, _ = chordable(game)
    player.settle()
    hold(player, mine, 50)
    hold(player, clue, 50)
    game.flag(mine)
    assert game.chord(clue)
    assert player.numbers == list(game.position.numbers)


def test_moving_pinching_or_a_cancelled_touch_does_neither(phone):
    player, _ = phone()
    (x, y), other = player.spots([100, 200])
    gestures = [
        [("Move", (x + 40, y)), ("Move", (x, y))],
        [("Start", (x, y), other)],
        [("Cancel",)],
    ]
    player.stop_time()
    for gesture in gestures:
        for ms in 0, 500:
            player.touch("Start", (x, y))
            for step in gesture:
                player.touch(*step)
            player.page.clock.run_for(ms)
            if gesture[-1] != ("Cancel",):
                player.touch("End")
    player.page.clock.resume()
    assert set(player.cells) == {COVERED}
    assert not player.depressed


@pytest.mark.parametrize("shape", ["square", "triangle"])
def test_expert_turns_upright_and_fits(phone, shape):
    player, game = phone(f"{shape}:expert")
    camera = player.camera
    assert camera["height"] > 1.5 * camera["width"]
    assert camera["scale"] >= 19
    assert 0 <= camera["left"] < camera["left"] + camera["width"] <= 390
    assert 54 <= camera["top"] < camera["top"] + camera["height"] <= 844 - 72
    corners = [0, game.board.grid.width - 1, len(game.board.grid) - 1]
    for cell in corners:
        hold(player, cell, 300)
    assert [cell for cell, code in enumerate(player.cells) if code == FLAG] == corners

    player.page.set_viewport_size({"width": 844, "height": 390})
    player.wait_for("view.camera.geometry.width > view.camera.geometry.height && !view.camera.zoomedIn")


def test_a_whole_game_by_touch(phone):
    player, game = phone("hex:beginner")
    game.open(40)
    player.stop_time()
    player.tap(40, *safe_moves(game))
    player.page.clock.resume()
    assert player.state["status"] == "won"
    expect(player.page.locator("#result")).to_be_in_viewport(ratio=1)


def test_a_larger_board_pans_and_zooms_under_the_fingers(phone):
    player, game = phone("200x200/6000")
    cell = game.board.grid.cell(100, 100)
    x, y = player.spot(cell)
    player.touch("Start", (x, y))
    player.touch("Move", (x - 60, y - 90))
    player.touch("End")
    assert player.spot(cell) == pytest.approx((x - 60, y - 90), abs=1)

    x, y = player.spot(cell)
    scale = player.camera["scale"]
    player.touch("Start", (x - 30, y), (x + 30, y))
    player.touch("Move", (x - 60, y), (x + 60, y))
    player.touch("End")
    assert player.camera["scale"] == pytest.approx(2 * scale, abs=1)
    assert player.spot(cell) == pytest.approx((x, y), abs=2)
    assert set(player.cells) == {COVERED}
    hold(player, cell, 300)
    assert player.cells[cell] == FLAG
