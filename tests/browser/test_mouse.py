import pytest
from playwright.sync_api import expect

import demine
from browser.driver import COVERED, FATAL_MINE, FLAG, QUESTION, chordable, covered_safe, safe_moves


def test_a_press_only_depresses_and_the_release_opens_the_cell_then_under_the_pointer(play):
    player, game = play()
    raised = player.ground(17)
    player.point(17)
    player.mouse.down()
    assert player.depressed == {17}
    assert sum(player.ground(17)) > sum(raised) + 100
    expect(player.page.locator("#face")).to_have_attribute("data-look", "wary")

    player.point(40)
    assert player.depressed == {40}
    assert player.ground(17) == raised
    assert set(player.cells) == {COVERED}

    player.mouse.up()
    game.open(40)
    assert player.numbers == list(game.position.numbers)
    assert not player.depressed


def test_a_release_off_the_board_cancels(play):
    player, _ = play()
    for elsewhere in (30, 400), (640, 30):
        player.point(17)
        player.mouse.down()
        player.mouse.move(*elsewhere)
        assert not player.depressed
        player.mouse.up()
    assert set(player.cells) == {COVERED}


def test_a_right_press_flags_at_once_and_there_are_no_question_marks(play):
    player, _ = play()
    player.point(3)
    player.mouse.down(button="right")
    assert player.cells[3] == FLAG
    assert player.text("mines-left") == "39"
    player.mouse.up(button="right")
    player.click(3)
    assert player.cells[3] == FLAG
    player.flag(3)
    assert player.cells[3] == COVERED


def test_question_marks_are_an_option(play):
    player, _ = play(settings={"questionMarks": True})
    for code in FLAG, QUESTION, COVERED:
        player.flag(3)
        assert player.cells[3] == code


@pytest.mark.parametrize("held", [["left", "right"], ["right", "left"], ["middle"], ["Shift", "left"]])
def test_holding_a_chord_previews_it_and_the_first_release_fires_it(midgame, held):
    player, game = midgame(settings={"clickChords": False})
    clue, mine, safe = chordable(game)
    player.flag(mine)
    game.flag(mine)
    player.click(clue)
    assert player.numbers == list(game.position.numbers)

    for button in held:
        player.page.keyboard.down(button) if button == "Shift" else player.mouse.down(button=button)
    assert player.depressed == set(safe)
    player.mouse.up(button=held[-1])
    player.page.keyboard.up("Shift")
    assert game.chord(clue)
    assert player.numbers == list(game.position.numbers)

    if held[0] in ("left", "right"):
        player.point(covered_safe(game)[0])
        assert not player.depressed
        player.mouse.up(button=held[0])
        assert player.numbers == list(game.position.numbers)
        assert player.state["flags"] == 1


def test_left_on_a_number_chords_by_default(midgame):
    player, game = midgame()
    clue, mine, safe = chordable(game)
    player.flag(mine)
    player.settle()
    player.point(clue)
    player.mouse.down()
    assert player.depressed == set(safe)
    player.mouse.up()
    assert all(player.numbers[cell] is not None for cell in safe)


def test_one_and_a_half_click(midgame):
    player, game = midgame(settings={"clickChords": False})
    clue, mine, _ = chordable(game)
    player.point(mine)
    player.mouse.down(button="right")
    game.flag(mine)
    clues = [cell for cell in game.board.grid.neighbors[mine] if cell != clue]
    opened = []
    for cell in clue, *clues:
        player.click(cell)
        opened.append(game.chord(cell))
    player.mouse.up(button="right")
    assert sum(map(bool, opened)) > 1
    assert player.numbers == list(game.position.numbers)
    assert player.state["flags"] == 1


def test_a_chord_with_too_few_or_too_many_flags_opens_nothing_but_counts(midgame):
    player, game = midgame()
    clue, mine, safe = chordable(game)
    player.click(clue, button="middle")
    player.flag(mine, safe[0])
    player.click(clue, button="middle")
    assert player.numbers == list(game.position.numbers)
    player.click(max(game.layout.mines - {mine}))
    assert player.state["result"]["clicks"] == 6


def test_a_chord_on_a_wrong_flag_loses(midgame):
    player, game = midgame()
    clue, mine, safe = chordable(game)
    player.flag(safe[0])
    player.click(clue)
    assert player.state["status"] == "lost"
    assert player.cells[mine] == FATAL_MINE


def test_a_flood_leaves_a_flag(play):
    player, _ = play("9x9/0")
    player.flag(0)
    player.click(80)
    assert player.cells == [FLAG] + [0] * 80


def test_no_click_is_dropped_or_reordered_when_the_replies_lag(play, intercept):
    late = []

    def delay_replies(route):
        def relay(reply):
            route.send(reply) if '"update"' not in reply else late.append((route, reply))

        route.connect_to_server().on_message(relay)

    player, game = play("expert", prepare=intercept(delay_replies))
    game.open(200)
    moves = [200, *safe_moves(game)][:20]
    player.click(moves[0])
    # Or the offer to cancel a slow deal would come up over the cells.
    player.wait_until(lambda: late)
    route, reply = late.pop()
    route.send(reply)
    player.settle()
    # Out of order, the flags would stop the opening, or stay behind.
    for cell in moves[1:11]:
        player.flag(cell, cell)
        player.click(cell)
    player.click(*moves[11:])
    player.wait_until(lambda: len(late) == 39)
    for route, reply in late:
        route.send(reply)

    copy = demine.Game.from_layout(game.layout)
    for cell in moves:
        copy.open(cell)
    assert player.numbers == list(copy.position.numbers)
    assert FLAG not in player.cells
    assert not player.depressed


def test_a_click_made_before_the_new_game_arrives_is_played_in_it(play, intercept):
    held = []

    def hold_new_game(route):
        server = route.connect_to_server()
        route.on_message(lambda text: held.append((server, text)) if '"new"' in text else server.send(text))

    player, _ = play(prepare=intercept(hold_new_game))
    first = player.state["game"]
    player.press("F2")
    player.flag(7)
    player.wait_until(lambda: held)
    held[0][0].send(held[0][1])
    assert player.state["game"] != first
    assert player.cells[7] == FLAG


@pytest.mark.parametrize("held", [["left"], ["left", "right"]])
def test_f2_restarts_with_buttons_held(midgame, held):
    player, game = midgame()
    player.point(covered_safe(game)[0])
    for button in held:
        player.mouse.down(button=button)
    player.press("F2")
    assert not player.depressed
    for button in held:
        player.mouse.up(button=button)
    assert set(player.cells) == {COVERED}


def test_the_face_restarts_with_a_button_held(midgame):
    player, game = midgame()
    player.point(covered_safe(game)[0])
    player.mouse.down(button="right")
    player.page.locator("#face").click()
    player.mouse.up(button="right")
    assert set(player.cells) == {COVERED}


def test_f3_replays_the_same_board_unranked(play):
    player, _ = play(seed=None, first_click="opening")
    player.click(100)
    first = player.numbers
    assert player.state["unranked"] == []
    player.press("F3")
    assert set(player.cells) == {COVERED}
    player.click(100)
    assert player.numbers == first
    assert player.state["unranked"] == ["known_board"]
    expect(player.page.locator("#unranked")).to_be_visible()


def test_a_whole_game_with_clicks_near_the_corners_of_cells(midgame):
    player, game = midgame("hex:10x8/12")
    for turn, cell in enumerate(safe_moves(game)):
        player.mouse.click(*player.spot(cell, towards_corner=0.9, corner=turn % 3))
    assert player.numbers == list(game.position.numbers)
    assert player.state["status"] == "won"
    assert player.text("mines-left") == "0"
    assert player.text("verdict").startswith("Cleared in")


def test_a_torus_repeats_its_far_edges_and_they_can_be_played(play):
    player, _ = play("torus:9x9/10")
    x, y = player.spot(0)
    beyond = x - player.camera["scale"], y - player.camera["scale"]
    before = player.picture().getpixel((int(beyond[0]), int(beyond[1]) - 10))
    player.mouse.click(*beyond, button="right")
    assert player.cells[80] == FLAG
    red, green, _ = player.picture().getpixel((int(beyond[0]), int(beyond[1]) - 10))
    assert before[1] > before[0]
    assert red > green
