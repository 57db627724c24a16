import pytest
from browser.driver import PHONE, hue
from playwright.sync_api import expect

import demine


def fill(player, **fields):
    for label, value in fields.items():
        player.page.locator("#board-dialog").get_by_label(label.capitalize(), exact=True).fill(str(value))


def submit(player):
    player.page.get_by_role("button", name="Play", exact=True).click()


def test_every_shape_and_level_can_be_chosen(play):
    player, _ = play()
    names = {"square": "Square", "hex": "Hexagon", "triangle": "Triangle", "torus": "Torus"}
    assert list(names) == demine.shapes()
    for (shape, name), level in zip(
        names.items(), ["Beginner", "Expert", "Intermediate", "Expert"], strict=True
    ):
        player.page.locator("#board-button").click()
        player.page.get_by_role("radio", name=level).check()
        player.page.get_by_role("radio", name=name).check()
        submit(player)
        assert player.state["board"] == str(demine.Board.parse(f"{shape}:{level}"))
        assert player.text("board-name").endswith(level)


def test_a_custom_board_with_a_seed_and_a_first_click_rule(play):
    player, _ = play()
    seed = 2**53 + 1
    player.press("b")
    player.page.get_by_text("First click and seed").click()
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
    player.page.get_by_text("First click and seed").click()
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


@pytest.mark.parametrize("stored", ["{", "null", '{"theme": "gone", "questionMarks": "yes"}'])
def test_damaged_options_fall_back_to_the_usual_ones(play, stored):
    player, _ = play(settings=stored)
    assert hue(player.ground(0)) == "green"
    expect(player.page.get_by_label("Question marks")).not_to_be_checked()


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


def test_every_dialog_fits_a_small_phone(play):
    player, _ = play(device=PHONE | {"viewport": {"width": 320, "height": 568}})
    for item in "Choose a board", "Share or open a board", "Best times", "Options", "How to play", "About":
        player.menu(item)
        dialog = player.page.get_by_role("dialog")
        expect(dialog).to_be_in_viewport(ratio=1)
        assert dialog.evaluate("({lastElementChild: body}) => body.scrollWidth <= body.clientWidth"), item
        dialog.get_by_role("button", name="Close").tap()
