import sqlite3
from contextlib import closing

import pytest
from app_support import LocalHost, query

from demine.app.seedbed.field import OpenField
from demine.errors import StorageError, UnusableFileError
from demine.relatives.vines.ground import EMPTY, SEED, Ground
from demine.storage import fields
from demine.storage.fields import field_path

GROUND = Ground(7, lambda chunk: None)
LONE_HOLES = [(x, 99) for x in range(400) if GROUND[x, 99] == EMPTY and GROUND.number((x, 99))]
SEEDS = [(x, -99) for x in range(400) if GROUND[x, -99] == SEED]
TOOLS = "dig", "flag", "inspect"


class Tab:
    def __init__(self, host, guest="guest", client="a", seed="7"):
        self.host, self.profile = host, host.guest(guest)
        self.page = host.page(client, "vines", self.profile, **({"seed": seed} if seed else {}))
        host.wait(0.02)
        self.greeting = self.page.replies[0]
        self.page.seq = self.greeting.get("ack", 0)

    def send(self, kind, spot=None, **more):
        more |= {"x": spot[0], "y": spot[1]} if spot else {}
        return self.page.post("work", tool=kind, **more) if kind in TOOLS else self.page.post(kind, **more)

    def do(self, kind, spot=None, **more):
        seq = self.send(kind, spot, **more)
        self.host.wait(0.02)
        return self.page.reply_to(seq)

    def all(self, kind):
        return [item for reply in self.page.replies for item in reply.get("items", []) if item["is"] == kind]

    @property
    def me(self):
        return self.all("me")[-1]


def test_a_page_hears_of_what_it_can_see_and_of_no_secret(host, home):
    ann, bob, cat = (Tab(host, name, seed=None) for name in ("ann", "bob", "cat"))
    bob.do("look", (-1, -1), width=9, height=9)
    cat.do("look", (50, 50), width=2, height=2)
    host.call("profile.rename", name='<b>"Ann"</b>', profile=ann.profile)
    host.wait(0.1)
    ann.do("flag", (100, 100))
    bob.do("inspect", (0, 0))
    cat.do("inspect", (800, 800))
    assert bob.all("person")[-1] == {
        "is": "person",
        "id": ann.me["id"],
        "name": '<b>"Ann"</b>',
        "spot": [100, 100],
    }
    assert bob.all("chunk")[-1]["errands"][0]["spot"] == [100, 100]
    assert any("0" in chunk["cells"] for chunk in bob.all("chunk"))
    assert (len(cat.all("chunk")), cat.all("person"), cat.all("event")) == (4, [], [])
    ann.page.close()
    host.wait(0.2)
    assert bob.all("gone")[-1] == {"is": "gone", "id": ann.me["id"]}
    [(seed,)] = query("SELECT seed FROM field", field_path(home))
    assert len(seed) > 20
    assert not any(seed in text or "*" in text for text in bob.page.received)


def test_an_answered_move_is_saved_and_is_not_doubled_after_a_restart(host, home):
    tab = Tab(host)
    tab.do("flag", SEEDS[0])
    for spot in LONE_HOLES[:12]:
        tab.send("dig", spot)
    assert tab.do("buy_carrot")["type"] == "news"
    before = tab.me
    assert query("SELECT points, flags, bookmark FROM players", field_path(home, 7)) == [(7, 9, "a:14")]
    host.close()
    with LocalHost() as host:
        tab = Tab(host)
        assert (tab.greeting["ack"], tab.me) == (14, before)
        tab.page.seq -= 1
        tab.do("buy_carrot")
        tab.do("look", (0, -7), width=9, height=1)
        assert tab.me == before
        assert [tuple(one["spot"]) for chunk in tab.all("chunk") for one in chunk["errands"]] == SEEDS[:1]
        (table,) = host.call("relatives.scores", name="vines", seed="7")
        assert table["category"] == "Most points held"
        assert [(one["player"], one["text"]) for one in table["best"]] == [("Guest 1", "12")]
        assert host.call("relatives.scores", name="vines") == []


def test_a_failed_write_is_told_and_the_move_can_be_sent_again(host, home):
    tab = Tab(host)
    with closing(sqlite3.connect(field_path(home, 7))) as file:
        file.execute("BEGIN IMMEDIATE")
        assert tab.do("dig", LONE_HOLES[0]) is None
    assert "another program keeps it locked" in tab.page.replies[-1]["message"]
    assert Tab(host).greeting == tab.page.replies[-1]
    host.wait(0.5)
    tab = Tab(host)
    assert (tab.greeting["ack"], tab.me["points"]) == (0, 0)
    tab.do("dig", LONE_HOLES[0])
    assert tab.me["points"] == 1


def test_a_field_that_another_process_has_open_is_refused(host):
    with closing(OpenField(host.store, 8)):
        assert "another demine server" in Tab(host, seed="8").greeting["message"]
    assert "a seed is a whole number" in Tab(host, seed="a/b").greeting["message"]


def test_a_field_closes_once_its_players_have_left(host):
    Tab(host).page.close()
    host.wait(1)
    OpenField(host.store, 7).close()


def test_a_player_is_paced_over_all_their_tabs_and_loses_nothing(host):
    tabs = [Tab(host, client=client) for client in "ab"]
    for place, spot in enumerate(LONE_HOLES[1:51]):
        tabs[place % 2].send("dig", spot)
    # Forty at once, and the other ten at twenty a second.
    for seconds, points in (0.02, 40), (0.25, 45), (0.25, 50):
        host.wait(seconds)
        assert max(tab.me["points"] for tab in tabs) == points


@pytest.mark.parametrize(
    ("messages", "words"),
    [
        (["x" * 1025], "at most 1024 characters"),
        (['{"seq":1,"type":"look","x":0,"y":0,"width":10,"height":1}'] * 10, "width"),
        ([b"\xff", "[", '{"seq":1,"type":"work","tool":"dig","x":1e99,"y":0}'] * 3 + ["{}"], "malformed"),
    ],
)
def test_a_broken_client_is_told_why_and_sent_away(host, messages, words):
    page = Tab(host).page
    for message in messages:
        assert not page.visit.done()
        page.say(message)
    assert page.visit.done()
    assert words in page.replies[-1]["message"]


def test_a_field_comes_back_exactly_and_forgets_who_has_left(host):
    with closing(OpenField(host.store, 7)) as field:
        ann, bob = field.account(1).gardener, field.account(2).gardener
        field.world.dig(ann, SEEDS[0])
        field.world.flag(ann, SEEDS[1])
        field.world.advance()
        field.world.inspect(bob, SEEDS[2])
        field.save()
    with closing(OpenField(host.store, 7)) as again:
        assert (again.world.turn, again.world.errands) == (1, field.world.errands)
        assert (again.world.players, again.account(2).gardener) == ({1: ann, 2: bob}, bob)
        for _ in range(61):
            again.world.advance()
        assert {"tidied"} < {event.kind for event in again.save().events}
        again.forget_all_but({2})
        assert list(again.accounts) == list(again.world.players) == [2]


def test_fields_with_a_chosen_seed_are_few(host, monkeypatch):
    monkeypatch.setattr(fields, "MOST_SEEDED_FIELDS", 2)
    for seed in 1, -1, 1, None:
        OpenField(host.store, seed).close()
    with pytest.raises(StorageError, match="already 2 fields"):
        OpenField(host.store, 2)


@pytest.mark.parametrize("harm", ["UPDATE chunks SET cells = x'00'", "UPDATE field SET seed = 'x'"])
def test_damage_is_named(host, home, harm):
    OpenField(host.store, 7).close()
    with closing(sqlite3.connect(field_path(home, 7))) as file, file:
        file.execute(harm)
    with pytest.raises(UnusableFileError, match="is damaged"), closing(OpenField(host.store, 7)) as field:
        field.store.chunks(range(-2, 3), range(-2, 3))
