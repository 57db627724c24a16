"""Watch the computer play."""

from playwright.sync_api import expect

from browser.driver import COVERED, FLAG, Site, hue, with_a_clock


def button(player, name):
    return player.page.get_by_role("button", name=name)


def test_each_step_is_one_sound_move_from_the_players_position(midgame):
    player, game = midgame()
    player.count_moves()
    before = player.cells
    player.press("s")
    player.wait_for("moves === 1")
    (cell,) = player.read("view.highlights.computer")
    assert before[cell] == COVERED
    flagged = player.cells[cell] == FLAG
    assert flagged == (cell in game.layout.mines)
    assert player.text("watch-move") == ("Flagged a certain mine" if flagged else "Opened a safe cell")
    assert "computer" in player.state["unranked"]

    button(player, "Step").click(click_count=3)
    player.wait_for("moves === 4 && session.idle")
    button(player, "Take over").click()
    expect(button(player, "Undo")).to_be_visible()


def test_the_speed_sets_the_pace_and_the_computer_can_be_stopped(midgame):
    player, _ = midgame("expert", settings={"watchSpeed": 1}, prepare=with_a_clock)
    player.count_moves()
    player.stop_time()

    def moves_after(ms):
        player.page.clock.run_for(ms)
        player.wait_until(lambda: player.read("session.idle"))
        return player.read("moves")

    player.press("w")
    assert [moves_after(ms) for ms in (1, 900, 101)] == [1, 1, 2]
    player.page.get_by_label("Speed").fill("5")
    assert player.text("watch-rate") == "10 a second"
    assert [moves_after(ms) for ms in (90, 11)] == [2, 3]
    player.press("w")
    assert moves_after(5000) == 3


def test_it_plays_a_whole_game_which_is_unranked(play):
    player, _ = play("hex:beginner", seed=None, settings={"watchSpeed": 8})
    button(player, "Watch the computer play").click()
    expect(player.page.locator("#remark")).to_contain_text("Unranked: computer's help")
    first = player.state["game"]
    player.press("w")
    player.wait_for(f"session.state.game !== '{first}' && session.state.result")


def test_it_says_when_it_guesses(play):
    player, _ = play("9x9/10", first_click="any", seed=1)
    player.press("s")
    expect(player.page.locator("#watch-move")).to_have_text(f"Guessed, at {100 * 10 / 81:.1f}% risk")


def test_the_view_follows_it_over_a_large_board(play):
    player, _ = play("200x200/6000")
    player.press("s")
    player.wait_for("view.highlights.computer.length")
    (cell,) = player.read("view.highlights.computer")
    assert hue(player.ground(cell)) == "grey"
    x, y = player.spot(cell)
    assert 0 < x < 1280
    assert 68 < y < 712


def test_a_named_bot_plays_and_its_words_stay_text(open_page, tmp_path, start_server):
    bot = "def choose(position):\n    assert position.numbers[0] is None, '<b>stuck</b>'\n    return 0\n"
    (tmp_path / "&lt;bot.py").write_text(bot)
    server = start_server("serve", "--port", 0, "--player", "&lt;bot.py:choose", cwd=tmp_path)
    Site(server.url).deal("9x9/30", seed=1)
    player = open_page(on=server)
    expect(player.page.locator("#watch-bot")).to_have_text("&lt;bot.py:choose")
    button(player, "Let the computer play").click()
    expect(player.page.locator("#toast")).to_contain_text("raised AssertionError: <b>stuck</b>")
    expect(button(player, "Let the computer play")).to_be_visible()
    assert player.numbers[0] is not None
