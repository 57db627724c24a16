"""The clock, pausing, and coming back to a game."""

import json

from playwright.sync_api import expect

from browser.driver import COVERED, FLAG, Site, chordable, covered_safe, hue, safe_moves, with_a_clock


def set_hidden(player, hidden):
    # A headless browser has no way to put a tab behind another.
    player.page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_the_clock_starts_at_the_first_opening_release_and_keeps_milliseconds(play):
    player, game = play()
    player.flag(0)
    player.point(136)
    player.mouse.down()
    assert (player.state["running"], player.state["clock_ms"]) == (False, 0)
    player.mouse.up()
    assert player.state["running"]
    expect(player.page.locator("#clock")).not_to_have_text("0")

    game.open(136)
    player.click(max(game.layout.mines))
    ms = player.state["result"]["ms"]
    assert ms >= 990
    assert player.text("verdict") == f"Lost after {ms // 1000}.{ms % 1000:03} s"
    assert player.text("clock") == str(ms // 1000)


def test_pausing_stops_the_clock_and_hides_the_board(midgame):
    player, game = midgame()
    clue, _, _ = chordable(game)
    player.mouse.move(0, 0)
    before = player.look(clue)
    player.page.get_by_role("button", name="Pause").click()
    stopped_at = player.state["clock_ms"]
    player.settle()
    colours = player.read(
        """argument.map((cell) => {
            const {x, y} = view.camera.geometry;
            const spot = view.camera.toCanvas([x[cell], y[cell]]);
            return [...view.canvas.getContext("2d").getImageData(...spot, 1, 1).data].slice(0, 3);
        })""",
        [clue, 136],
    )
    assert [hue(colour) for colour in colours] == ["green", "green"]

    player.click(covered_safe(game)[0])
    player.press("f")
    assert player.numbers == list(game.position.numbers)
    assert player.state["clock_ms"] == stopped_at
    player.page.get_by_role("button", name="Resume").click()
    assert player.state["running"]
    assert player.look(clue) == before


def test_hiding_the_tab_pauses_until_it_is_back(midgame):
    player, _ = midgame()
    set_hidden(player, True)
    assert (player.state["paused"], player.state["running"]) == (True, False)
    expect(player.page.locator("#paused")).to_be_visible()
    set_hidden(player, False)
    assert player.state["running"]

    player.press("p")
    player.settle()
    set_hidden(player, True)
    set_hidden(player, False)
    assert player.state["paused"]


def test_a_reload_returns_to_the_same_game(midgame):
    player, game = midgame()
    player.flag(min(game.layout.mines))
    cells = player.cells
    player.reload()
    assert player.cells == cells
    player.wait_for("session.state.running")


def test_a_second_tab_follows_the_same_game(midgame, open_page):
    player, game = midgame("6x6/5")
    other = open_page()
    other.click(*safe_moves(game))
    expect(player.page.locator("#verdict")).to_contain_text("Cleared")
    assert player.cells == other.cells


def test_a_move_whose_reply_was_lost_with_the_connection_is_made_once(play, intercept):
    routes = []

    def lose_replies_on_the_first_connection(route):
        server = route.connect_to_server()
        if not routes:
            server.on_message(lambda reply: route.send(reply) if '"view"' in reply else route.close())
        routes.append(route)

    player, _ = play(prepare=intercept(lose_replies_on_the_first_connection))
    player.flag(3, 4)
    assert player.cells[2:6] == [COVERED, FLAG, FLAG, COVERED]
    # The server would hang up on this, every time that it was sent.
    assert "too long" in player.read("session.start({type: 'new', code: 'é'.repeat(140_000)})")
    assert len(routes) == 2
    expect(player.page.locator("#offline")).to_be_hidden()


def test_the_clock_runs_while_any_window_shows_the_board(midgame, open_page, intercept):
    first, _ = midgame()
    first.read("void session.changed.listen(({state}) => { window.wasPaused ||= state.paused; })")
    first.read("window.wasPaused = false")
    lines = []
    second = open_page(prepare=intercept(lambda line: lines.append(line) or line.connect_to_server()))
    set_hidden(second, True)
    second.settle()
    lines[0].close()
    second.wait_until(lambda: len(lines) == 2)
    expect(second.page.locator("#offline")).to_be_hidden()
    set_hidden(second, False)
    second.settle()
    second.page.close()
    first.flag(0)
    assert first.state["running"]
    assert not first.read("wasPaused")
    # Only the last to look away stops it.
    set_hidden(first, True)
    first.wait_for("session.state.paused")
    set_hidden(first, False)


def test_a_network_that_drops_silently_is_told_of_within_5_seconds(midgame, intercept):
    is_up, pongs = True, []

    def relay(line):
        server = line.connect_to_server()
        line.on_message(lambda text: is_up and server.send(text))
        server.on_message(lambda text: is_up and (line.send(text) or ("pong" in text and pongs.append(text))))

    player, game = midgame(prepare=lambda page: (with_a_clock(page), intercept(relay)(page)))
    clock, offline = player.page.clock, player.page.locator("#offline")
    player.stop_time()
    for _ in range(6):
        pongs.clear()
        clock.run_for(1000)
        player.wait_until(lambda: pongs)
        assert offline.is_hidden()

    is_up = False
    player.flag(mine := min(game.layout.mines))
    clock.run_for(4999)
    assert offline.is_visible()
    assert offline.inner_text() == "No connection. Trying again. 1 move waiting."
    stopped_at = player.read("session.clockMs")
    clock.run_for(2000)
    assert player.read("session.clockMs") == stopped_at

    is_up = True
    clock.resume()
    expect(offline).to_be_hidden()
    assert player.cells[mine] == FLAG


def test_a_failure_to_save_stays_in_sight_without_covering_or_moving_the_board(play, intercept):
    trouble = []

    def report_trouble(route):
        def relay(reply):
            route.send(json.dumps(json.loads(reply) | {"trouble": trouble[0] if trouble else None}))

        route.connect_to_server().on_message(relay)

    player, _ = play(prepare=intercept(report_trouble))
    camera = player.camera
    notice = player.page.locator("#trouble")
    trouble.append("not saved: the disk is <full>")
    player.flag(0)
    expect(notice).to_have_text("Not saved: the disk is <full>")
    player.settle()
    assert player.camera == camera
    assert notice.bounding_box()["y"] + notice.bounding_box()["height"] < camera["top"]
    trouble.clear()
    player.flag(0)
    expect(notice).to_be_hidden()


def test_clicks_made_while_the_server_is_down_are_played_when_it_is_back(open_page, start_server):
    server = start_server()
    game = Site(server.url).deal("16x16/40", seed=5)
    player = open_page(on=server)
    player.click(136)
    game.open(136)
    player.settle()
    server.kill()
    offline = player.page.locator("#offline")
    expect(offline).to_contain_text("No connection")
    assert offline.bounding_box()["y"] + offline.bounding_box()["height"] < player.camera["top"]
    safe, mine = covered_safe(game)[-1], max(game.layout.mines)
    player.click(safe)
    player.flag(mine)
    expect(offline).to_contain_text("2 moves waiting")

    start_server("serve", "--port", server.port)
    expect(offline).to_be_hidden()
    game.open(safe)
    assert player.numbers == list(game.position.numbers)
    assert player.cells[mine] == FLAG
    assert not player.depressed


def test_the_clock_stops_behind_every_dialog(midgame):
    player, _ = midgame()
    for key in "b", "t", "o", "l", "?":
        player.press(key)
        assert (player.state["paused"], player.state["running"]) == (True, False)
        player.press("Escape")
        assert player.state["running"]
    player.menu("Options")
    set_hidden(player, True)
    set_hidden(player, False)
    assert player.state["paused"]
    player.press("Escape")
    assert player.state["running"]

    player.press("p")
    player.settle()
    player.press("t", "Escape")
    assert player.state["paused"]

    # The first click is answered only once the dialog is open.
    player.deal("9x9/10", seed=5, first_click="opening")
    player.read(
        "[session.act({type: 'open', cell: 40}), document.querySelector('[data-command=scores]').click()]"
    )
    player.wait_for("session.state.paused")
    player.press("Escape")
    assert player.state["running"]
