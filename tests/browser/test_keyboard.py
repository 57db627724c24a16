import pytest
from playwright.sync_api import expect

from browser.driver import COVERED, FLAG, chordable
from browser.test_review import TEXT, drop
from browser.test_study import Student


def cursor(player):
    return player.read("view.highlights.cursor[0]")


def walk_to(player, grid, cell):
    """Go by the arrow keys: to the row first, then along it."""
    x, y = grid.coordinates(cell)
    rows = y - grid.coordinates(cursor(player))[1]
    player.press(*["ArrowDown" if rows > 0 else "ArrowUp"] * abs(rows))
    columns = x - grid.coordinates(cursor(player))[0]
    player.press(*["ArrowRight" if columns > 0 else "ArrowLeft"] * abs(columns))
    assert cursor(player) == cell


@pytest.mark.parametrize("shape", ["square", "triangle"])
def test_a_whole_game_visiting_every_cell(play, shape):
    player, game = play(f"{shape}:5x4/4")
    grid = game.board.grid
    player.press("ArrowUp")
    for cell in range(len(grid)):
        walk_to(player, grid, cell)
        if cell and cell in game.layout.mines:
            player.press("f")
            game.flag(cell)
        else:
            player.press("Space" if cell % 2 else "Enter")
            game.open(cell) if game.position.numbers[cell] is None else game.chord(cell)
        assert player.numbers == list(game.position.numbers)
    assert player.state["status"] == "won"


def test_a_column_of_hexagons_does_not_drift(play):
    player, game = play("hex:16x16/40")
    player.flag(5)
    player.press("Shift+ArrowDown")
    assert game.board.grid.coordinates(cursor(player)) == (5, 10)


@pytest.mark.parametrize(("shape", "landing"), [("square", 0), ("torus", 80)])
def test_the_cursor_stops_at_an_edge_unless_the_board_wraps(play, shape, landing):
    player, _ = play(f"{shape}:9x9/10")
    player.flag(0)
    player.press("ArrowLeft", "ArrowUp")
    assert cursor(player) == landing


def test_m_marks_the_cell_under_the_pointer(play):
    player, _ = play()
    player.press("ArrowLeft")
    player.point(20)
    player.press("m")
    assert [cell for cell, code in enumerate(player.cells) if code == FLAG] == [20]
    player.press("M")
    assert set(player.cells) == {COVERED}


def test_the_question_mark_lists_the_keys_and_a_dialog_keeps_keys_from_the_board(play):
    player, _ = play()
    player.press("?")
    expect(player.page.get_by_role("dialog")).to_contain_text("Flag under the pointer")
    player.press("f", "Escape")
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    assert set(player.cells) == {COVERED}
    player.press("f")
    assert player.state["flags"] == 1


def test_space_goes_back_to_the_board_after_a_button_is_clicked(play):
    player, _ = play()
    player.page.locator("#face").click()
    player.press("Space")
    assert player.state["status"] == "playing"


def test_tabbing_to_the_board_shows_the_cursor(play):
    player, _ = play("9x9/10")
    player.press("Shift+Tab", "Tab")
    assert cursor(player) == 40
    expect(player.page.get_by_role("log")).to_have_text("Covered, column 4, row 4.")


def test_a_screen_reader_hears_the_cell_what_was_opened_and_the_result(play):
    player, game = play(first_click="opening")
    grid = game.board.grid
    spoken = player.page.get_by_role("log")
    player.press("ArrowLeft")
    walk_to(player, grid, 136)
    expect(spoken).to_have_text("Covered, column 8, row 8.")
    player.press("Space")
    expect(spoken).to_contain_text(f"Opened {len(game.open(136))} cells.")

    clue, mine, _ = chordable(game)
    walk_to(player, grid, clue)
    expect(spoken).to_have_text("1, column {}, row {}.".format(*grid.coordinates(clue)))
    walk_to(player, grid, mine)
    player.press("f")
    expect(spoken).to_have_text("Flagged, column {}, row {}. 39 mines left.".format(*grid.coordinates(mine)))
    player.press("f", "Space")
    expect(spoken).to_contain_text("You hit a mine. Lost after")

    player.press("F2")
    expect(spoken).to_have_text("New game, 16×16, 40 mines.")


def test_a_screen_reader_hears_a_win(play):
    player, _ = play("3x3/0")
    player.press("Space")
    expect(player.page.get_by_role("log")).to_contain_text("You won. Cleared in 0.000 s. 3BV 1")


def type_on(page, key, code, on="#board", **modifiers):
    """Playwright's keyboard has only the US layout."""
    page.locator(on).dispatch_event("keydown", {"key": key, "code": code, **modifiers})


def test_keys_work_in_other_alphabets_and_latin_layouts_go_by_their_letters(midgame):
    player, game = midgame()
    player.point(mine := min(game.layout.mines))
    # Russian, Greek, Hebrew, Arabic, Thai, Hindi and AZERTY.
    for key, code in *((key, "KeyM") for key in "\u044c\u03bc\u05e6\u0629\u0e17\u0938"), ("m", "Semicolon"):
        type_on(player.page, key, code)
        assert player.cells[mine] == FLAG
        type_on(player.page, "\u044f", "KeyZ", ctrlKey=True)
        assert player.cells[mine] != FLAG
    for key in ",", "é":
        type_on(player.page, key, "KeyM")
        assert player.cells[mine] != FLAG

    player.press("m", "Control+Shift+Z")
    assert player.cells[mine] == FLAG


def test_the_analysis_board_redoes_and_the_review_hears_other_alphabets(open_page, site):
    student = open_page("analysis#board=4x3/?", kind=Student)
    page = student.page
    student.point(0)
    type_on(page, "\u06f2", "Digit2")  # Persian.
    student.press("Control+z")
    assert student.cells[0] != 2
    student.press("Control+Shift+Z")
    assert student.cells[0] == 2

    page.goto(site.link("review"))
    expect(page.locator("#welcome")).to_be_visible()
    drop(page, TEXT)
    expect(page.locator("#headline")).to_have_text("A mistake")
    type_on(page, "\u0438", "KeyB")
    expect(page.locator("#show-bbbv")).to_have_attribute("aria-pressed", "true")
