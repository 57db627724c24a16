import re

from playwright.sync_api import expect

import demine
from browser.driver import hue


def fill(player, **fields):
    unfold_size(player)
    for label, value in fields.items():
        player.page.locator("#board-dialog").get_by_label(label.capitalize(), exact=True).fill(str(value))


def unfold_size(player):
    if player.page.locator("#size").is_hidden():
        player.page.get_by_text("Size and neighbours").click()


def submit(player):
    player.page.get_by_role("button", name="Play", exact=True).click()


def test_the_picker_draws_every_shape_and_chooses_any_kind_of_board(play):
    player, _ = play(settings={"inSpace": False})
    page = player.page
    for choices, board, name in [
        (["Expert", "Cairo pentagons"], "cairo:expert", "Cairo pentagons · Expert"),
        (["Squares", "Knight's move", "Beginner"], "square+knight:beginner", "Knight's move · Beginner"),
        (["Solid block"], "block:beginner", "Solid block · Beginner"),
    ]:
        player.press("b")
        unfold_size(player)
        for choice in choices:
            page.get_by_role("radio", name=re.compile(f"^{choice}")).check()
        submit(player)
        expect(page.locator("#board-name")).to_have_text(name)
        assert player.state["board"] == str(demine.Board.parse(board))

    player.press("b")
    expect(page.locator("#shapes .example")).to_have_count(len(demine.shapes()))
    pictures = page.locator("#shapes svg").evaluate_all("(all) => all.map((svg) => svg.innerHTML)")
    assert len(set(pictures)) == len(pictures)
    fill(player, width=5, height=4, depth=3, mines=6)
    expect(page.locator("#preview")).to_have_text("60 cells, up to 26 neighbours")
    submit(player)
    expect(page.locator("#board-name")).to_have_text("Solid block · 5×4×3, 6 mines")

    # From the last row, up to the first and along it to the second shape.
    player.press("b", *["ArrowUp"] * 3, *["ArrowLeft"] * 3, "Enter")
    expect(page.locator("#board-name")).to_have_text("Hexagons · 5×4, 6 mines")


def test_an_outline_is_drawn_as_text(play):
    player, _ = play()
    page, drawing = player.page, "#####\n#...#\n#####"
    player.press("b")
    expect(page.locator("#size")).to_be_hidden()
    page.get_by_role("radio", name="Custom").check()
    page.get_by_label("Draw the outline").check()
    page.locator("#drawing").fill("##\n#q")
    expect(page.locator("#drawing-error")).to_contain_text("Line 2")
    submit(player)
    expect(page.locator("#drawing")).to_be_focused()

    page.locator("#drawing").fill(drawing)
    expect(page.locator("#preview")).to_contain_text("12 cells")
    fill(player, mines=3)
    submit(player)
    expect(page.locator("#board-name")).to_have_text("Own outline · 12 cells, 3 mines")
    assert player.state["board"] == str(demine.Board(demine.Grid.from_mask(drawing), 3))
    player.reload()
    player.press("b")
    expect(page.locator("#drawing")).to_be_visible()
    expect(page.locator("#drawing")).to_have_value(drawing)


def test_a_custom_board_with_a_seed_and_a_first_click_rule(play):
    player, _ = play()
    seed = 2**53 + 1
    player.press("b")
    player.page.get_by_text("First click, seed and 3BV").click()
    fill(player, width=12, height=7, mines=20, seed=seed)
    expect(player.page.get_by_role("radio", name="Custom")).to_be_checked()
    player.page.get_by_label("First click").select_option("opening")
    submit(player)
    player.settle()
    game = demine.Game(demine.Board.parse("12x7/20"), seed=seed, first_click="opening")
    game.open(30)
    player.click(30, min(game.layout.mines))
    assert player.numbers == list(game.position.numbers)
    player.press("b")
    expect(player.page.locator("#last-seed")).to_contain_text(str(seed))


def test_a_bad_board_is_explained_and_changes_nothing(midgame):
    player, _ = midgame()
    cells = player.cells
    player.press("b")
    player.page.get_by_text("First click, seed and 3BV").click()
    for fields, cause in [
        ({"mines": 256}, "no room"),
        ({"mines": 255}, "opening"),
        ({"mines": 40, "seed": "abc"}, "seed"),
        ({"seed": "", "width": 0}, "at least 1"),
        ({"width": 100_000}, "1,000,000"),
    ]:
        fill(player, **fields)
        submit(player)
        expect(player.page.locator("#board-error")).to_contain_text(cause)
    assert player.cells == cells


def test_options_are_remembered(play):
    player, _ = play()
    player.menu("Options")
    player.page.get_by_role("radio", name="Dark").check()
    player.page.get_by_label("Question marks").check()
    player.reload()
    assert hue(player.ground(0)) == "blue"
    player.press("o")
    expect(player.page.get_by_label("Question marks")).to_be_checked()


def test_damaged_options_fall_back_to_the_usual_ones(play):
    player, _ = play()
    for stored in "{", "null", '{"theme": "gone", "questionMarks": "yes"}':
        player.read("localStorage['demine.settings'] = localStorage['demine.options'] = argument", stored)
        player.reload()
        assert hue(player.ground(0)) == "green"
        assert not player.page.is_checked("[data-setting=questionMarks]")


def test_about_credits_the_sources_and_links_to_the_campaign(play):
    player, _ = play()
    player.menu("About")
    about = player.page.get_by_role("dialog")
    for source in "Uri Wilensky's NetLogo Minesweeper model (2005)", "XBomb", "Simon Tatham":
        expect(about).to_contain_text(source)
    link = about.get_by_role("link", name="International Campaign to Ban Landmines")
    expect(link).to_have_attribute("href", "https://www.icbl.org")
    player.mouse.click(5, 400)
    expect(about).to_have_count(0)
