"""Guests' screenshots, which are far larger than their other files."""

import asyncio
from io import BytesIO

import pytest
from guests import GuestServer
from screenshot_support import desktop, drawn, midgame, rows_of

from demine.app.limits import LARGEST_GUEST_FILE
from demine.errors import ServingError
from demine.server import calls


def test_a_guests_screenshot_is_read_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("DEMINE_HOME", str(tmp_path))
    position = midgame("9x9/10", rounds=1)
    desktop((1200, 700), drawn(rows_of(position)), (700, 300)).save(file := BytesIO(), "BMP")
    assert file.tell() > LARGEST_GUEST_FILE
    with GuestServer() as server:
        answer = server.join().call("screenshots.read", data=file.getvalue())
        assert 0 < sum(path.stat().st_size for path in tmp_path.rglob("*")) < file.tell()
    assert answer["board"]["cells"] == list(position.codes)


def test_guests_take_turns_and_one_cannot_hold_them_all(monkeypatch):
    async def run():
        turns, inside = calls.PictureTurns(), []

        async def send(guest):
            async with turns.turn(guest):
                inside.append(guest)
                await asyncio.Future()

        first = asyncio.create_task(send(2))
        others = [asyncio.create_task(send(guest)) for guest in (2, 3, 4)]
        await asyncio.sleep(0)
        assert inside == [2, 3]
        first.cancel()
        for _ in range(5):
            await asyncio.sleep(0)
        assert inside == [2, 3, 4]
        monkeypatch.setattr(calls, "LONGEST_WAIT_SECONDS", 0)
        with pytest.raises(ServingError, match="busy"):
            await send(5)
        assert not any(other.done() for other in others)

    asyncio.run(run())
