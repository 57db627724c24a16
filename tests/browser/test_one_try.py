"""Nothing spends the one ranked try at the daily board without asking."""

from playwright.sync_api import expect

from browser.driver import COVERED, FLAG


def test_help_and_other_games_ask_first(play):
    player, _ = play("9x9/10", settings={"knowsHelpUnranks": True, "knowsHelpForfeits": True})
    page, question = player.page, player.page.locator("#consent")
    player.menu("Daily board")
    (start,) = player.annotations["start"]
    game = player.state["game"]

    def declines(words):
        expect(question).to_contain_text(words)
        expect(question).to_be_visible()
        player.press("Escape")
        assert (player.state["game"], player.state["unranked"]) == (game, [])

    for key in "w", "s":
        player.press(key)
        declines("unranked")
    player.click(start)
    player.flag(cell := player.cells.index(COVERED))
    player.settle()
    for key in "w", "s", "u", "Control+z", "h", "r", "a":
        player.press(key)
        declines("unranked")
    for key in "F2", "F3":
        player.press(key)
        declines("end this game")
    player.menu("NetLogo model")
    player.settle()
    declines("end this game")
    page.locator("#face").dblclick()
    declines("end this game")
    for _ in range(3):
        page.keyboard.down("u")
    page.keyboard.up("u")
    declines("unranked")
    player.press("b")
    expect(page.locator("#ends-try")).to_be_visible()
    player.press("Escape")
    player.settle()
    player.menu("Daily board")
    assert (player.state["game"], player.cells[cell]) == (game, FLAG)

    player.press("u", "u")
    assert (player.state["unranked"], player.cells[cell]) == (["undo"], COVERED)
    player.press("s")
    player.wait_for("session.state.unranked.includes('computer')")


def test_help_that_was_meant_for_the_game_before_is_not_given(play):
    player, _ = play("10x9/10")
    player.read("""Promise.all([
        session.start({type: "new", daily: true}),
        session.act({type: "step"}),
        session.act({type: "overlay", on: true}),
        session.share(),
    ])""")
    state = player.state
    assert state["daily"]
    assert (state["status"], state["unranked"], state["overlay"]) == ("ready", [], False)
