"""Guests' screenshots, which are far larger than their other files."""

import asyncio
import select
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO

import pytest
from guests import GuestServer
from screenshot_support import desktop, drawn, midgame, rows_of

from demine.app.limits import LARGEST_GUEST_FILE
from demine.errors import ServingError
from demine.screenshots.reading import LARGEST_PICTURE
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


def begun(guest, method, length, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", guest.port, timeout=30)
    headers |= guest.headers | {"Content-Length": length}
    connection.request("POST", f"/api/{method}?arguments=%7B%22name%22:%22%22%7D", body, headers)
    return closing(connection)


def test_a_picture_waits_its_turn_whatever_it_is_sent_as_and_one_that_is_too_long_does_not(server):
    guest, picture = server.join(), b"\x89PNG"
    # With a worker ready, a picture that did not wait would be answered before the files that follow it.
    assert "damaged" in guest.call("review.upload", picture, name="")["message"]
    with (
        begun(server.join(), "screenshots.read", 9, Expect="100-continue") as first,
        begun(server.join(), "screenshots.read", 9, Expect="100-continue") as second,
    ):
        # Each is asked for its picture once it has its turn.
        assert all(b"100 Continue" in each.sock.recv(99) for each in (first, second))
        with begun(guest, "screenshots.read", LARGEST_PICTURE + 1) as too_long:
            assert b"the limit is 48,000,000" in too_long.getresponse().read()
        with begun(guest, "review.upload", len(picture), picture) as waiting:
            for _ in range(3):
                assert guest.call("review.upload", b"2x1/1\n1H\n", name="")["count"] == 1
            assert not select.select([waiting.sock], [], [], 0)[0]
            first.close()
            assert b"the picture is damaged" in waiting.getresponse().read()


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
