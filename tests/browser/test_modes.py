"""Modes, the daily board and shared boards."""

import pytest
from playwright.sync_api import expect

import demine
from browser.driver import COVERED, MINE, PHONE, middle, safe_moves


def choose(player, *cards):
    player.press("b")
    for card in cards:
        player.page.get_by_role("radio", name=card).first.check()
    player.button("Play").click()
    player.settle()


def clear_by_logic(player):
    while player.state["status"] == "playing":
        safe = demine.analyze(player.position).safe
        assert safe
        player.click(*safe)
    assert player.state["status"] == "won"


def test_a_no_guess_game_has_its_own_best_times(play):
    player, _ = play("9x9/10", seed=None)
    choose(player, "No guess", "Medium")
    assert player.text("mode-name") == "No guess, medium"
    player.click(40)
    clear_by_logic(player)
    player.press("t")
    expect(player.page.locator("#category option:checked")).to_have_text("Beginner · No guess, medium")
    expect(player.page.locator("#best-rows tr")).to_have_count(1)
    player.press("Escape")
    choose(player, "Plain")
    assert (player.state["mode"], player.state["first_click"]) == ("plain", "safe")
    player.press("t")
    expect(player.page.locator("#no-best")).to_be_visible()


def test_a_board_that_cannot_be_dealt_is_refused(play):
    player, _ = play("3x2/1", seed=None)
    choose(player, "No guess")
    player.click(0)
    expect(player.page.locator("#toast")).to_contain_text("guess")
    assert player.state["status"] == "ready"


def test_a_slow_deal_shows_a_sign(play, intercept):
    held = []

    def hold_clicks(route):
        server = route.connect_to_server()
        route.on_message(lambda text: server.send(text) if text == "ping" else held.append((server, text)))

    player, _ = play(prepare=intercept(hold_clicks))
    player.click(0)
    expect(player.page.locator(".waiting")).to_be_visible()
    server, click = held.pop()
    server.send(click)
    expect(player.page.locator(".waiting")).to_be_hidden()


def test_a_strict_loss_is_explained(play):
    player, game = play(device=PHONE)
    player.site.send({"type": "new", "mode": "strict", "first_click": "opening", "seed": "5"})
    expect(player.page.locator("#mode-caption")).to_have_text("Strict")
    player.tap(middle(game))
    analysis = demine.analyze(player.position)
    covered = {cell for cell, number in enumerate(player.numbers) if number is None}
    player.tap(min(covered - set(analysis.safe) - set(analysis.mines)))
    expect(player.page.locator("#cause")).to_contain_text("A mistake. That was a guess")
    assert set(player.annotations["safe"]) <= set(analysis.safe)
    expect(player.page.locator("#spoken")).to_contain_text("You hit a mine")
    expect(player.page.locator("#spoken")).to_contain_text("A mistake. That was a guess")
    lost = player.cells
    player.button("Why?").press("Enter")
    expect(player.page.locator("#hint-text")).to_be_visible()
    assert player.annotations["clues"]
    assert set(player.cells) <= {*range(9), COVERED}
    player.press("Escape")
    expect(player.button("Why?")).to_be_focused()
    assert player.cells == lost


def test_the_daily_board_begins_at_its_mark(play):
    player, _ = play("9x9/10")
    player.menu("Daily board")
    (start,) = player.annotations["start"]
    assert player.text("mode-name").startswith("Daily")
    player.click((start + 1) % 81)
    expect(player.page.locator("#toast")).to_contain_text("marked")
    player.click(start)
    assert player.annotations == {}
    clear_by_logic(player)
    assert player.state["result"]["is_best"]


def test_a_link_gives_a_friend_the_same_board(midgame, open_page, start_server):
    player, game = midgame("hex:9x9/10")
    first_view = player.numbers
    player.click(*safe_moves(game))
    player.button("Share this board").click()
    player.page.locator("#copy-link").click()
    expect(player.page.locator("#copy-link")).to_have_text("Copied")
    link = player.page.evaluate("navigator.clipboard.readText()")
    elsewhere = start_server()
    friend = open_page(on=elsewhere)
    friend.page.goto(link.replace(player.site.url, elsewhere.url))
    friend.wait_for("session.state.shared")
    assert friend.page.url == elsewhere.url
    friend.settle()
    friend.press("Space")
    assert friend.numbers == first_view
    fatal, *others = sorted(game.layout.mines)
    friend.click(fatal)
    assert [cell for cell, code in enumerate(friend.cells) if code == MINE] == others


def test_the_dialog_plays_a_layout_in_any_format(play):
    player, _ = play()
    player.press("l")
    player.page.get_by_label("Play a friend's board").fill("*....\n.....\n...*.\n.....")
    player.press("Enter")
    expect(player.page.locator("#share-dialog")).to_be_hidden()
    player.settle()
    assert (player.state["board"], player.state["start"]) == ("5x4/2", 2)

    player.press("l")
    mbf = {"name": "a.mbf", "mimeType": "application/octet-stream", "buffer": bytes([3, 2, 0, 1, 2, 1])}
    player.page.locator("#board-file").set_input_files(mbf)
    expect(player.page.locator("#share-dialog")).to_be_hidden()
    player.settle()
    assert (player.state["board"], player.state["shared"]) == ("3x2/1", True)


def test_sharing_early_is_asked_about_and_needs_no_clipboard(play):
    def without_a_clipboard(page):
        page.add_init_script("delete Navigator.prototype.clipboard; document.execCommand = () => false")

    player, game = play(seed=None, first_click="opening", prepare=without_a_clipboard)
    player.click(middle(game))
    first_view = player.numbers
    player.press("l")
    assert player.state["unranked"] == []
    player.button("Get the code now").click()
    player.page.locator("#copy-code").click()
    expect(player.page.locator("#share-note")).to_contain_text("copy it yourself")
    assert player.state["unranked"] == ["code"]
    code = player.page.evaluate("getSelection().toString()")

    for bad, cause in ("<b>nonsense</b>", "<b>"), (code[:-2], "code"), ("dm" * 150_000, "too long"):
        player.page.get_by_label("Play a friend's board").fill(bad)
        player.press("Enter")
        expect(player.page.locator("#pasted-error")).to_contain_text(cause)
    assert player.numbers == first_view

    player.site.deal("9x9/10")
    player.page.get_by_label("Play a friend's board").fill(f" {code} ")
    player.press("Enter")
    player.click(*player.annotations["start"])
    assert player.numbers == first_view


@pytest.mark.parametrize(("address", "dialog"), [("#code=abc", "share"), ("?mode=no-guess", "board")])
def test_a_link_never_ends_a_game_unasked(midgame, address, dialog):
    player, game = midgame()
    player.page.goto(player.site.link(address))
    player.attach()
    expect(player.page.locator(f"#{dialog}-dialog")).to_be_visible()
    assert player.numbers == list(game.position.numbers)
