"""Nobody reaches another player's games, and a guest has limits."""

from functools import partial

import pytest
from app_support import FLAG, query
from review_support import played

import demine
from demine import DemineError
from demine.app import application
from demine.game.sharing import SharedBoard
from demine.storage.profiles import OWNER

# A mine is opened while a single number proves another cell safe, which makes a drill.
SLIP = str(played(["....", "....", "*.*.", "...*"], "o0,0 f0,2@1 o1,2@2 o2,2@5")).encode()
CODE = str(SharedBoard(demine.Layout(demine.Grid("square", 5, 1), [1, 3]), 0))
SHARED = {"board": "5x1/2", "rules": "classic", "first_click": "safe", "mode": "shared"}


class Person:
    def __init__(self, host, name=None):
        profile = host.guest(name) if name else OWNER
        self.call, self.page = partial(host.call, profile=profile), partial(host.page, profile=profile)

    def win(self):
        with self.page() as page:
            page.ask("new", code=CODE)
            for cell in 0, 2, 4:
                page.ask("open", cell)
        assert page.state["status"] == "won"
        return page.state

    def add_as_own(self, data):
        file = self.call("review.upload", name="game", data=data)["file"]
        [game] = self.call("history.add", file=file)["games"]
        self.call("history.set_own_name", name=game["player"], is_own=True)
        return game


def test_a_default_name_is_never_one_that_is_taken(host):
    assert Person(host, "ada").call("profile.rename", name="Guest 2") == "Guest 2"
    assert Person(host, "bob").call("profile.about")["name"] == "Guest 3"


def test_no_two_players_have_one_name(host):
    Person(host, "ada").call("profile.rename", name="Grace H")
    for name in "Grace H", "grace  h", "Gra\u200bce \uff28", "Player":
        with pytest.raises(DemineError, match="another player"):
            Person(host, "bob").call("profile.rename", name=name)


def test_each_has_a_game_and_a_name_of_their_own(host):
    ada = Person(host, "ada")
    hers, tab, his, owners = ada.page(), ada.page("tab"), Person(host, "bob").page(), host.page()
    assert hers.state["game"] == tab.state["game"]
    assert len({page.state["game"] for page in (hers, his, owners)}) == 3
    hers.ask("flag", 3)
    his.ask("flag", 4, game=hers.state["game"])
    assert his.state["game"] != hers.state["game"]
    ada.call("profile.rename", name="Ada")
    assert tab.state["player"] == "Ada"
    assert [page.ask("dismiss")["player"] for page in (his, owners)] == ["Guest 2", "Player"]
    assert [page.cells.count(FLAG) for page in (hers, tab, his, owners)] == [1, 1, 0, 0]


def test_no_method_gives_another_s_records(host):
    ada, bob, owner = Person(host, "ada"), Person(host, "bob"), Person(host)
    game, imported = ada.win()["result"]["id"], ada.add_as_own(SLIP)
    with pytest.raises(DemineError, match=f"^the history has no game {game}$"):
        bob.call("history.delete", game=game)
    assert bob.call("drills.find") == 0
    assert (ada.call("drills.queue")["unreviewed"], bob.call("drills.queue")["unreviewed"]) == (2, 0)
    ada.call("drills.find")
    drill = ada.call("drills.queue")["drills"]["queue"][0]

    for ask in (
        lambda person, number: person.call("history.statistics", game=number),
        lambda person, number: person.call("review.show", source={"game": number}),
        lambda person, number: person.call("review.download", source={"game": number}, format="json"),
        lambda person, number: person.call("review.play_on", source={"game": number}, moves=1),
    ):
        assert ask(ada, game)
        for other, number in (bob, game), (owner, game), (bob, 999):
            with pytest.raises(DemineError, match=f"^the history has no game {number}$"):
                ask(other, number)
    for method, more in {"drills.play": {}, "drills.note": {"clean": False}}.items():
        with pytest.raises(DemineError, match="there is no drill"):
            bob.call(method, id=drill, **more)
        assert ada.call(method, id=drill, **more)

    def records(person):
        scores, drills = person.call("history.scores", category=SHARED), person.call("drills.queue")["drills"]
        return [
            *(scores[key] for key in ("best", "history", "categories")),
            scores["tally"]["games"],
            person.call("history.progress", category=SHARED)["charts"]["win_rate"]["games"],
            person.call("review.latest"),
            drills["waiting"] + drills["ready"] + len(drills["queue"]),
        ]

    hers = records(ada)
    assert all(hers)
    assert not any(records(bob) + records(owner))
    playing, other = ada.page().state, bob.page().state
    assert (playing["board"], playing["status"], other["board"]) == ("5x1/2", "playing", "9x9/10")
    # What she has played or imported is still new to him, and his doing so changes nothing of hers.
    assert bob.win()["unranked"] == []
    copy = bob.add_as_own(SLIP)
    assert copy["added"]
    assert copy["id"] != imported["id"]
    bob.call("drills.find")
    assert not bob.call("drills.play", id=drill)["about"]["failed"]
    bob.call("drills.note", id=drill, clean=True)
    assert records(ada) == hers
    assert ada.win()["unranked"] == ["known_board"]


def test_the_related_games_and_their_scores_are_each_player_s_own(host):
    ada, bob = Person(host, "ada"), Person(host, "bob")
    assert ada.page(room="rlogic").state["game"] != bob.page(room="rlogic").state["game"]
    # Her game, as if it had earned a score.
    columns = "profile, name, revision, 0, seed, seed_given, clock_ms, bookmark, data, player"
    scored = f"SELECT 'won', {columns}, 'any', 1, 1, '1', 1, 0 FROM relative_games ORDER BY profile LIMIT 1"
    query(f"INSERT INTO relative_games {scored}")
    assert [len(person.call("relatives.scores", name="rlogic")) for person in (ada, bob)] == [1, 0]


def test_a_guest_s_boards_are_limited(host):
    guest = Person(host, "ada")
    file = str(played(["*" + "." * 200, *["." * 201] * 199], "o1,0")).encode()
    source = {"file": guest.call("review.upload", name="a", data=file)["file"]}
    for method, arguments in [
        ("boards.geometry", {"grid": "201x200"}),
        ("boards.geometry", {"grid": "penrose:50x50"}),
        ("boards.outline", {"drawing": "\n".join(["." + "#" * 50] * 50)}),
        ("boards.code", {"name": "a", "data": file}),
        ("analysis.empty", {"board": "penrose:50x50/9"}),
        ("analysis.study", {"part": "odds", "position": {"board": "penrose:50x50/9", "cells": []}}),
        ("analysis.read", {"text": file.decode()}),
        ("review.odds", {"board": "201x200/1"}),
        ("review.proof", {"board": "201x200/1", "opened": [0]}),
        ("review.show", {"source": source}),
        ("review.play_on", {"source": source, "moves": 0}),
        ("history.add", source),
    ]:
        with pytest.raises(DemineError, match="a guest's may have"):
            guest.call(method, **arguments)
    assert host.call("boards.geometry", grid="201x200")
    huge, page = demine.Layout(demine.Grid("square", 201, 200), [5]), guest.page()
    for asked in {"board": "1000x1000/9"}, {"code": str(SharedBoard(huge, 0))}:
        assert "a guest's may have 40,000" in page.ask("new", **asked)["message"]


def test_a_guest_s_game_is_open_only_while_it_is_wanted(host, monkeypatch):
    monkeypatch.setattr(application, "MOST_CLASSIC_GAMES", 1)
    ada, bob = Person(host, "ada"), Person(host, "bob")
    with ada.page() as hers:
        hers.ask("flag", 2)
        assert "this server is full" in bob.page().replies[0]["message"]
    with bob.page() as his:
        assert his.cells.count(FLAG) == 0
    with ada.page() as hers:
        assert hers.cells[2] == FLAG
    # A finished game is shown again only for as long as its room stays open.
    ada.win()
    for seconds, status in (590, "won"), (610, "ready"):
        host.wait(seconds)
        with ada.page() as hers:
            assert hers.state["status"] == status
    assert query("SELECT profile FROM seats ORDER BY id") == [(2,), (3,)]
