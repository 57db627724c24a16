"""A server with guests, on loopback: who is who, and how much each may ask."""

import json
import time
from contextlib import ExitStack
from hashlib import sha256

from app_support import FLAG, query
from guests import Guest, GuestServer

from demine.server import sockets, throttle


def test_a_browser_is_known_by_a_cookie_that_is_not_stored(server):
    before = query("SELECT count(*) FROM profiles", server.file)
    guest = server.join()
    assert query("SELECT count(*) FROM profiles", server.file) == before
    cookie, *attributes = (
        guest.request("/games", headers={"sec-fetch-site": "cross-site"})[0].headers["set-cookie"].split("; ")
    )
    assert cookie == guest.headers["Cookie"]
    assert {"HttpOnly", "SameSite=Lax"} < set(attributes)
    first, again, other = (each.call("profile.about") for each in (guest, guest, server.join()))
    guest.call("profile.decline_name")
    assert [first["newcomer"], again["newcomer"], guest.call("profile.about")["newcomer"]] == [
        True,
        True,
        False,
    ]
    assert first["name"] == again["name"] != other["name"]
    token = cookie.partition("=")[2].encode()
    assert (sha256(token).digest(),) in query("SELECT token FROM browsers", server.file)
    assert not any(token in path.read_bytes() for path in server.file.parent.glob("games.*"))


def test_a_private_link_brings_the_profile_back_until_it_is_replaced(server):
    first, second, third = (server.join() for _ in range(3))
    first.call("profile.about", chosen={"theme": "dark"})
    key = first.call("guests.private_key")
    with second.play() as page:
        page.ask("open", 0)
    assert second.call("guests.come_back", key=key)["done"] is False
    second.call("guests.come_back", key=key, leave=True)
    assert second.call("profile.about") == first.call("profile.about")
    assert not any(key.encode() in path.read_bytes() for path in server.file.parent.glob("games.*"))

    first.call("guests.replace_key")
    assert "was replaced" in third.call("guests.come_back", key=key)["message"]
    third.call("guests.come_back", key=first.call("guests.private_key"))
    themes = [each.call("profile.about")["options"].get("theme") for each in (first, second, third)]
    assert themes == ["dark", None, "dark"]


def test_other_programs_cookies_do_no_harm(server):
    guest = server.join()
    guest.cookies |= {f"other{number}": "x" * 4000 for number in range(40)}
    with guest.play() as page:
        assert page.state["player"] == guest.call("profile.about")["name"]


def test_without_a_cookie_or_the_key_nobody_is_the_owner(server):
    stranger = server.join()
    response, _ = stranger.request("/?owner=wr%C3%B6ng")
    assert (response.status, response.headers["set-cookie"]) == (403, None)
    stranger.cookies = {}
    assert "allow cookies" in stranger.call("review.latest")["message"]
    for room in "classic", "flip":
        with stranger.connect(f"/ws?room={room}&client=a") as socket:
            assert "allow cookies" in json.loads(socket.recv())["message"]
    assert server.owner().call("profile.about")["name"] == "Player"


def test_a_guest_s_files_and_tabs_are_limited(server):
    guest = server.join()
    assert guest.call("boards.offer")["max_file"] == 2_000_000
    assert "limit is 2,000,000" in guest.call("review.upload", bytes(2_000_001), name="a")["message"]
    assert "limit is 16,000,000" in guest.call("backup.restore", bytes(16_000_001))["message"]
    task = guest.call("backup.restore", bytes(2_000_001))
    assert "not a backup" in guest.call("backup.step", task=task)["message"]
    with ExitStack() as tabs:
        for tab in range(sockets.MOST_SOCKETS_EACH):
            tabs.enter_context(guest.play(f"tab{tab}"))
        with guest.connect("/ws?client=more") as socket:
            assert "close one" in json.loads(socket.recv())["message"]


def test_a_flood_is_slowed_and_loses_nothing(server):
    count = throttle.MESSAGES * throttle.BURST_SECONDS + 101
    with server.join().play() as page:
        began = time.monotonic()
        for _ in range(count):
            page.post("dismiss")
        assert [page.receive()["ack"] for _ in range(count)] == list(range(1, count + 1))
        assert time.monotonic() - began >= 100 / throttle.MESSAGES


def test_guests_outlast_a_restart_but_the_owner_s_key_does_not(server):
    with GuestServer() as first:
        guest, old_link = first.join(), first.owners_link.removeprefix(first.url)
        former_owner = first.owner()
        assert former_owner.call("profile.about")["guest"] is False
        guest.call("profile.rename", name="Ada")
        with guest.play() as page:
            page.ask("flag", 7)
    assert guest.headers["Cookie"].partition("=")[0] != server.join().headers["Cookie"].partition("=")[0]
    with GuestServer() as second:
        guest.port, owner = second.port, second.owner()
        with guest.play() as hers, owner.play() as owners:
            assert (hers.state["player"], hers.cells[7]) == ("Ada", FLAG)
            assert (owners.state["player"], owners.cells.count(FLAG)) == ("Player", 0)
        assert Guest(second.port).request(f"/{old_link}")[0].status == 403
        former_owner.port = second.port
        assert former_owner.call("profile.about")["guest"] is True
