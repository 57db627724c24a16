"""What bounds the cost of many guests, tried without a server."""

import asyncio
import secrets
import time
from types import SimpleNamespace

import pytest
from app_support import query

from demine.app.limits import Rate
from demine.errors import ServingError
from demine.server import guests, throttle
from demine.server.throttle import BURST_SECONDS, Allowance
from demine.storage import profiles


@pytest.fixture
def browsers(host):
    return guests.Browsers(host.application, "the owner's key", str)


def test_profiles_are_limited_by_address_and_in_all(host, browsers, monkeypatch):
    def newcomer(address):
        cookies = {host.store.guests.cookie_name(): secrets.token_urlsafe(32)}
        return browsers.identify(SimpleNamespace(cookies=cookies, client=SimpleNamespace(host=address)))

    monkeypatch.setattr(guests, "MOST_NEWCOMERS_A_DAY", 2)
    monkeypatch.setattr(profiles, "MOST_GUESTS", 3)
    assert [newcomer("here").name for _ in range(2)] == ["Guest 1", "Guest 2"]
    with pytest.raises(ServingError, match="from your address"):
        newcomer("here")
    newcomer("there")
    with pytest.raises(ServingError, match="has 3 guests"):
        newcomer("there")
    assert query("SELECT (SELECT count(*) FROM profiles), count(*) FROM seats") == [(4, 0)]


def test_a_bucket_allows_a_burst_and_then_its_rate():
    now = 100.0
    bucket = Rate(4, BURST_SECONDS, lambda: now)
    assert [bucket.take(1) for _ in range(4 * BURST_SECONDS + 2)][-3:] == [0, 0.25, 0.5]
    now += 3600
    assert bucket.take(4 * BURST_SECONDS + 4) == 1


def test_a_guest_rests_for_time_on_the_loop_but_not_for_waiting(monkeypatch):
    monkeypatch.setattr(throttle, "LOOP_SECONDS", 0.0001)
    monkeypatch.setattr(throttle, "BURST_SECONDS", 100)
    done = []

    async def wait():
        with pytest.raises(TimeoutError):
            async with asyncio.timeout(0.03):
                await asyncio.Event().wait()
        done.append("waited")

    async def work():
        until = time.thread_time() + 0.03
        while time.thread_time() < until:
            pass
        done.append("worked")

    async def run():
        guest = Allowance(is_guest=True)
        for job in wait, work:
            await asyncio.wait_for(guest.spend_on(job()), 60)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(guest.spend_on(work()), 0.05)

    asyncio.run(run())
    assert done == ["waited", "worked"]


def test_requests_beyond_the_rate_wait_and_too_many_are_refused(browsers, monkeypatch):
    monkeypatch.setattr(throttle, "REQUESTS", 0.001)
    monkeypatch.setattr(throttle, "BURST_SECONDS", 250)
    monkeypatch.setattr(throttle, "MOST_OPEN_REQUESTS", 1)
    served, statuses = [], []

    async def app(scope, receive, send):
        served.append(scope["client"][0])

    async def send(message):
        statuses.append(message.get("status"))

    async def run():
        limited = throttle.Throttle(app, browsers.allowance_of)
        for address in ["busy"] * 13 + ["calm"]:
            scope = {"type": "http", "path": "/", "headers": [], "client": (address, 1)}
            await asyncio.wait([asyncio.create_task(limited(scope, None, send))], timeout=0.001)

    asyncio.run(run())
    assert (served, statuses) == (["busy", "busy", "calm"], [429, None])
