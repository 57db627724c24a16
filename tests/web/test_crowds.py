"""What bounds the cost of many guests, tried without a server."""

import asyncio
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from app_support import FLAG, query

from demine.errors import ServingError
from demine.table import browsers
from demine.table.table import Table
from demine.web import allowance, throttle, visitors
from demine.web.allowance import BURST_SECONDS, Allowance
from demine.web.bucket import Bucket
from demine.web.classic import rooms


@pytest.fixture
def everyone():
    with closing(Table()) as table:
        yield visitors.Visitors(table, has_guests=True)


def newcomer(everyone, address="here"):
    cookies = {everyone.cookie: visitors.new_token()}
    return everyone.identify(SimpleNamespace(cookies=cookies, client=SimpleNamespace(host=address)))


def test_profiles_are_limited_by_address_and_in_all(everyone, monkeypatch):
    monkeypatch.setattr(visitors, "MOST_NEWCOMERS_A_DAY", 2)
    monkeypatch.setattr(browsers, "MOST_GUESTS", 3)
    assert [newcomer(everyone).name for _ in range(2)] == ["Guest 1", "Guest 2"]
    with pytest.raises(ServingError, match="from your address"):
        newcomer(everyone)
    newcomer(everyone, "there")
    with pytest.raises(ServingError, match="has had 3 guests"):
        newcomer(everyone, "there")
    assert query("SELECT (SELECT count(*) FROM profiles), count(*) FROM seats") == [(4, 1)]


def test_a_table_is_open_only_while_it_is_wanted(everyone, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_TABLES", 1)
    monkeypatch.setattr(rooms, "IDLE_SECONDS", 0)
    monkeypatch.setattr(rooms, "TICK_SECONDS", 0.001)
    ada, bob = newcomer(everyone), newcomer(everyone)

    async def run():
        hall = rooms.Rooms(everyone.owner)
        with hall.visit(ada) as room:
            room.table.flag(2)
            room.table.rename("Ada")
            with pytest.raises(ServingError, match="full"), hall.visit(bob):
                pass
        with hall.visit(bob) as room:
            assert (ada.table, ada.name, room.table.codes().count(FLAG)) == (None, "Ada", 0)
        timekeeper = asyncio.create_task(hall.keep_time())
        with hall.visit(ada) as room:
            await asyncio.sleep(0.02)
            assert ada.table.codes()[2] == FLAG
        while ada.table:
            await asyncio.sleep(0.001)
        timekeeper.cancel()
        await hall.close()

    asyncio.run(asyncio.wait_for(run(), 60))
    assert query("SELECT profile FROM seats ORDER BY id") == [(1,), (2,), (3,)]


def test_a_bucket_allows_a_burst_and_then_its_rate():
    now = 100.0
    bucket = Bucket(4, BURST_SECONDS, lambda: now)
    assert [bucket.take(1) for _ in range(4 * BURST_SECONDS + 2)][-3:] == [0, 0.25, 0.5]
    now += 3600
    assert bucket.take(4 * BURST_SECONDS + 4) == 1


def test_a_guest_rests_for_time_on_the_loop_but_not_for_waiting(monkeypatch):
    monkeypatch.setattr(allowance, "LOOP_SECONDS", 0.0001)
    monkeypatch.setattr(allowance, "BURST_SECONDS", 100)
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


def test_requests_beyond_the_rate_wait_and_too_many_are_refused(everyone, monkeypatch):
    monkeypatch.setattr(allowance, "REQUESTS", 0.001)
    monkeypatch.setattr(allowance, "BURST_SECONDS", 250)
    monkeypatch.setattr(throttle, "MOST_OPEN_REQUESTS", 1)
    served, statuses = [], []

    async def app(scope, receive, send):
        served.append(scope["client"][0])

    async def send(message):
        statuses.append(message.get("status"))

    async def run():
        limited = throttle.Throttle(app, everyone)
        for address in ["busy"] * 13 + ["calm"]:
            scope = {"type": "http", "path": "/", "headers": [], "client": (address, 1)}
            await asyncio.wait([asyncio.create_task(limited(scope, None, send))], timeout=0.001)

    asyncio.run(run())
    assert (served, statuses) == (["busy", "busy", "calm"], [429, None])
