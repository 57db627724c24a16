"""Hints and the odds. What they claim is checked against the hidden mines."""

import pytest
from PIL import ImageChops
from playwright.sync_api import expect

import demine
from browser.driver import PHONE, chordable, covered_safe, middle


def ask(player, stage):
    """Press H until a stage shows, and give what is then drawn."""
    while (player.state["hint"] or {"stage": 0})["stage"] < stage:
        player.press("h")
        player.wait_for("session.idle && !session.state.thinking")
    return player.annotations


def test_a_hint_comes_in_stages_and_goes_with_the_move(midgame):
    player, game = midgame()
    player.button("Hint").click()
    expect(player.page.locator("#hint-text")).to_contain_text("safe")
    assert player.annotations == {}
    assert player.text("spoken") == player.text("hint-text")

    before = player.picture()
    player.button("Where?").click()
    where = player.annotations
    assert where.keys() == {"region", "names", "spotlight"}
    assert ImageChops.difference(before, player.picture()).crop((0, 68, 1280, 700)).getbbox()

    player.button("Why?").click()
    why = player.annotations
    assert all(game.position.numbers[clue] is not None for clue in why["clues"])
    chip = player.page.locator("#hint-text .cell-name").first
    cell = next(cell for cell, name in why["names"] if name == chip.inner_text())
    assert "column {}, row {}".format(*game.board.grid.coordinates(cell)) in player.text("spoken")
    chip.hover()
    assert player.annotations["pointed"] == [cell]

    shown = ask(player, 4)
    (move,) = shown["best"]
    assert move in covered_safe(game)
    assert move in where["region"]
    assert set(shown.get("mines", [])) <= game.layout.mines
    player.press("Space")
    assert player.numbers[move] is not None
    assert player.annotations == {}
    expect(player.page.locator("#hint")).to_be_hidden()


def test_a_long_reason_is_stepped_through(midgame):
    player, _ = midgame()
    player.button("Hint").focus()
    for stage in 1, 2, 3:
        player.press("Enter")
        player.wait_for(f"session.state.hint?.stage === {stage}")
    first = player.annotations
    count = len(player.state["hint"]["steps"])
    text = player.text("hint-text")
    player.button("Next step").click()
    assert player.text("hint-progress") == f"Step 2 of {count}"
    assert player.text("hint-text") != text
    assert player.annotations["clues"] != first["clues"]
    player.press("Backspace")
    assert (player.text("hint-text"), player.annotations) == (text, first)
    player.press("Escape")
    assert player.annotations == {}


def test_a_wrong_flag_is_pointed_out(midgame):
    player, game = midgame()
    wrong = min(demine.analyze(game.position).safe)
    assert wrong in covered_safe(game)
    player.flag(wrong)
    assert ask(player, 4)["wrongFlags"] == [wrong]
    assert "flag" in player.text("hint-text")


def test_with_no_safe_move_it_gives_the_best_guess(play):
    player, _ = play("3x2/1", first_click="opening")
    player.click(0)
    assert ask(player, 4)["best"][0] in (2, 5)
    assert "50%" in player.text("hint-text")


@pytest.mark.parametrize("board", ["expert", "hex:100x100/1900"])
def test_the_cells_of_a_hint_are_in_sight_on_a_phone(midgame, board):
    player, _ = midgame(board, device=PHONE)
    player.mouse.wheel(900, 900)
    shown = ask(player, 3)
    cells = shown["clues"] + [cell for cell, _ in shown["names"]]
    seen = "argument.map(([clientX, clientY]) => view.cellAt({clientX, clientY}))"
    player.wait_until(lambda: player.read(seen, [list(spot) for spot in player.spots(cells)]) == cells)
    player.wait_for("board.getBoundingClientRect().bottom <= hint.getBoundingClientRect().top + 1")
    assert player.camera["scale"] >= 26
    player.button("Close the hint").tap()
    player.wait_for("!session.state.hint && view.camera.zoomedIn === view.camera.large")


def test_the_first_help_in_a_ranked_game_is_asked_about(play):
    # Someone who comes from 1.0.0 has agreed only to an unranked game, and not to one that is not won.
    player, game = play(seed=None, first_click="opening", settings={"knowsHelpUnranks": True})
    player.click(middle(game))
    for key in "hra":
        player.press(key)
        expect(player.page.locator("#consent")).to_contain_text("count as not won")
        player.press("Escape")
        assert player.state["unranked"] == []
    player.press("h")
    player.button("Show the hint").click()
    player.wait_for("session.state.hint")
    assert player.state["unranked"] == ["hint"]

    player.press("F2")
    player.click(middle(game))
    player.press("r")
    player.wait_for("view.odds")
    assert player.state["unranked"] == ["overlay"]


def test_analysing_takes_the_position_along_and_unranks_the_game(play):
    player, game = play(seed=None, first_click="opening", settings={"knowsHelpForfeits": True})
    player.click(middle(game))
    player.settle()
    player.menu("Analysis")
    player.page.wait_for_url(player.site.link("analysis#board=16x16/40&cells=*"))
    player.page.goto(player.site.url)
    player.attach()
    assert player.state["unranked"] == ["analysis"]


@pytest.mark.parametrize("shape", ["square", "herringbone"])
def test_the_odds_label_the_frontier_and_cover_no_clue(midgame, shape):
    player, game = midgame(f"{shape}:12x12/22")
    player.mouse.move(0, 0)
    plain = player.picture()
    player.button("Odds").click()
    player.wait_for("view.odds")
    risks = dict(player.read("[...view.odds.risks]"))
    numbers, around = game.position.numbers, game.board.grid.neighbors
    opened = {cell for cell, number in enumerate(numbers) if number is not None}
    assert risks.keys() >= {cell for clue in opened for cell in around[clue]} - opened
    assert all((cell in game.layout.mines) == risk for cell, risk in risks.items() if risk in (0, 1))
    for clue in opened:
        assert sum(risks.get(cell, 0) for cell in around[clue]) == pytest.approx(numbers[clue], abs=0.02)
    change = ImageChops.difference(plain, player.picture())
    spots = enumerate(player.spots(range(len(numbers))))
    assert {cell for cell, spot in spots if any(change.getpixel(spot))} == risks.keys()
    assert "elsewhere" in player.text("odds-caption")


def test_the_odds_follow_the_game_and_switch_off(midgame):
    player, game = midgame()
    player.press("r")
    player.wait_for("view.odds")
    *_, (safe, *_) = chordable(game)
    player.click(safe)
    player.wait_for(f"view.odds && !view.odds.risks.has({safe})")
    player.press("u")
    player.wait_for(f"view.odds?.risks.has({safe})")
    player.flag(safe)
    player.press("u")
    player.settle()
    assert player.read("view.odds !== null")
    player.press("ArrowUp")
    assert "% risk" in player.text("spoken")
    player.press("r")
    player.wait_for("!view.odds")
    expect(player.button("Odds")).to_have_attribute("aria-pressed", "false")


@pytest.mark.server_only
def test_rounding_makes_no_certainty_and_estimates_are_marked(play):
    player, _ = play()
    cases = [[0, True], [0.001, True], [0.5, True], [0.996, True], [1, True], [0.001, False], [1, False]]
    written = player.read(
        "load('board/annotations').then(({percent}) => argument.map((each) => percent(...each)))", cases
    )
    assert written == ["0%", "<1%", "50%", ">99%", "100%", "~1%", "100%"]
