import re

import pytest
from playwright.sync_api import expect

from browser.driver import PHONE, hue
from browser.relative_driver import RelativePlayer
from demine.relatives.tentaizu.options import Options

# Its stars are cells 0 and 5.
SMALL = ".2.0\n2...\n1.1."


def marks(player):
    view = player.view
    return view["stars"], view["empty"]


class Newcomer(RelativePlayer):
    def close_help(self):
        """Is still reading."""


def test_no_dialog_costs_time(open_page):
    player = open_page("games/tentaizu", kind=Newcomer)

    def clock():
        return player.state["running"], player.state["paused"]

    assert clock() == (False, True)
    RelativePlayer.close_help(player)
    assert clock() == (True, False)
    player.press("?")
    assert clock() == (False, True)
    RelativePlayer.close_help(player)
    assert clock() == (True, False)

    for key, dialog in ("t", "scores"), ("n", "new"), ("e", "print"), ("h", "confirm"):
        player.press(key)
        expect(player.page.locator(f"#{dialog}-dialog")).to_be_visible()
        assert clock() == (False, True)
        player.press("Escape")
        assert clock() == (True, False)
    player.press("h", "Enter")
    expect(player.page.locator("#hint-text")).to_be_visible()
    assert clock() == (True, False)

    # The player's own pause outlasts the help.
    player.press("p", "?")
    RelativePlayer.close_help(player)
    assert clock() == (False, True)
    player.new_game()
    assert clock() == (True, False)


@pytest.mark.server_only
def test_a_puzzle_is_solved_by_mouse_and_keys_and_a_sheet_is_printed(open_page):
    player = open_page("games/tentaizu#seed=1", kind=RelativePlayer)
    page, puzzle = player.page, Options().puzzle(1)
    assert player.view["numbers"] == list(puzzle.position.numbers)
    assert hue(player.picture().getpixel(tuple(map(int, player.spot(21))))) == "blue"

    # The fourth row has no number.
    start, end = player.spots([21, 27])
    player.mouse.move(*start)
    player.mouse.down()
    player.mouse.move(*end)
    player.mouse.up()
    assert marks(player) == ([], list(range(21, 28)))
    player.press("u", "ArrowRight", "Space", "Space")
    assert marks(player) == ([22], [])
    player.press("f")

    # Beside the 0.
    player.flag(3)
    player.settle()
    assert "0, with too many stars, column 4, row 0." in page.locator("#spoken").text_content()
    player.press("h")
    expect(page.locator("#hint-text")).to_have_text("One of your marks is wrong. There is no star at A.")
    player.reload()
    assert (marks(player), player.annotations["blamed"]) == (([3], []), [3])
    player.button("Why?").click()
    expect(page.locator("#hint-text")).to_contain_text("touches no star")
    assert player.annotations["clues"] == [4]
    player.button("Put it right").click()
    assert marks(player) == ([], [3, 5, 11, 12])

    player.flag(*puzzle.stars[1:])
    player.click(puzzle.stars[0], puzzle.stars[0])
    expect(page.locator("#verdict")).to_contain_text("You have charted")
    assert "with 1 hint" in player.text("remark")

    page.evaluate("() => { window.print = () => document.body.classList.add('printed'); }")
    player.press("e")
    page.click("#print-dialog .primary")
    page.wait_for_selector("body.printed")
    page.emulate_media(media="print")
    expect(page.locator("#board")).to_be_hidden()
    puzzles, solutions = page.locator("#paper section").all()
    assert (puzzles.locator("path").count(), solutions.locator("path").count()) == (0, 60)
    first = Options().puzzle(int(puzzles.locator("small").first.inner_text().split()[1])).position
    digits = puzzles.locator("svg").first.text_content()
    assert digits == "".join(str(number) for number in first.numbers if number is not None)
    # Letter is the shorter paper.
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 2


def test_a_typed_puzzle_is_solved_by_touch_and_a_checkerboard_is_given_up(open_page):
    player = open_page("games/tentaizu", kind=RelativePlayer, device=PHONE)
    page = player.page
    page.tap("#choose")
    page.check('[name="form"][value="typed"]')
    page.fill('[name="text"]', "1.\n..")
    page.fill('[name="total"]', "")
    page.tap("#new-form [type=submit]")
    expect(page.locator("#new-error")).to_contain_text("This puzzle has 3 solutions")
    player.press("Escape")
    player.new_game(form="typed", text=SMALL, total=2)

    start, *way = player.spots([2, 6, 7])
    player.touch("Start", start)
    for spot in way:
        player.touch("Move", spot)
    player.touch("End")
    player.wait_for("shell.state.view.can_undo")
    assert marks(player) == ([], [2, 6, 7])
    player.tap(0, 0)
    player.touch("Start", player.spot(5))
    expect(page.locator("#verdict")).to_contain_text("You have charted")
    player.touch("End")
    assert not player.state["ranked"]

    player.new_game(form="checkerboard")
    assert (player.view["grid"], player.view["total"]) == ("8x7", None)
    player.button("Hint").tap()
    expect(page.locator("#confirm-dialog")).to_contain_text("will not count for the best scores")
    player.button("Keep playing").tap()
    assert player.state["ranked"]
    player.button("Solve").tap()
    assert player.view["solution"] is None
    player.button("Show it").tap()
    expect(page.locator("#verdict")).to_contain_text("Here is the solution")
    state = player.state
    assert state["view"]["solution"] == list(Options("checkerboard").puzzle(int(state["seed"])).stars)
