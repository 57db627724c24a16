"""A slow command that the player gives up stops its job, and leaves the game as it was."""

import pytest
from app_support import FLAG, plant, saved_start

from demine.app.room import CANCELLED


def begin(host, mode, board="beginner"):
    page = host.page()
    assert page.ask("new", board=board, mode=mode)["mode"] == mode
    return page


def cancel(host, page, kind, cell=None, *, work="deal", **fields):
    """Send a command whose job hangs for five seconds, and give it up."""
    stopped = host.jobs.cancelled
    with host.holding(work):
        slow = page.post(kind, cell, **fields)
        host.wait(5)
        assert page.reply_to(slow) is None
        reply = page.ask("cancel")
        assert page.reply_to(slow)["message"] == CANCELLED
        assert host.jobs.cancelled == stopped + 1
    return reply


def test_a_first_click_can_be_cancelled_and_made_again(host):
    page = begin(host, "no-guess")
    game, cells = page.state["game"], bytes(page.cells)
    reply = cancel(host, page, "open", 40)
    assert (reply["game"], reply["status"], reply["clock_ms"], page.cells) == (game, "ready", 0, cells)
    reply = page.ask("open", 40)
    assert reply["status"] != "ready"
    assert reply["unranked"] == []


def test_cancelling_the_daily_board_keeps_the_game_in_progress(host):
    page = begin(host, "no-guess", "expert")
    before, cells = page.ask("open", 200), bytes(page.cells)
    after = cancel(host, page, "new", daily=True)
    for field in "game", "status", "clock_ms", "running", "unranked":
        assert after[field] == before[field]
    assert page.cells == cells
    assert page.ask("new")["daily"] is None


@pytest.mark.parametrize("mode", ["merciful", "strict"])
def test_taking_back_a_click_on_a_mine_costs_the_ranking(host, mode):
    page = begin(host, mode, "expert")
    assert page.ask("open", 200)["unranked"] == []
    cells, mine = bytes(page.cells), min(saved_start(page.state["game"]).layout.mines)
    reply = cancel(host, page, "open", mine)
    assert (reply["status"], reply["clock_ms"], page.cells) == ("playing", 0, cells)
    assert reply["unranked"] == ["hint"]


def test_impatient_clicks_go_with_the_first_and_quick_commands_still_count(host):
    page = begin(host, "no-guess")
    with host.holding("deal"):
        clicks = [page.post("open", 40), page.post("open", 41)]
        others = [page.post("flag", 0), page.post("hide"), page.post("cancel")]
        assert [page.reply_to(seq)["message"] for seq in clicks] == [CANCELLED] * 2
        assert [page.reply_to(seq)["type"] for seq in others] == ["update"] * 3
    assert (page.state["status"], page.cells[0]) == ("ready", FLAG)
    assert [reply["ack"] for reply in page.replies[-5:]] == [*clicks, *others]


def test_a_deal_of_another_tab_can_be_cancelled(host):
    first, second = begin(host, "no-guess"), host.page("second")
    with host.holding("deal"):
        slow = first.post("open", 40)
        assert second.ask("cancel")["status"] == "ready"
        assert first.reply_to(slow)["message"] == CANCELLED


def test_a_cancel_that_comes_too_late_does_nothing(host):
    page = begin(host, "no-guess", "expert")
    page.ask("open", 200)
    reply = page.ask("cancel")
    assert (reply["status"], reply["unranked"], host.jobs.cancelled) == ("playing", [], 0)
    assert page.ask("new", daily=True)["daily"]


def test_the_computer_stops_thinking(host):
    plant("3x3", (1, 8))
    page = host.page()
    page.ask("open", 0)
    cells = bytes(page.cells)
    assert cancel(host, page, "step", work="advice")["unranked"] == []
    assert page.cells == cells


@pytest.mark.parametrize(("kind", "fields"), [("new", {}), ("move", {"move": {"kind": "hint"}})])
def test_a_related_game_stays_as_it_was(host, kind, fields):
    page = host.page(room="tentaizu")
    before = page.ask("show")
    after = cancel(host, page, kind, **fields)
    assert after == before | {"ack": after["ack"]}
