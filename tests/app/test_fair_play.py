"""Deals, hints, odds and the computer's steps, while their jobs take as long as the test likes."""

import pytest
from app_support import FLAG, LocalHost, plant, query

import demine
from demine import Mode


def test_clicks_wait_in_order_for_the_dealer_and_the_clock_does_not(host):
    plant("8x1", (1, 2), mode=Mode.MERCIFUL)
    page, other = host.page(), host.page("other")
    page.ask("open", 0)
    host.wait(0.25)
    with host.holding("deal"):
        before = len(page.replies)
        for kind, cell in ("open", 2), ("flag", 1), ("mark", 1), ("mark", 1), ("flag", 1):
            page.post(kind, cell)
        other.post("undo")
        host.wait(3)
        assert host.page("late").state["clock_ms"] == 250
        assert query("SELECT bookmark, clock_ms FROM seats") == [("test:1", 250)]
    replies = page.replies[before:]
    assert [reply["ack"] for reply in replies if "ack" in reply] == [2, 3, 4, 5, 6]
    assert [reply["move"]["kind"] for reply in replies[:2]] == ["open", "undo"]
    assert (replies[0]["status"], page.cells[1]) == ("playing", FLAG)


def test_a_click_that_waited_for_the_dealer_when_the_host_stopped_is_sent_again(host):
    plant("8x1", (1, 2), mode=Mode.MERCIFUL)
    page = host.page()
    page.ask("open", 0)
    with host.holding("deal"):
        page.post("open", 2)
        # It is what a kill would leave.
        assert query("SELECT bookmark FROM seats") == [("test:1",)]
        host.close()
    with LocalHost() as host:
        page = host.page()
        assert page.seq == 1
        assert page.ask("open", 2)["status"] == "playing"


def test_a_long_deal_does_not_hold_up_a_new_game(host):
    page = host.page()
    with host.holding("deal"):
        page.ask("new", mode="no-guess")
        for cell in 0, 1:
            page.post("open", cell)
        page.post("new")
        host.wait(0.3)
        assert [(reply["ack"], reply["status"]) for reply in page.replies[-3:]] == [
            (seq, "ready") for seq in (2, 3, 4)
        ]


def test_advice_delays_no_click_and_is_dropped_when_it_is_stale(host):
    plant("9x1", (1, 4, 7))
    page = host.page()
    page.ask("open", 0)
    with host.holding("advice"):
        assert page.ask("hint")["thinking"]
        page.ask("overlay", on=True)
        assert not page.ask("open", 2)["thinking"]
    odds = page.latest("odds")["odds"]
    assert (odds["safe"], odds["mines"], odds["rest"], odds["exact"]) == ([3], [1], 0.4, True)
    assert (page.ask("flag", 1)["hint"], page.state["unranked"]) == (None, ["overlay"])
    assert host.page("late").replies[1] == page.latest("odds")
    page.ask("undo")
    page.ask("undo")
    assert page.latest("odds")["odds"]["safe"] == []
    assert sum(reply["type"] == "odds" for reply in page.replies) == 2


def test_a_hint_comes_in_stages_and_unranks_the_game(host):
    page = host.page()
    page.ask("new", board="intermediate", difficulty="hard")
    page.ask("open", 100)
    page.ask("hint")
    assert page.state["unranked"] == ["hint"]
    stages = [page.state["hint"], *(page.ask("hint")["hint"] for _ in range(4))]
    assert [stage["stage"] for stage in stages] == [1, 2, 3, 4, 4]
    assert [stage["move"] is None for stage in stages] == [True, True, True, False, False]
    reply = page.ask("open", stages[-1]["move"])
    assert (reply["status"], reply["hint"]) == ("playing", None)


def test_the_daily_board_starts_on_its_mark_and_has_its_own_scores(host):
    page = host.page()
    view = page.ask("new", board="hex:intermediate", daily=True)
    assert view["daily"] == "2025-06-15"
    assert "marked cell" in page.ask("open", view["start"] - 1)["message"]
    page.ask("hint")
    assert page.state["hint"]["move"] == view["start"]
    assert page.ask("open", view["start"])["unranked"] == []
    page.ask("new")
    daily, other = view["category"], view["category"] | {"mode": "no-guess"}
    assert [entry["status"] for entry in host.call("history.scores", category=daily)["history"]] == [
        "abandoned"
    ]
    assert host.call("history.scores", category=other)["history"] == []


def test_a_large_board_goes_round_as_a_link(host):
    page = host.page()
    page.ask("new", board="triangle:120x120/2500", mode="plain")
    page.ask("open", 77)
    cells, code = bytes(page.cells), page.ask("share")["code"]
    assert page.ask("new", code=f"http://elsewhere:1/#code={code}")["start"] == 77
    page.ask("open", 77)
    assert page.cells == cells
    assert "mistyped" in page.ask("new", code=code[:-3])["message"]


def test_the_dealers_refusal_reaches_the_page(host):
    page = host.page()
    page.ask("new", board="3x3/1", difficulty="evil")
    with pytest.raises(demine.DemineError) as refusal:
        demine.Game(demine.Board.parse("3x3/1"), mode="no-guess", difficulty="evil").open(0)
    assert page.ask("open", 0)["message"] == str(refusal.value)
    assert page.ask("flag", 0)["status"] == "ready"


def test_the_computer_plays_a_game_to_its_end(host):
    page = host.page()
    page.ask("new", board="hex:30x16/99", rules="classic", first_click="any", seed="1")
    first = page.ask("step")["move"]
    assert (first["by"], first["risk"], first["exact"]) == ("computer", pytest.approx(99 / 480), True)
    while not page.state["result"]:
        assert page.ask("step")["move"]["by"] == "computer"
    assert page.state["unranked"] == ["computer", "known_board"]
    assert "move" not in page.ask("step")


def test_steps_sent_together_are_all_made_in_order(host):
    page = host.page()
    page.ask("new", board="30x30/130", rules="classic", first_click="opening", seed="2")
    with host.holding("advice"):
        for _ in range(4):
            page.post("step")
        host.wait(1)
    assert [(reply["ack"], "move" in reply) for reply in page.replies[-4:]] == [
        (n, True) for n in (2, 3, 4, 5)
    ]


def test_a_slow_step_gives_way_to_the_player(host):
    page = host.page()
    page.ask("new", board="beginner", seed="2")
    with host.holding("advice"):
        step = page.post("step")
        assert host.page("other").ask("flag", 1)["changes"] == [1, FLAG]
        page.post("flag", 0)
        host.wait(0.2)
        given_up, flagged = page.replies[-2:]
        assert (given_up["ack"], "move" in given_up, given_up["unranked"]) == (step, False, ["known_board"])
        assert flagged["changes"] == [0, FLAG]
        page.ask("new", board="expert")
    assert page.ask("step")["move"]["by"] == "computer"


def test_a_step_is_given_up_when_another_tab_changes_the_position(host):
    page = host.page()
    # Opening cell 0 of this board leaves a move that takes no thought.
    page.ask("new", board="beginner", seed="2")
    with host.holding("advice"):
        step = page.post("step")
        host.page("other").ask("open", 0)
        assert "move" not in page.reply_to(step)
