"""A server with guests, on loopback: who is who, and that nobody reaches another's games."""

import json
import os
import time
from contextlib import ExitStack
from hashlib import sha256

import pytest
from guests import Guest, GuestServer
from review_support import played
from app_support import FLAG, query

import demine
from demine.game.sharing import SharedBoard
from demine.web import allowance, limits

# A mine is opened while a single number proves another cell safe, which makes a drill.
SLIP = str(played(["....", "....", "*.*.", "...*"], "o0,0 f0,2@1 o1,2@2 o2,2@5")).encode()
CODE = str(SharedBoard(demine.Layout(demine.Grid("square", 5, 1), [1, 3]), 0))
SHARED = "board=5x1/2&mode=shared"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with GuestServer(env=os.environ | {"DEMINE_HOME": str(home)}) as running:
        running.file = home / "games.sqlite3"
        yield running
        assert "Traceback" not in running.errors()


def win(player):
    with player.sit() as page:
        page.ask("new", code=CODE)
        for cell in 0, 2, 4:
            page.ask("open", cell)
        assert page.state["status"] == "won"
        return page.state


def test_a_browser_is_known_by_a_cookie_that_is_not_stored(server):
    before = query("SELECT count(*) FROM profiles", server.file)
    guest = server.join()
    assert query("SELECT count(*) FROM profiles", server.file) == before
    cookie, *attributes = (
        guest.request("/games", headers={"sec-fetch-site": "cross-site"})[0].headers["set-cookie"].split("; ")
    )
    assert cookie == guest.headers["Cookie"]
    assert {"HttpOnly", "SameSite=Lax"} < set(attributes)
    first, again, other = (each.ask("/api/profile", {}) for each in (guest, guest, server.join()))
    guest.ask("/api/name/decline", {})
    assert [first["newcomer"], again["newcomer"], guest.ask("/api/profile", {})["newcomer"]] == [
        True,
        True,
        False,
    ]
    assert first["name"] == again["name"] != other["name"]
    token = cookie.partition("=")[2].encode()
    assert (sha256(token).digest(),) in query("SELECT token FROM browsers", server.file)
    assert not any(token in path.read_bytes() for path in server.file.parent.glob("games.*"))


def test_a_default_name_is_never_one_that_is_taken(server):
    guest = server.join()
    taken = f"Guest {int(guest.ask('/api/profile', {})['name'].split()[1]) + 1}"
    assert guest.ask("/api/name", {"name": taken}) == {"name": taken}
    assert server.join().ask("/api/profile", {})["name"] != taken
    assert "1 to 40 characters" in guest.ask("/api/name", {"name": " "})["message"]


def test_no_two_players_have_one_name(server):
    server.join().ask("/api/name", {"name": "Grace H"})
    for name in "Grace H", "grace  h", "Gra\u200bce \uff28", "Player":
        assert "another player" in server.join().ask("/api/name", {"name": name})["message"]


def test_a_private_link_brings_the_profile_back_until_it_is_replaced(server):
    first, second, third = (server.join() for _ in range(3))
    first.ask("/api/profile", {"chosen": {"theme": "dark"}})
    key = first.ask("/api/link", {})["key"]
    win(second)
    assert second.ask("/api/link/follow", {"key": key})["done"] is False
    second.ask("/api/link/follow", {"key": key, "leave": True})
    assert second.ask("/api/profile", {}) == first.ask("/api/profile", {})
    assert not any(key.encode() in path.read_bytes() for path in server.file.parent.glob("games.*"))

    first.ask("/api/link/replace", {})
    assert "was replaced" in third.ask("/api/link/follow", {"key": key})["message"]
    third.ask("/api/link/follow", first.ask("/api/link", {}))
    themes = [each.ask("/api/profile", {})["options"].get("theme") for each in (first, second, third)]
    assert themes == ["dark", None, "dark"]


def test_the_owner_s_cookie_ends_with_the_server():
    with GuestServer() as first:
        owner = first.owner()
        assert owner.ask("/api/profile", {})["guest"] is False
    with GuestServer() as second:
        owner.port = second.port
        owner.request("/")
        assert owner.ask("/api/profile", {})["guest"] is True


def test_other_programs_cookies_do_no_harm(server):
    guest = server.join()
    guest.cookies |= {f"other{number}": "x" * 4000 for number in range(40)}
    with guest.sit() as page:
        assert page.state["player"] == guest.ask("/api/profile", {})["name"]


def test_without_a_cookie_or_the_key_nobody_is_the_owner(server):
    stranger = server.join()
    response, _ = stranger.request("/?owner=wr%C3%B6ng")
    assert (response.status, response.headers["set-cookie"]) == (403, None)
    stranger.cookies = {}
    assert "allow cookies" in stranger.ask("/api/review/latest")["message"]
    for path in "/ws", "/ws/games/flip":
        with stranger.connect(f"{path}?client=a") as socket:
            assert "allow cookies" in json.loads(socket.recv())["message"]
    assert server.owner().ask("/api/profile", {})["name"] == "Player"


def test_each_has_a_game_and_a_name_of_their_own(server):
    ada, bob = server.join(), server.join()
    with ada.sit() as hers, bob.sit() as his, server.owner().sit() as owners, ada.sit("tab") as tab:
        assert hers.state["game"] == tab.state["game"]
        assert len({page.state["game"] for page in (hers, his, owners)}) == 3
        hers.ask("flag", 3)
        his.ask("flag", 4, game=hers.state["game"])
        assert his.state["game"] != hers.state["game"]
        ada.ask("/api/name", {"name": "Ada"})
        tab.until(lambda reply: reply["player"] == "Ada")
        for page in his, owners:
            assert page.ask("dismiss")["player"] != "Ada"
        flags = [page.cells.count(FLAG) for page in (hers, tab, his, owners)]
        assert flags == [1, 1, 0, 0]


def test_no_route_gives_another_s_records(server):
    ada, bob, owner = server.join(), server.join(), server.owner()
    game = win(ada)["result"]["id"]
    [imported] = ada.ask("/api/import", SLIP)["games"]
    ada.ask("/api/players/own", {"name": imported["player"], "is_own": True})
    assert bob.ask("/api/delete", {"game": game}) == {"message": f"the history has no game {game}"}
    assert bob.ask("/api/drills/find", b"") == {"unreviewed": 0}
    assert (ada.ask("/api/drills")["unreviewed"], bob.ask("/api/drills")["unreviewed"]) == (2, 0)
    ada.ask("/api/drills/find", b"")
    drill = ada.ask("/api/drills")["queue"][0]

    for route, body in {
        "statistics?": None,
        "review/bbbv?": None,
        "review/open?": b"",
        "review/download?format=json&": b"",
        "review/play?moves=1&": b"",
    }.items():
        assert "message" not in ada.ask(f"/api/{route}game={game}", body)
        for other, number in (bob, game), (owner, game), (bob, 999):
            refusal = other.ask(f"/api/{route}game={number}", body)
            assert refusal == {"message": f"the history has no game {number}"}
    for route, body in {"play": {"id": drill}, "note": {"id": drill, "clean": False}}.items():
        assert bob.ask(f"/api/drills/{route}", body)["message"].startswith("there is no drill")
        assert "message" not in ada.ask(f"/api/drills/{route}", body)

    def records(player):
        scores, drills = player.ask(f"/api/scores?{SHARED}"), player.ask("/api/drills")
        return [
            *(scores[key] for key in ("best", "history", "categories", "games")),
            player.ask(f"/api/charts?{SHARED}")["charts"]["win_rate"]["games"],
            player.ask("/api/review/latest")["game"],
            drills["waiting"] + drills["ready"] + len(drills["queue"]),
        ]

    hers = records(ada)
    assert all(hers)
    assert not any(records(bob) + records(owner))
    with ada.sit() as page, bob.sit() as his:
        assert (page.state["board"], page.state["status"], his.state["board"]) == (
            "5x1/2",
            "playing",
            "9x9/10",
        )
    # What she has played or imported is still new to him, and his doing so changes nothing of hers.
    assert win(bob)["unranked"] == []
    [copy] = bob.ask("/api/import", SLIP)["games"]
    assert copy["added"]
    assert copy["id"] != imported["id"]
    bob.ask("/api/players/own", {"name": copy["player"], "is_own": True})
    bob.ask("/api/drills/find", b"")
    assert not bob.ask("/api/drills/play", {"id": drill})["about"]["failed"]
    bob.ask("/api/drills/note", {"id": drill, "clean": True})
    assert records(ada) == hers
    assert win(ada)["unranked"] == ["known_board"]


def test_the_related_games_and_their_scores_are_each_player_s_own(server):
    def game_of(player):
        with player.connect("/ws/games/rlogic?client=a") as socket:
            return json.loads(socket.recv())["game"]

    ada, bob = server.join(), server.join()
    assert game_of(ada) != game_of(bob)
    # Her game, as if it had earned a score.
    columns = "profile, name, revision, 0, seed, seed_given, clock_ms, bookmark, data, player"
    scored = f"SELECT 'won', {columns}, 'any', 1, 1, '1', 1 FROM relative_games ORDER BY profile LIMIT 1"
    query(f"INSERT INTO relative_games {scored}", server.file)
    assert [len(player.ask("/api/games/rlogic/scores")) for player in (ada, bob)] == [1, 0]


def test_a_guest_s_boards_files_and_tabs_are_limited(server):
    guest = server.join()
    huge = demine.Layout(demine.Grid("square", 201, 200), [5])
    file = str(played(["*" + "." * 200, *["." * 201] * 199], "o1,0")).encode()
    for route, body in [
        ("grid?grid=201x200", None),
        ("grid?grid=penrose:50x50", None),
        ("mask", {"drawing": "\n".join(["." + "#" * 50] * 50)}),
        ("analysis/board", {"board": "penrose:50x50/9"}),
        ("analysis/odds", {"board": "penrose:50x50/9", "cells": []}),
        ("analysis/read", {"text": file.decode()}),
        ("review/odds?board=201x200/1", b""),
        ("review/play?name=a&moves=0", file),
        ("import", file),
    ]:
        assert "a guest's may have" in guest.ask(f"/api/{route}", body)["message"], route
    assert server.owner().request("/api/grid?grid=201x200")[0].status == 200
    assert guest.ask("/api/options")["max_file"] == limits.LARGEST_GUEST_FILE
    assert "limit is 2,000,000" in guest.ask("/api/import", bytes(limits.LARGEST_GUEST_FILE + 1))["message"]
    with ExitStack() as tabs:
        page, *_ = (tabs.enter_context(guest.sit(f"tab{n}")) for n in range(limits.MOST_SOCKETS_EACH))
        for asked in {"board": "1000x1000/9"}, {"code": str(SharedBoard(huge, 0))}:
            assert "a guest's may have 40,000" in page.ask("new", **asked)["message"]
        with guest.connect("/ws?client=more") as socket:
            assert "close one" in json.loads(socket.recv())["message"]


def test_a_flood_is_slowed_and_loses_nothing(server):
    count = allowance.MESSAGES * allowance.BURST_SECONDS + 101
    with server.join().sit() as page:
        began = time.monotonic()
        for _ in range(count):
            page.post("dismiss")
        assert [page.receive()["ack"] for _ in range(count)] == list(range(1, count + 1))
        assert time.monotonic() - began >= 100 / allowance.MESSAGES


def test_players_outlast_a_restart_and_other_folders_have_other_cookies(server):
    with GuestServer() as first:
        guest, old_link = first.join(), first.owners_link.removeprefix(first.url)
        with guest.sit() as page:
            page.ask("name", name="Ada")
            page.ask("flag", 7)
    assert guest.headers["Cookie"].partition("=")[0] != server.join().headers["Cookie"].partition("=")[0]
    with GuestServer() as second:
        guest.port, owner = second.port, second.owner()
        with guest.sit() as hers, owner.sit() as owners:
            assert (hers.state["player"], hers.cells[7]) == ("Ada", FLAG)
            assert (owners.state["player"], owners.cells.count(FLAG)) == ("Player", 0)
        assert Guest(second.port).request(f"/{old_link}")[0].status == 403
