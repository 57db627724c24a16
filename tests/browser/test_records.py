"""Results, best times and history."""

import pytest
from playwright.sync_api import expect

import demine
from browser.driver import safe_moves

# After an opening at the left end, the first covered cell is the mine and any others are safe.
STRIP = "8x1/1"


def rows(player, table):
    return player.page.locator(f"#{table} tbody tr")


def finish(player):
    while player.state["status"] == "playing":
        numbers = player.numbers
        player.click(max(cell for cell, number in enumerate(numbers) if number is None))


def begin_undecided(player):
    """Start games until the first click does not win outright. Gives how many did."""
    for outright in range(100):
        player.press("F2")
        player.click(0)
        if player.state["status"] == "playing":
            return outright
    raise AssertionError("every first click won")


def test_a_beaten_best_is_announced_and_listed(open_page, site):
    player = open_page()
    # A first click that wins takes no time, which cannot be beaten: then begin again on a longer strip.
    for width in range(30, 60):
        site.deal(f"{width}x1/1", first_click="opening")
        player.wait_for(f"view.camera?.geometry.size === {width}")
        player.click(0)
        if player.state["status"] == "playing":
            break
    player.wait_for("session.clockMs > 1500")
    finish(player)
    slow = f"{player.state['result']['ms'] / 1000:.3f} s"
    assert player.text("verdict") == f"New best time: {slow}"
    assert player.text("remark") == "The first win on this board · No flags"

    while not player.text("remark").startswith("The best was"):
        player.press("F2")
        player.click(0)
        finish(player)
    fast = f"{player.state['result']['ms'] / 1000:.3f} s"
    assert player.text("verdict") == f"New best time: {fast}"
    assert player.text("remark").startswith(f"The best was {slow}")
    player.press("t")
    expect(rows(player, "best").nth(0)).to_contain_text(fast)
    expect(rows(player, "best").nth(1)).to_contain_text(slow)


def test_win_rate_streaks_and_a_history_that_keeps_unranked_games(play):
    player, _ = play(STRIP, seed=None, first_click="opening")
    before = begin_undecided(player) + 1
    finish(player)
    before += begin_undecided(player)
    player.click(player.numbers.index(None))
    assert player.state["status"] == "lost"
    player.page.get_by_role("button", name="Undo").click()
    finish(player)
    assert player.text("remark").startswith("Unranked: undo used")
    player.press("F2")
    player.click(0)
    finish(player)

    player.menu("Best times")
    won, played = before + 1, before + 2
    figures = [f"{won}/{played}", f"{won / played:.1%}", "1", str(before)]
    expect(player.page.locator("#totals dd")).to_have_text(figures)
    expect(rows(player, "history")).to_have_count(played + 1)
    expect(rows(player, "history").nth(1)).to_contain_text("undo used")
    expect(rows(player, "history").nth(2)).to_contain_text("Lost")
    expect(rows(player, "best")).to_have_count(min(won, 10))


def test_older_games_and_other_boards_are_a_click_away(play, site):
    site.deal("2x2/0")
    site.send(*[{"type": "new"}, {"type": "open", "cell": 0}] * 60)
    player, _ = play("hex:expert")
    player.press("t")
    expect(player.page.locator("#no-best")).to_be_visible()
    player.page.get_by_label("Board and rules").select_option("2×2, 0 mines")
    older = player.page.get_by_role("button", name="Show older games")
    expect(older).to_be_visible()
    while older.is_visible():
        shown = rows(player, "history").count()
        older.click()
        expect(rows(player, "history")).not_to_have_count(shown)
    expect(rows(player, "history")).to_have_count(60)


def test_the_result_gives_the_figures_without_hiding_or_moving_the_board(midgame):
    player, game = midgame("9x9/10")
    camera = player.camera
    # The right button, on a number, is not a flag.
    player.flag(40)
    player.click(*safe_moves(game))
    result = player.state["result"]
    assert player.text("figures").startswith(f"3BV {bbbv(game.layout)} · ")
    rate = float(player.text("figures").split(" · ")[1].removesuffix(" 3BV/s"))
    assert rate == pytest.approx(1000 * bbbv(game.layout) / result["ms"], abs=0.006)
    assert player.text("remark") == "Unranked: known board · No flags"
    player.settle()
    assert player.camera == camera
    assert player.page.locator("#result").bounding_box()["y"] > camera["top"] + camera["height"]

    player.press("F3")
    player.flag(0, 0)
    player.click(*safe_moves(demine.Game.from_layout(game.layout)))
    assert player.state["status"] == "won"
    assert player.text("remark") == "Unranked: known board"


def bbbv(layout):
    """The fewest clicks that win: the zeros first."""
    game = demine.Game.from_layout(layout)
    safe = [cell for cell in range(len(layout.grid)) if cell not in layout.mines]
    safe.sort(key=lambda cell: bool(layout.mines.intersection(layout.grid.neighbors[cell])))
    return sum(bool(game.open(cell)) for cell in safe)


def test_a_name_stays_text(play):
    name = "<img src=x onerror=alert(1)>&amp;"
    player, _ = play("2x2/0", seed=None)
    player.press("o")
    field = player.page.get_by_label("Your name")
    field.fill(" ")
    player.press("Enter")
    expect(player.page.locator("#player-error")).to_contain_text("name")
    field.fill(name)
    player.press("Escape")
    player.wait_for("session.state.player !== 'Player'")
    player.click(0)
    player.settle()
    player.press("t")
    expect(player.page.locator("#scores-dialog bdi")).to_have_text([name, name])
    expect(player.page.locator("#scores-dialog img")).to_have_count(0)


def test_a_game_is_deleted_only_after_a_yes(play):
    player, _ = play("2x2/0", seed=None)
    player.press("Space", "F2", "Space")
    newest = player.state["result"]["id"]
    player.press("t")
    expect(rows(player, "best")).to_have_count(2)
    for answer, left in ("Keep it", 2), ("Delete", 1):
        player.button("Delete this game").first.click()
        expect(player.page.locator("#confirm-dialog")).to_contain_text("cannot be undone")
        expect(player.button("Keep it")).to_be_focused()
        player.button(answer).click()
        expect(rows(player, "history")).to_have_count(left)
    expect(rows(player, "best")).to_have_count(1)
    assert player.page.locator(f"#scores-dialog [href$='game={newest}']").count() == 0
    player.page.goto(player.site.link(f"review#game={newest}"))
    expect(player.page.locator("#refusal")).to_contain_text(f"Cannot open game {newest}")
