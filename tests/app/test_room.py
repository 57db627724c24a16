"""The clock runs only while some page can see the board."""

import pytest
from app_support import plant, query

from demine.app.room import PING, SILENCE_SECONDS


@pytest.fixture
def page(host):
    """In a game whose clock has just started."""
    plant()
    page = host.page()
    page.ask("open", 0)
    return page


def test_the_clock_stops_once_a_page_that_pings_falls_silent(host, page):
    for _ in range(10):
        assert page.say(PING) == [{"type": "pong"}]
        host.wait(1)
    host.wait(SILENCE_SECONDS - 1.1)
    assert page.state["running"]
    host.wait(60)
    assert (page.state["running"], page.state["paused"]) == (False, True)
    assert 13_000 <= (stopped_at := page.state["clock_ms"]) <= 13_500
    assert query("SELECT clock_ms FROM seats") == [(stopped_at,)]
    # A click that was held up on the way is a sign of life, and counts.
    reply = page.ask("flag", 1)
    assert (reply["running"], reply["flags"], reply["clock_ms"]) == (True, 1, stopped_at)


def test_a_client_that_never_pings_is_never_taken_to_have_gone(host, page):
    host.wait(60)
    assert page.ask("flag", 1)["clock_ms"] == 60_000


@pytest.mark.parametrize(
    "withdraw", [lambda page: page.close(), lambda page: page.ask("hide"), lambda page: page.say(PING)]
)
def test_a_second_page_that_closes_hides_or_falls_silent_does_not_pause_the_first(host, page, withdraw):
    withdraw(host.page("second"))
    host.wait(10)
    assert not any(reply["paused"] for reply in page.replies)
    assert page.ask("flag", 1)["clock_ms"] == 10_000
    assert page.ask("hide")["paused"]
    host.wait(10)
    assert page.ask("show")["clock_ms"] == 10_000


def test_a_page_that_opens_in_the_background_does_not_start_the_clock(host, page):
    page.close()
    background = host.page("second", hidden="1")
    host.wait(10)
    assert (background.state["running"], background.ask("show")["clock_ms"]) == (False, 0)
    assert background.state["running"]
