import random

import pytest
from app_support import settings
from rich.color import Color, ColorSystem
from terminal_support import COLOR, PLAIN, RIGHT, on_a_loop, playing
from textual import events

from demine.terminal.palette import THEMES


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "torus", "block"])
@on_a_loop
async def test_expert_fits_80_by_24_with_four_lines_to_spare(shape):
    async with playing(settings(f"{shape}:expert")) as player:
        cells = range(len(player.session.board.grid))
        places = [player.place(cell) for cell in cells]
        assert all(0 <= x < 80 and 1 <= y < 19 for x, y in places)
        await player.click(cells[0], cells[-1], button=RIGHT)
        assert player.shown(cells[0]) == player.shown(cells[-1]) == "⚑"


@pytest.mark.parametrize("board", ["square+knight:9x9/10", "4x4x4/5", "torus:9x9/10"])
@on_a_loop
async def test_the_cursors_neighbours_stand_out_without_colour(board):
    async with playing(settings(board), abilities=PLAIN) as player:
        await player.press("0", ">")
        grid, cursor = player.session.board.grid, player.app.board.cursor
        looks = [player.look(cell) for cell in range(len(grid))]
        assert {cell for cell, look in enumerate(looks) if look.underline} == set(grid.neighbors[cursor])
        assert [cell for cell, look in enumerate(looks) if look.reverse] == [cursor]


@on_a_loop
async def test_a_large_board_scrolls_and_any_size_of_window_works():
    async with playing(settings("300x200/9000"), abilities=PLAIN) as player:
        last = len(player.session.board.grid) - 1
        await player.press(*"999j$f")
        assert (player.cursor, player.shown(last)) == ((299, 199), "F")
        x, y = player.place(last)
        player.mouse(events.MouseScrollUp, (x, y))
        await player.click((x, y), button=RIGHT)
        assert player.session.codes()[last - 900] == player.session.codes()[last]
        await player.click((79, 1))
        assert player.place(299)[1] == 1
        for size in (1, 1), (12, 5), (40, 12), (120, 40):
            await player.pilot.resize_terminal(*size)
            for key in "?bto":
                await player.press(key)
                assert player.text.isascii()
                await player.press("escape")
            assert size == (1, 1) or player.shown(last - 900) == "F"


@on_a_loop
async def test_words_that_do_not_fit_are_turned_like_pages():
    async with playing(settings("beginner", seed=1), size=(24, 8)) as player:
        await player.press("i")
        await player.until("The first click")
        assert "start is A." not in player.text
        await player.press("i")
        assert "A." in player.text


@pytest.mark.parametrize(("board", "abilities"), [("5x5x5/8", COLOR), ("triangle:50x30/200", PLAIN)])
@on_a_loop
async def test_random_input_leaves_nothing_stale_on_the_screen(board, abilities):
    rng = random.Random(1)
    keys = [*"hjkl<>0$5fxupnN?tbocv+g", "space", "enter", "escape", "escape", "tab", "backspace", "pagedown"]
    mice = events.MouseDown, events.MouseUp, events.MouseMove, events.MouseScrollDown
    async with playing(settings(board, seed=1), abilities=abilities) as player:
        for _ in range(60):
            player.mouse(rng.choice(mice), (rng.randrange(80), rng.randrange(23)), rng.randint(1, 3))
            await player.press(rng.choice(keys))
            view = player.app.board
            assert view._lines == [view._line(y).segments() for y in range(len(view._lines))]


@pytest.mark.parametrize("palette", THEMES.values(), ids=THEMES)
def test_256_colours_keep_covers_land_and_digits_apart(palette):
    def rounded(colors):
        return {Color.parse(color).downgrade(ColorSystem.EIGHT_BIT).number for color in colors}

    lands = rounded(palette.lands.values())
    assert len(rounded(palette.covers[:2])) == 2
    assert not rounded(palette.covers) & (lands | rounded([palette.page]))
    assert not rounded(palette.digits) & lands
