"""A loss is judged unasked, and its reason is told as a hint is."""

import pytest
from app_support import COVERED, FATAL, plant, query

from demine.game.modes import Mode


def lose(page):
    for cell in 0, 2, 7:
        reply = page.ask("open", cell)
    return reply


@pytest.mark.parametrize("mode", [Mode.PLAIN, Mode.STRICT])
def test_the_reason_is_told_on_the_board_as_it_was(host, mode):
    plant("8x1", (1, 7), mode=mode)
    lose(page := host.page())
    cause, lost = page.state["cause"], bytes(page.cells)
    assert (cause["outcome"], cause["cell"], cause["safe"], lost[7]) == ("mistake", 7, 3, FATAL)
    assert page.ask("hint")["hint"]["steps"][-1]["safe"] == [3]
    assert list(page.cells) == [1, COVERED, 1, *[COVERED] * 5]
    assert (page.ask("hint")["hint"]["move"], page.state["hint"]["last"]) == (3, True)
    assert (page.ask("dismiss")["hint"], page.cells) == (None, lost)
    assert query("SELECT status, unranked FROM history") == [("lost", "")]


@pytest.mark.parametrize("command", ["undo", "new", "replay"])
@pytest.mark.parametrize("is_judged", [False, True])
def test_nothing_of_it_outlasts_the_loss(host, command, is_judged):
    plant("8x1", (1, 7))
    page = host.page()
    with host.holding(*[] if is_judged else ["advice"]):
        assert lose(page)["status"] == "lost"
        assert bool(page.ask("hint")["hint"]) == is_judged
        page.ask(command)
    assert (page.state["cause"], page.state["hint"], page.cells[7]) == (None, None, COVERED)
