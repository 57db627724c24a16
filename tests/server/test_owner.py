"""The leaderboards and the owner's table, in process, and a removal on a real server."""

import csv
import json
import random
import shutil
from base64 import b64decode
from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest
from app_support import query, saved_start
from backup_support import backup_of, file_of, parts_of, restore
from daily_support import GamePlayer
from msgspec import Raw
from race_support import RacePage, gather, lay
from websockets.exceptions import ConnectionClosed

from demine.app.registry import method_named
from demine.app.seedbed.field import OpenField
from demine.errors import InvalidNameError, RemovedError, ServingError
from demine.game.sharing import SharedBoard
from demine.relatives.vines.ground import SEED, SPOILT, Ground
from demine.server import leaderboards
from demine.server.guests import Browser, Browsers
from demine.storage import removal
from demine.storage.fields import field_path
from demine.storage.profiles import OWNER
from demine.storage.store import Store

import_module("demine.server.owner")
TOLD = {"knowsWhatIsSeen": True}


def ask(host, method, profile=OWNER, **arguments):
    browser = Browser(Browsers(host.application, "key", str), host.player(profile), None, "localhost")
    answer = host.run(method_named(method).call(browser, json.dumps(arguments)))
    return json.loads(bytes(answer)) if isinstance(answer, Raw) else answer


def guests(host, *names):
    players = [GamePlayer(host, host.guest(name)) for name in names]
    for player, name in zip(players, names, strict=True):
        player.call("profile.rename", name=name)
        player.call("profile.about", chosen=TOLD)
    return players


def places(host, category, profile=OWNER, **day):
    rows = ask(host, "leaderboards.places", profile, category=category, **day)["places"]
    return [tuple(value for key, value in row.items() if key != "is_you") for row in rows]


def test_a_leaderboard_agrees_with_the_games_whatever_is_deleted_or_restored(host):
    rng, players = random.Random(3), guests(host, "Ada", "Bob", "Cy")
    games = {player: [] for player in players}
    for turn in range(24):
        player, wins, seconds = rng.choice(players), rng.random() < 0.6, rng.randrange(1, 4)
        state = player.game(wins, seconds)
        if is_deleted := rng.random() < 0.4:
            backup = backup_of(host, player.profile)
            player.call("history.delete", game=state["result"]["id"])
            if rng.random() < 0.5:
                restore(host, backup, player.profile)
        games[player].append((wins, (1000 * seconds, turn) if wins and not is_deleted else None))
    expected = []
    for player, own in games.items():
        text = "".join("-w"[wins] for wins, _ in own)
        figures = len(own), text.count("w"), max(map(len, text.split("-")))
        expected.append((min(time for _, time in own if time), player.page.state["player"], *figures))
    expected = [(place, name, ms, *rest) for place, ((ms, _), name, *rest) in enumerate(sorted(expected), 1)]
    assert places(host, state["category"]) == expected


def test_restored_imported_and_helped_games_are_on_no_leaderboard(host):
    ada, bob, cy = guests(host, "Ada", "Bob", "Cy")
    daily, game = ada.daily("2027-03-01T12:00"), ada.game()
    restore(host, backup_of(host, ada.profile), bob.profile)
    for state in daily, game:
        data = ada.call("review.download", source={"game": state["result"]["id"]}, format="json")["data"]
        cy.call("history.add", file=cy.call("review.upload", name="a.json", data=b64decode(data))["file"])
    assert query("SELECT count(*) FROM history") == [(6,)]
    assert bob.daily(seconds=0.1)["unranked"] == ["known_board"]
    for category, day in (
        (daily["category"], "2027-03-01"),
        (daily["category"], None),
        (game["category"], None),
    ):
        for player in bob, cy:
            assert places(host, category, player.profile, day=day) == [(1, "Ada", 1000, 1, 1, 1)]
    table = ask(host, "owner.guests")["guests"]
    assert [(row["games"], row["wins"]) for row in table] == [(2, 2), (1, 0), (0, 0)]
    assert cy.call("daily.calendar")["streak"] == 0


@pytest.mark.parametrize("extension", ["json", "evf", "code"])
def test_a_board_that_was_seen_in_a_file_is_not_ranked_afterwards(host, extension):
    ada, bob, cy = guests(host, "Ada", "Bob", "Cy")
    source = {"game": ada.daily("2027-03-01T12:00")["result"]["id"]}
    start = saved_start(ada.page.state["game"])
    code = str(SharedBoard(start.layout, start.marked_start))
    if extension == "code":
        name, data = "a.txt", code.encode()
    else:
        name, data = (
            f"a.{extension}",
            b64decode(ada.call("review.download", source=source, format=extension)["data"]),
        )
    for player in bob, cy:
        player.call("review.upload", name=name, data=data)
    assert bob.daily()["unranked"] == cy.page.ask("new", code=code)["unranked"] == ["known_board"]


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_backup_that_names_the_game_in_progress_does_not_hide_its_loss(host, is_deleted):
    [ada] = guests(host, "Ada")
    first = ada.daily("2027-03-01T12:00")
    if is_deleted:
        ada.call("history.delete", game=first["result"]["id"])
    parts = parts_of(backup_of(host, ada.profile))
    ending = ada.begin(day="2027-03-01", board="6x6/7")["game"] + ":2"
    [[game]] = [part["games"] for part in parts if "games" in part]
    game["id"] = ending
    restore(host, file_of(parts), ada.profile)
    lost = ada.finish(wins=False)
    ada.call("history.delete", game=lost["result"]["id"])
    for day in None, "2027-03-01":
        assert places(host, lost["category"], ada.profile, day=day) == [(None, "Ada", None, 1, 0, 0)]


def test_a_backup_cannot_say_how_accurate_a_game_here_was(host):
    [ada] = guests(host, "Ada")
    source = {"game": ada.daily("2027-03-01T12:00", wins=False)["result"]["id"]}
    parts = parts_of(backup_of(host, ada.profile))
    [[game]] = [part["games"] for part in parts if "games" in part]
    game["review"] = {"accuracy": 1}
    restore(host, file_of(parts), ada.profile)
    ask(host, "owner.review")
    accuracy = ada.call("review.show", source=source)["review"]["accuracy"]
    assert ask(host, "owner.guests")["guests"][0]["accuracy"] == accuracy < 1


def test_a_private_link_asks_before_it_leaves_puzzles_or_races_behind(host, monkeypatch):
    lay(monkeypatch)
    _, racer = gather(host, ["Ada"])
    racer.start()
    racer.clear()
    host.store.of(solver := host.guest("Bo")).puzzles.answer("a", 1000, is_solved=True, now=0)
    host.guest("key")
    switches = [
        ask(host, "guests.come_back", each, key="key") for each in (racer.profile, solver, host.guest())
    ]
    assert [switch["done"] for switch in switches] == [False, False, True]


def test_each_daily_board_has_its_own_leaderboard_with_the_asker_always_on_it(host, monkeypatch):
    monkeypatch.setattr(leaderboards, "MOST_PLACES", 1)
    ada, bob, cy = guests(host, "Ada", "Bob", "Cy")
    ada.daily("2027-03-01T12:00", seconds=3), bob.daily(seconds=2)
    cy.call("history.delete", game=cy.daily(wins=False)["result"]["id"])
    cy.daily(seconds=0.5)
    category = ada.daily("2027-03-02T12:00", seconds=1)["category"]
    first = partial(places, host, category, day="2027-03-01")
    assert first(ada.profile) == [(1, "Bob", 2000, 1, 1, 1), (2, "Ada", 3000, 1, 1, 1)]
    assert first(cy.profile) == [(1, "Bob", 2000, 1, 1, 1), (None, "Cy", None, 1, 0, 0)]
    assert places(host, category, day="2027-03-02") == [(1, "Ada", 1000, 1, 1, 1)]
    assert places(host, category) == [(1, "Ada", 1000, 2, 2, 2)]


def test_an_upgrade_puts_the_games_of_1_0_0_on_the_leaderboards(home):
    shutil.copytree(Path(__file__).parents[1] / "stored/1.0.0/home", home)
    tallies = query("SELECT category, profile, played, won, streak, best_streak FROM tallies WHERE played")
    Store().close()
    standings = query(
        "SELECT category, profile, played, won, streak, best_streak FROM standings WHERE played"
    )
    assert sorted(standings) == sorted(tallies) != []


def test_a_guest_is_shown_to_others_only_once_they_have_been_told(host):
    [ada], early = guests(host, "Ada"), GamePlayer(host, host.guest("from 1.0.0"))
    daily, game = early.daily("2027-03-01T12:00")["category"], early.game()["category"]
    boards, row = [(daily, "2027-03-01"), (daily, None), (game, None)], (1, "Guest 2", 1000, 1, 1, 1)
    for category, day in boards:
        assert places(host, category, early.profile, day=day) == [row]
        for viewer in ada.profile, OWNER:
            shown = ask(host, "leaderboards.places", viewer, category=category, day=day)
            assert (shown["places"], shown["players"], shown["categories"]) == ([], 0, [category])
    early.call("profile.about", chosen=TOLD)
    assert [places(host, category, ada.profile, day=day) for category, day in boards] == [[row]] * 3


def test_the_table_has_each_guest_s_work_and_deleting_a_game_improves_nothing(host):
    [ada] = guests(host, "Ada")
    ada.call("profile.about", chosen={"lesson.1-2-1": True, "lesson.made-up": True})
    for code, is_solved in ("a", True), ("b", False):
        host.store.of(ada.profile).puzzles.answer(code, 1000, is_solved=is_solved, now=0)
    numbers = [ada.daily(f"2027-03-0{day}T12:00", wins=day > 1)["result"]["id"] for day in (1, 2)]
    reviews = [ada.call("review.show", source={"game": number}) for number in numbers]
    accuracies = [review["review"]["accuracy"] for review in reviews]
    assert accuracies[0] < accuracies[1]
    ada.call("history.delete", game=numbers[0])
    assert ask(host, "owner.guests")["guests"][0]["unreviewed"] == 1
    ask(host, "owner.review")
    [row] = csv.DictReader(ask(host, "owner.export").decode("utf-8-sig").splitlines())
    assert float(row.pop("accuracy")) == pytest.approx(sum(accuracies) / 2, abs=1e-4)
    assert [*row.values()] == ["Ada", "2", "2", "1", "2", "1", "1", "2027-03-02"]


def test_names_stay_text_in_the_export(host):
    guests(host, '=cmd|"x"', "1-2", "Zoë, Jr.")
    rows = csv.reader(ask(host, "owner.export").decode("utf-8-sig").splitlines())
    assert [row[0] for row in rows] == ["name", "'1-2", '\'=cmd|"x"', "Zoë, Jr."]


def test_only_the_owner_manages_guests_and_a_new_name_shows_everywhere(host):
    ada, bob = guests(host, "Ada", "Rude")
    category = bob.game()["category"]
    with closing(OpenField(host.store)) as field:
        account = field.amend(bob.profile)
        account.name, account.gardener.best = "Rude", 5
        field.save()
    one = {"guest": bob.profile}
    asked = {"guests": {}, "review": {}, "export": {}, "remove": one, "rename": one | {"name": "x"}}
    for name, arguments in asked.items():
        with pytest.raises(ServingError, match="only the owner"):
            ask(host, f"owner.{name}", ada.profile, **arguments)
    for number in OWNER, 99, -1, 2**64 - 1:
        with pytest.raises(ServingError, match="no such guest"):
            ask(host, "owner.remove", guest=number)
    with pytest.raises(InvalidNameError):
        ask(host, "owner.rename", name="ada", **one)
    ask(host, "owner.rename", name="Bob", **one)
    assert bob.page.state["player"] == places(host, category)[0][1] == "Bob"
    assert "Rude" not in str(ada.call("relatives.scores", name="vines"))


def contents():
    tables = query("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: query(f"SELECT * FROM {name}") for (name,) in tables}


def test_a_removal_leaves_the_file_as_if_the_guest_had_never_come(host, monkeypatch):
    monkeypatch.setattr(removal, "GAMES_AT_ONCE", 2)
    query("CREATE TABLE later (profile REFERENCES profiles, name, PRIMARY KEY (profile, name))")
    query("CREATE TABLE parts (who, what, FOREIGN KEY (who, what) REFERENCES later)")

    def busy(name):
        [player] = guests(host, name)
        player.daily(wins=False), player.game(), player.call("drills.find")
        player.call("history.delete", game=player.game()["result"]["id"])
        player.game(), player.begin(board="4x4/14"), player.page.ask("pause")
        player.call("history.set_own_name", name="x", is_own=True)
        host.page("b", "flip", player.profile).ask("new", options={})
        host.store.of(player.profile).puzzles.answer("a", 1000, is_solved=True, now=0)
        for table in "later", "parts":
            query(f"INSERT INTO {table} VALUES ({player.profile}, 'a')")
        return player

    busy("Ada")
    before, bob = contents(), busy("Bob")
    stale = host.player(bob.profile)
    ask(host, "owner.remove", guest=bob.profile)
    after = contents()
    assert {name for name in before if before[name] != after[name]} == {"deleted", "removed_browsers"}
    assert bob.page.visit.cancelled()
    for attempt in stale.store.profile.name, partial(host.guest, "Bob"):
        with pytest.raises(RemovedError):
            attempt()
    [cy] = guests(host, "Cy")
    assert cy.profile > bob.profile
    assert cy.game()["result"]["id"] > 8


def test_every_column_that_holds_a_player_is_a_key_that_a_removal_can_follow(host):
    loose = (
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
        "WHERE c.name = 'profile' "
        'AND NOT EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name) WHERE "from" = c.name)'
    )
    assert query(loose) == []


@pytest.mark.parametrize("is_open", [True, False])
def test_a_removed_guest_leaves_seedbed_with_nothing_waiting_on_them(host, home, is_open):
    ground, path = Ground(7, lambda chunk: None), field_path(home, 7)
    seeds = [{"x": x, "y": -99} for x in range(400) if ground[x, -99] == SEED]
    ada, bob = (host.page("a", "vines", host.guest(name), seed="7") for name in ("Ada", "Bob"))
    for page, tool, spot in (ada, "flag", seeds[9]), (bob, "flag", seeds[0]), (bob, "dig", seeds[1]):
        page.post("work", tool=tool, **spot)
    host.wait(0.05)
    if not is_open:
        host.do(host.application._fields.close)
    assert len(query("SELECT * FROM errands", path)) == 3
    ask(host, "owner.remove", guest=host.guest("Bob"))
    assert query("SELECT owner FROM errands", path) == [(host.guest("Ada"),)]
    assert not any(SPOILT in cells for (cells,) in query("SELECT cells FROM chunks", path))
    host.wait(10)
    assert query("SELECT id FROM players", path) == [(host.guest("Ada"),)]


@pytest.mark.parametrize("is_open", [True, False])
def test_a_race_goes_on_when_its_organiser_is_removed_in_a_round(host, monkeypatch, is_open):
    lay(monkeypatch)
    code, ada, bo = gather(host, rounds=3)
    ada.start(), ada.clear(), bo.clear(), ada.start(), ada.ask("open", 4)
    if not is_open:
        ada.close(), bo.close(), host.do(host.application.races.close)
    ask(host, "owner.remove", guest=ada.profile)
    bo = bo if is_open else RacePage(host, code, bo.profile)
    bo.clear(), host.wait(1), bo.start(), bo.clear(), host.wait(1)
    assert ([row[:2] for row in bo.table], bo.about["phase"]) == ([("Bo", 1)], "finished")
    assert query("SELECT DISTINCT profile FROM race_places") == [(bo.profile,)]
    assert query("PRAGMA foreign_key_check") == []


def test_a_removed_guest_s_sockets_cookie_and_link_end_and_they_can_join_again(server):
    owner, bob = server.owner(), server.join()
    key, old = bob.call("guests.private_key"), dict(bob.cookies)
    bob.call("profile.rename", name="Soon gone")
    [number] = [row["id"] for row in owner.call("owner.guests")["guests"] if row["name"] == "Soon gone"]

    def closing_code(socket):
        with pytest.raises(ConnectionClosed) as closed:
            [*iter(partial(socket.recv, 60), None)]
        return closed.value.rcvd.code

    with bob.play() as game:
        assert owner.call("owner.remove", guest=number) is None
        assert closing_code(game.socket) == 4000
    with bob.connect("/ws?client=a") as socket:
        assert closing_code(socket) == 4000
    assert bob.call("profile.about")["code"] == "removed"
    assert (b"You were removed" in bob.request("/drills")[1], bob.cookies) == (True, old)
    bob.request("/?again")
    assert bob.call("profile.about")["newcomer"]
    assert bob.call("guests.private_key") != key
    assert "was replaced" in bob.call("guests.come_back", key=key)["message"]
