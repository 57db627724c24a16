import os
import sys

from playwright.sync_api import expect

from browser.driver import COVERED, FATAL_MINE, FLAG, MINE, WRONG_FLAG, covered_safe, hue, safe_moves


def button(player, name):
    return player.page.get_by_role("button", name=name, exact=True)


def started(play, board="netlogo"):
    """After GO and one safe click."""
    player, game = play(board, rules="netlogo", first_click="opening")
    button(player, "GO").click()
    player.click(0)
    game.open(0)
    return player, game


def test_the_command_opens_the_model(open_page, start_server):
    # A browser that is only Python with nothing to do.
    server = start_server("play", "netlogo", env=os.environ | {"BROWSER": f'"{sys.executable}" -c "" %s'})
    player = open_page(on=server)
    assert (player.state["board"], player.state["rules"]) == ("25x17/50", "netlogo")
    expect(button(player, "SETUP")).to_be_visible()


def test_the_menu_leads_there_and_back(play):
    player, _ = play(settings={"theme": "dark"})
    player.menu("NetLogo model")
    assert (player.state["board"], player.state["first_click"]) == ("25x17/50", "any")
    assert hue(player.ground(0)) == "green"
    slider = player.page.get_by_label("mine-count")
    assert [slider.get_attribute("min"), slider.input_value(), slider.get_attribute("max")] == [
        "1",
        "50",
        "300",
    ]
    player.menu("Classic game")
    assert (player.state["rules"], player.state["first_click"]) == ("classic", "safe")
    expect(button(player, "SETUP")).to_be_hidden()


def test_the_slider_and_the_size_take_effect_at_setup(play):
    player, _ = play("netlogo", rules="netlogo")
    player.page.get_by_label("mine-count").press("End")
    player.page.locator("#world-width").fill("10")
    assert player.state["board"] == "25x17/50"
    button(player, "SETUP").click()
    expect(player.page.locator("#toast")).to_contain_text("no room for 300 mines")
    player.page.locator("#world-width").fill("20")
    button(player, "SETUP").click()
    assert player.state["board"] == "20x17/300"


def test_go_starts_the_clock_and_play_and_the_first_click_can_lose(play):
    player, game = play("netlogo", rules="netlogo")
    game.open(0)
    mine = min(game.layout.mines)
    player.click(mine)
    expect(player.page.locator("#toast")).to_contain_text("Press GO")
    assert set(player.cells) == {COVERED}
    button(player, "GO").click()
    expect(player.page.locator("#clock-monitor")).not_to_have_text("0")
    player.click(mine)
    assert player.cells[mine] == FATAL_MINE


def test_m_marks_but_a_mark_protects_nothing(play):
    player, _ = play("9x9/0", rules="netlogo", settings={"questionMarks": True})
    player.press("g")
    for cell in 0, 1, 80, 1:
        player.point(cell)
        player.press("m")
    assert player.cells == [FLAG, *[COVERED] * 79, FLAG]
    assert player.text("marked-monitor") == "2"
    player.click(0)
    assert player.cells == [0] * 81
    assert player.text("marked-monitor") == "0"


def test_on_a_loss_the_land_turns_red_right_marks_vanish_and_wrong_ones_turn_grey(play):
    player, game = started(play)
    assert len(set(player.ground(0))) == 1
    right, fatal, *_ = sorted(game.layout.mines)
    wrong = covered_safe(game)[-1]
    player.flag(right, wrong)
    player.click(fatal)
    cells = player.cells
    assert cells[wrong] == WRONG_FLAG
    assert {cells[mine] for mine in game.layout.mines - {fatal}} == {MINE}
    assert hue(player.ground(0)) == "red"
    x, y = player.spot(wrong)
    cloth = player.picture().getpixel((int(x), int(y - 0.15 * player.camera["scale"])))
    assert hue(cloth) == "grey"
    assert max(cloth) < 180


def test_on_a_win_the_land_turns_blue_and_the_mines_show(play):
    player, game = started(play, "12x9/15")
    player.click(*safe_moves(game))
    assert {cell for cell, code in enumerate(player.cells) if code == MINE} == game.layout.mines
    assert hue(player.ground(0)) == "blue"
