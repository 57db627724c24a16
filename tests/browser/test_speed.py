"""For speed players: the cell size, the counters, a 3BV range, their own keys and the mouse's path."""

import pytest
from playwright.sync_api import expect

from browser.driver import FLAG, covered_safe, module, safe_moves
from browser.test_keyboard import type_on


@pytest.mark.also_on_site
def test_a_fixed_size_the_counters_and_the_path_outlast_a_reload(midgame):
    player, game = midgame("9x9/10")
    page = player.page
    expect(page.locator("#counters")).to_be_hidden()
    player.press("o")
    page.get_by_text("For speed players").click()
    page.get_by_label("Cell size").select_option("32")
    page.get_by_label("Show clicks").check()
    player.press("Escape")
    player.wait_for("session.state.running")
    player.settle()

    # A detour by the board's corner, where no cell is clicked.
    camera, cell = player.camera, covered_safe(game)[-1]
    player.mouse.move(camera["left"] - 16, camera["top"] - 32)
    since = player.read("session.clockMs")
    player.wait_for(f"session.clockMs > {since + 2}")
    player.mouse.click(*(part + 5 for part in player.spot(cell)))
    game.open(cell)
    player.settle()
    page.evaluate(f"{module('profile')}.then(({{profile}}) => profile.update({{}}))")
    player.reload()
    assert player.camera["scale"] == 32
    assert player.text("counters").split() == [
        "Clicks",
        "2",
        "3BV/s",
        "\N{EN DASH}",
        "Efficiency",
        "\N{EN DASH}",
    ]
    player.click(*safe_moves(game))
    result = player.state["result"]
    figures = [float(player.text(name).rstrip("%")) for name in ("click-count", "pace", "efficiency")]
    wanted = [result["clicks"], result["bbbv_per_second"], 100 * result["bbbv"] / result["clicks"]]
    assert figures == pytest.approx(wanted, abs=0.051)

    show = "load('net/transport').then(({call}) => call('review.show', {source: {game: argument}}))"
    mouse = player.read(show, result["id"])["mouse"]
    points = list(zip(mouse[1::3], mouse[2::3], strict=True))
    x, y = game.board.grid.coordinates(cell)
    assert points[points.index((-0.5, -1)) + 1] == pytest.approx((x + 0.65, y + 0.65), abs=0.07)

    # A board that does not fit keeps the size, and zooming in leads back to it.
    player.deal("60x40/300")
    player.press("0")
    assert player.camera["scale"] < 20
    for _ in range(3):
        if player.camera["scale"] < 32:
            player.press("+")
    assert player.camera["scale"] == 32


def test_keys_are_changed_shown_and_reset_and_a_range_is_chosen(midgame):
    player, game = midgame("9x9/10")
    page, status = player.page, player.page.locator("#rebinding-status")
    player.press("?")
    page.locator("#help-change-keys").click()
    player.button("New game: F2").click()
    player.press("ArrowUp")
    expect(status).to_contain_text("The arrows always move the cursor")
    player.press("Space")
    expect(status).to_contain_text("Space is the key for “Open at the cursor”")
    player.press("Space")
    expect(status).to_contain_text("“Open at the cursor” has no key now")
    player.button("Flag under the pointer: M").click()
    type_on(page, "\N{CYRILLIC SMALL LETTER SHORT I}", "KeyQ", on=":focus")
    expect(player.button("Flag under the pointer: Q")).to_be_visible()
    player.press("Escape")
    assert "Space F3" in " ".join(player.text("keys-dialog").split())
    player.press("Escape")
    expect(page.locator("#face")).to_have_attribute("title", "New game (Space)")
    expect(page.locator("#menu-dialog button").first).to_have_attribute("title", "New game (Space)")

    player.wait_for("session.state.running")
    player.point(mine := min(game.layout.mines))
    before = player.state["game"]
    player.press("m", "F2", "q")
    assert (player.cells[mine], player.state["game"]) == (FLAG, before)
    type_on(page, "\N{CYRILLIC SMALL LETTER SHORT I}", "KeyQ")
    assert player.cells[mine] != FLAG
    player.press("Space")
    player.wait_for("session.state.status === 'ready'")

    player.press("?")
    page.locator("#help-change-keys").click()
    player.button("Reset the keys").click()
    player.press("Escape", "Escape", "b")
    expect(page.locator("#face")).to_have_attribute("title", "New game (F2)")
    page.get_by_text("First click, seed and 3BV").click()
    page.get_by_label("Least 3BV").fill("70")
    player.button("Play").click()
    expect(page.locator("#board-error")).to_contain_text("most of its layouts have about")
    page.get_by_label("Least 3BV").fill("20")
    player.button("Play").click()
    expect(page.locator("#mode-name")).to_have_text("3BV 20+")
