import pytest
from app_support import add_games, plant, query, settings
from terminal_support import COLOR, MIDDLE, PLAIN, RIGHT, TODAY, FakeTime, on_a_loop, playing
from textual import events

from demine import Board, Grid, Layout
from demine.game.sharing import SharedBoard

# 1 * 1 .
# 1 1 2 1
# . . 1 *
SMALL = {"size": "4x3", "mines": (1, 11)}


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "torus", "heart", "block"])
@on_a_loop
async def test_a_whole_game_by_mouse_in_ascii(shape):
    async with playing(settings(f"{shape}:beginner", seed=3), abilities=PLAIN) as player:
        await player.click(0)
        layout, grid = player.layout, player.session.board.grid
        safe = [cell for cell in range(len(grid)) if cell not in layout.mines]
        await player.click(*(cell for cell in safe if player.session.codes()[cell] > 99))
        assert "Cleared in" in player.text
        assert player.text.isascii()
        numbers = [len(layout.mines.intersection(grid.neighbors[cell])) for cell in safe]
        assert [player.shown(cell) for cell in safe] == [str(number or ".")[-1] for number in numbers]
        assert {player.shown(mine) for mine in layout.mines} == {"F"}


@on_a_loop
async def test_a_whole_game_by_keys_is_ranked_in_the_shared_history():
    plant(**SMALL)
    async with playing(now_ns=(now := FakeTime())) as player:
        await player.press(*"0j", "space")
        now.ms += 61_250
        await player.press("up", *"k", "enter", "right", "f", "j", "space")
        assert player.cursor == (1, 1)
        await player.press(*"2lk", "space")
        assert "New best time: 61.250 s" in player.text
        assert "1:01" in player.lines[0]
        await player.press("v")
        await player.until("Efficiency")
        await player.press("escape", "t")
        assert "1 61.250" in player.text
    assert query("SELECT status, ms, unranked FROM history") == [("won", 61_250, "")]


@on_a_loop
async def test_a_press_follows_the_pointer_and_a_release_off_the_board_cancels():
    plant(**SMALL)
    async with playing(abilities=PLAIN) as player:
        await player.down(0)
        assert player.shown(0) == "_"
        player.mouse(events.MouseMove, 2, 1)
        await player.settle()
        assert (player.shown(0), player.shown(2)) == ("#", "_")
        await player.up((0, 0))
        assert (player.session.status, player.shown(2)) == ("ready", "#")
        await player.down(1)
        await player.up(0)
        assert (player.shown(0), player.shown(1)) == ("1", "#")


@pytest.mark.parametrize("way", ["left", "middle", "shift", "both", "one and a half"])
@on_a_loop
async def test_chords(way):
    plant(**SMALL)
    async with playing(abilities=PLAIN) as player:
        await player.click(0)
        await player.down(1, RIGHT)
        assert player.shown(1) == "F"
        if way != "one and a half":
            await player.up(1, RIGHT)
        button = MIDDLE if way == "middle" else 1
        await player.down(0, button, shift=way == "shift")
        if way == "both":
            await player.down(0, RIGHT)
        assert [player.shown(cell) for cell in (1, 4, 5)] == ["F", "_", "_"]
        await player.up(0, button)
        assert [player.shown(cell) for cell in (1, 4, 5)] == ["F", "1", "1"]
        await player.up(6, RIGHT)
        assert player.shown(6) == "#"


@on_a_loop
async def test_marks_undo_and_the_verdict():
    plant(**SMALL)
    async with playing(abilities=PLAIN) as player:
        await player.click(8)
        await player.click(3, button=RIGHT)
        await player.press(*"hxx")
        assert (player.shown(3), player.shown(2)) == ("F", "?")
        await player.click(1)
        await player.until("A mistake")
        assert "Lost after" in player.text
        assert (player.shown(3), player.shown(11)) == ("X", "*")
        assert player.shown(1) == "@"
        await player.press("i")
        await player.until("put away")
        assert player.shown(11) != "*"
        await player.press("escape")
        await player.until("A mistake")
        await player.press("u")
        assert (player.shown(1), player.shown(11)) == ("#", "#")
        assert "mistake" not in player.text
        assert "unranked" in player.lines[0]


@on_a_loop
async def test_a_pause_or_a_dialog_hides_the_board_and_quitting_keeps_the_game():
    plant(**SMALL)
    async with playing(abilities=PLAIN, now_ns=(now := FakeTime())) as player:
        await player.click(8)
        for there, back in "pp", "??":
            now.ms += 1000
            await player.press(there)
            now.ms += 50_000
            assert "#" not in player.text
            await player.press(back)
            assert player.shown(6) == "2"
        await player.press("n")
        assert "abandoned" in player.text
        await player.press("escape")
    now.ms += 50_000
    async with playing(now_ns=now) as player:
        assert (player.shown(6), player.session.state.running) == ("2", True)
        assert "0:02" in player.lines[0]
        await player.press("n", "n")
        assert player.session.status == "ready"


@on_a_loop
async def test_the_cost_of_help_or_of_another_game_is_told_even_while_paused(home):
    plant("3x3", (2, 6))
    # This is all that someone who comes from 1.0.0 has agreed to.
    (home / "terminal.json").write_text('{"help_unranks": "known"}')
    async with playing() as player:
        await player.click(0)
        await player.press("p", "w")
        assert "It will count as not won." in player.text
        await player.press("b")
        assert "Another game abandons this one" in player.text


@on_a_loop
async def test_hints_and_odds_ask_first_and_point_at_cells():
    plant("3x3", (2, 6))
    async with playing(abilities=PLAIN) as player:
        await player.click(0)
        await player.click_on("hint")
        assert "unranked. It will count as not won." in player.text
        assert player.session.state.unranked == ()
        await player.press("i")
        await player.until("There is a safe move.")
        await player.press("i")
        assert "Look " in player.text
        assert not any("Open A" in line for line in player.lines)
        while "Open A. It is safe." not in player.text:
            await player.press("i")
        assert player.cursor == (2, 2)
        await player.press("escape", "r")
        await player.until("Risks in percent")
        assert (player.text.count("50%"), player.shown(8)) == (4, "o")
        await player.press("k")
        assert "This cell: 50%" in player.text
        assert player.session.state.unranked == ("hint", "overlay")


@on_a_loop
async def test_the_computer_steps_and_then_clears_a_no_guess_board():
    async with playing() as player:
        await player.press("b", *"jjj", "down", "down", "l", "enter")
        assert "Beginner · No guess" in player.lines[0]
        await player.press("s", "s")
        await player.until("Opened a safe cell · 3 moves a second")
        await player.press(*"++++++w")
        await player.until("Cleared in")
        assert "computer's help" in player.text


@on_a_loop
async def test_the_chooser_explains_a_refusal_and_takes_a_size_a_code_or_the_netlogo_model():
    async with playing() as player:
        await player.press("b")
        await player.click_on("Hexagons")
        await player.press(*"jjj", "ctrl+u", *"5x5/25", "enter")
        assert "no room for 25 mines" in player.text
        await player.press("backspace", "enter")
        assert str(player.session.board) == "hex:5x5/2"
        for grid in Grid("cairo", 4, 4), Grid("torus", 4, 4):
            await player.press("b")
            player.app.post_message(events.Paste(code := str(SharedBoard(Layout(grid, [0, 9]), 5))))
            await player.press("enter")
            if grid.shape == "cairo":
                assert "cannot draw this shape" in player.text
                await player.press("escape")
        assert (player.session.board.grid, player.cursor) == (grid, (1, 1))
        await player.press("space", "c", "c", "y")
        assert code in player.text
        assert player.app.clipboard == code
        await player.press("escape", "b", "h")
        await player.click_on("NetLogo")
        await player.press("enter")
        await player.click(0, button=RIGHT)
        assert (player.session.board, player.session.state.flags) == (Board.parse("netlogo"), 0)
        await player.press("g", "m")
        assert (player.session.state.running, player.session.state.flags) == (True, 1)


@pytest.mark.parametrize(("abilities", "shown"), [(COLOR, "[red]Zoë[/] 名"), (PLAIN, "[red]Zoe[/] ??")])
@on_a_loop
async def test_a_name_stays_text(abilities, shown):
    add_games([("won", 5000)], player="[red]Zoë[/] 名")
    async with playing(abilities=abilities) as player:
        await player.press("t")
        assert shown in player.text
        await player.press("escape", "o", "up", "ctrl+u", *"[/b]", "enter")
        assert player.session.state.player == "[/b]"


@on_a_loop
async def test_options_are_remembered_and_a_damaged_file_is_passed_over(home):
    plant(**SMALL)
    (home / "terminal.json").write_text("[1")
    async with playing() as player:
        await player.press(*"ojl", "enter")
    async with playing() as player:
        await player.click(0, 0, button=RIGHT)
        assert player.shown(0) == "?"


@on_a_loop
async def test_nothing_spends_the_one_try_at_a_board_unasked():
    async with playing(settings("9x9/10", daily=TODAY)) as player:
        await player.press("space")
        game = player.session.game_id
        for key in "u", "s", "w", "i", "r", "c", "f2", "n", "N":
            await player.press(key)
            assert player.app.controls.question.key == key
            await player.press("escape")
            assert (player.session.game_id, player.session.state.unranked) == (game, ())
        await player.press("b")
        assert "ends your one ranked try" in player.text
        await player.press("escape", "u", "u")
        assert player.session.state.unranked == ("undo",)


@on_a_loop
async def test_keys_pressed_while_the_dealer_works_neither_spend_a_try_nor_start_a_hidden_clock():
    async with playing(settings("9x9/10", seed=1)) as player:
        controls, session = player.app.controls, player.session
        controls.driver.begin(lambda: session.start(settings("9x9/10", daily=TODAY)))
        controls.press("s")
        await player.settle()
        assert (session.status, session.state.unranked, controls.driver.is_computer_playing) == (
            "ready",
            (),
            False,
        )

        controls.press("space")
        controls.press("?")
        await player.settle()
        assert (session.status, session.state.running) == ("playing", False)
        await player.press("?")
        assert session.state.running
