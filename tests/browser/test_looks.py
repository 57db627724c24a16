import math

import pytest
from PIL import ImageChops, ImageOps
from playwright.sync_api import expect

from browser.driver import (
    COVERED,
    FATAL_MINE,
    FLAG,
    MINE,
    WRONG_FLAG,
    chordable,
    covered_safe,
    hue,
    safe_moves,
    with_a_clock,
)

THEMES = ["meadow", "classic", "dark", "flowers"]


def silhouette(picture):
    """What stands on a cell, without its colours: whatever differs from the ground around it."""
    side = picture.width
    grey = ImageOps.grayscale(picture.crop((side * 0.15, side * 0.15, side * 0.85, side * 0.85)))
    ground = grey.getpixel((grey.width - 1, 0))
    return grey.point(lambda level: 255 * (abs(level - ground) > 30))


def difference(first, second):
    """The share of pixels in which two silhouettes differ."""
    return ImageChops.difference(first, second).histogram()[255] / (first.width * first.height)


def test_the_first_screen_is_a_sharp_fitted_board_with_no_assistance(open_page, start_server):
    server = start_server()
    player = open_page(on=server, device_scale_factor=2)
    camera = player.camera
    assert camera["board"] == "9x9/10"
    assert camera["height"] > 0.7 * 800
    assert camera["top"] > 0
    assert camera["top"] + camera["height"] < 800
    assert player.read("view.canvas.width / view.canvas.clientWidth") == 2
    assert hue(player.ground(0)) == "green"
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.click(40)
    assert player.numbers[40] is not None
    assert player.read("view.highlights.neighbors") == []
    for aid in "tintOverflagged", "dimFinished":
        expect(player.page.locator(f"[data-setting={aid}]")).not_to_be_checked()

    player.page.set_viewport_size({"width": 600, "height": 500})
    player.wait_for("view.camera.scale * 9 < 2 * 400")


@pytest.mark.parametrize("theme", THEMES)
def test_after_a_loss_everything_is_readable_and_differs_in_shape(midgame, theme):
    player, game = midgame(settings={"theme": theme})
    clue, flagged, (wrong, *_) = chordable(game)
    fatal, shown, *_ = sorted(game.layout.mines - {flagged})
    player.flag(flagged, wrong)
    player.click(fatal)
    cells = player.cells
    assert [cells[cell] for cell in (flagged, wrong, fatal, shown)] == [FLAG, WRONG_FLAG, FATAL_MINE, MINE]

    digit, flag, mine, empty = (silhouette(player.look(cell)) for cell in (clue, flagged, shown, 136))
    _, top, _, bottom = digit.getbbox()
    assert bottom - top > 0.55 * player.camera["scale"]
    assert empty.getbbox() is None
    for first, second in (digit, flag), (digit, mine), (flag, mine):
        assert difference(first, second) > 0.12
    assert len({player.ground(cell) for cell in (fatal, wrong, shown, flagged)}) == 4


def test_every_number_has_a_glyph_of_its_own(play):
    player, game = play("triangle:40x12/260")
    game.open(0)
    moves = [0, *safe_moves(game)]
    numbers = game.position.numbers
    samples = {numbers[cell]: cell for cell in moves if sum(game.board.grid.coordinates(cell)) % 2 == 0}
    assert max(samples) >= 10
    player.click(0, *samples.values())
    player.mouse.move(0, 0)
    picture = player.picture()
    glyphs = [picture.crop((x - 9, y - 9, x + 9, y + 9)) for x, y in player.spots(samples.values())]
    masks = {ImageOps.grayscale(glyph).point(lambda level: 255 * (level < 170)).tobytes() for glyph in glyphs}
    assert len(masks) == len(samples)


def test_the_meadow_turns_red_or_blue(midgame):
    player, game = midgame("9x9/10")
    assert hue(player.ground(40)) == "grey"
    player.click(min(game.layout.mines))
    assert hue(player.ground(40)) == "red"
    player.press("Control+z")
    assert hue(player.ground(40)) == "grey"
    player.click(*safe_moves(game))
    assert hue(player.ground(40)) == "blue"


@pytest.mark.parametrize(("preference", "moves"), [("reduce", False), ("no-preference", True)])
def test_motion_follows_the_preference(play, preference, moves):
    player, _ = play("9x9/0", reduced_motion=preference, prepare=with_a_clock)
    player.point(0)
    player.mouse.down()
    player.settle()
    player.stop_time()
    player.mouse.up()
    expect(player.page.locator("#result")).to_be_visible()
    frames = set()
    for _ in range(3):
        player.page.clock.run_for(40)
        frames.add(player.read("view.canvas.toDataURL()"))
    assert (len(frames) > 1) == moves
    assert (player.read("getComputedStyle(result).animationName") != "none") == moves


def test_a_number_with_too_many_flags_is_tinted_if_asked(midgame):
    player, game = midgame()
    clue, mine, safe = chordable(game)
    plain = player.ground(clue)
    player.flag(mine, safe[0])
    assert player.ground(clue) == plain
    player.press("o")
    player.page.get_by_text("Highlights").click()
    player.page.get_by_label("Tint a number").check()
    player.press("Escape")
    assert player.ground(clue) != plain
    player.flag(safe[0])
    assert player.ground(clue) == plain


def test_finished_numbers_are_dimmed_if_asked(midgame):
    player, game = midgame(settings={"dimFinished": True})
    clue, mine, _ = chordable(game)

    def darkest():
        return ImageOps.grayscale(player.look(clue)).getextrema()[0]

    ink = darkest()
    player.flag(mine)
    assert darkest() == ink
    player.click(clue)
    assert darkest() > ink + 60


@pytest.mark.parametrize(
    ("shape", "settings", "outlined"),
    [
        ("square", {"outlineOnSquares": True}, True),
        ("hex", {}, True),
        ("heart", {}, False),
        ("hex", {"outlineOnOthers": False}, False),
        ("torus", {}, True),
    ],
)
def test_the_hovered_cells_neighbours_are_outlined(play, shape, settings, outlined):
    player, game = play(f"{shape}:9x9/10", settings=settings)
    around = game.board.grid.neighbors[4]
    before = player.picture()
    player.point(4)
    assert player.read("view.highlights.neighbors") == (list(around) if outlined else [])
    change = ImageChops.difference(before, player.picture())
    lit = {
        cell
        for cell, spot in enumerate(player.spots(range(len(game.board.grid))))
        if any(change.getpixel(spot))
    }
    assert lit == ({4, *around} if outlined else {4})


@pytest.mark.parametrize("board", ["hex:100x100/1900", "triangle:120x80/1300", "torus:100x100/1600"])
def test_what_was_drawn_piecemeal_equals_a_fresh_drawing(midgame, board):
    player, game = midgame(board, reduced_motion="no-preference")
    safe = covered_safe(game)
    distances = [math.dist(spot, (640, 400)) for spot in player.spots(safe)]
    nearby = [cell for _, cell in sorted(zip(distances, safe, strict=True))[:3]]
    for cell, scroll in zip(nearby, [(37, 0), (-61, 45), (13, -70)], strict=True):
        player.flag(cell)
        left = player.read("view.camera.left")
        player.mouse.wheel(*scroll)
        player.wait_for(f"view.camera.left !== {left}")
        player.settle()
    assert player.state["flags"] == 3
    player.point(nearby[0])
    piecemeal = player.picture()
    for key in "+-":
        player.press(key)
        player.settle()
    below_the_clock = ImageChops.difference(piecemeal, player.picture()).crop((0, 68, 1280, 800))
    assert max(high for _, high in below_the_clock.getextrema()) < 40


def test_a_large_board_pans_and_zooms_by_wheel_drag_keys_and_map(play):
    player, game = play("200x200/6000")
    cell = game.board.grid.cell(100, 100)
    x, y = player.spot(cell)
    player.point(cell)
    left = player.read("view.camera.left")
    player.mouse.wheel(50, 80)
    player.wait_for(f"view.camera.left !== {left}")
    assert player.spot(cell) == pytest.approx((x - 50, y - 80))

    player.page.keyboard.down("Alt")
    player.mouse.down()
    player.mouse.move(x + 50, y + 80)
    player.mouse.up()
    player.page.keyboard.up("Alt")
    assert player.spot(cell) == pytest.approx((x, y))

    player.point(cell)
    player.page.keyboard.down("Control")
    player.mouse.wheel(0, -100)
    player.page.keyboard.up("Control")
    player.wait_for("view.camera.scale > 30")
    assert player.spot(cell) == pytest.approx((x, y), abs=1)

    player.page.locator("#map").click(position={"x": 3, "y": 3})
    assert set(player.cells) == {COVERED}
    player.flag(0)
    assert player.cells[0] == FLAG

    player.press("0")
    assert player.camera["height"] < 800
    # From this far nobody can aim, so a click comes closer.
    player.click(cell)
    assert player.state["status"] == "ready"
    assert player.camera["scale"] == 30


def test_a_million_cells_are_playable(play):
    player, game = play("1000x1000/30000", first_click="opening")
    start = game.board.grid.cell(500, 500)
    player.click(start)
    assert len(game.open(start)) > 900_000
    assert player.numbers == list(game.position.numbers)
    assert hue(player.ground(start)) == "grey"
    player.press("0")
    x, y = player.spot(start)
    average = player.picture().crop((x - 99, y - 99, x + 99, y + 99)).resize((1, 1)).getpixel((0, 0))
    assert hue(average) == "grey"
