"""No result is lost to a reload, a restart or a failing file, and old races make way for new ones."""

import sqlite3
from contextlib import closing

import pytest
from app_support import FLAG, LocalHost, query
from race_support import BOARD, SAFE, RacePage, gather, lay

from demine.errors import DemineError
from demine.storage.store import database_path

DAY_MS = 24 * 3600_000


@pytest.fixture(autouse=True)
def laid(monkeypatch):
    lay(monkeypatch)


def copy_of_the_file(folder):
    """What a server that was killed now would leave."""
    folder.mkdir()
    with (
        closing(sqlite3.connect(database_path())) as file,
        closing(sqlite3.connect(folder / "games.sqlite3")) as copy,
    ):
        file.backup(copy)
    return folder


def test_a_killed_server_goes_on_with_its_clock_where_it_stood(host, tmp_path):
    code, ada, bo, cy = gather(host, ("Ada", "Bo", "Cy"), ["fierce"], rounds=2)
    ada.start()
    for page in ada, bo, cy:
        page.clear()
    ada.start()
    ada.clear()
    cy.ask("give_up")
    host.wait(7)
    bo.ask("open", 3)
    bo.ask("flag", 6)
    host.wait(0.3)
    with LocalHost(folder=copy_of_the_file(tmp_path / "copy")) as again:
        again.epoch_ms += 3600_000
        back = RacePage(again, code, bo.profile)
        assert (back.seq, back.cells, back.rounds, back.progress) == (
            bo.seq,
            bo.cells,
            bo.rounds,
            bo.progress,
        )
        assert {key: racer | {"away": 0} for key, racer in back.racers.items()} == {
            key: racer | {"away": 0} for key, racer in bo.racers.items()
        }
        back.ask("flag", 6, seq=bo.seq)
        assert back.cells[6] == FLAG
        back.clear()
        [finish] = [finish for finish in back.rounds[1] if finish[0] == back.you]
        assert (back.about["phase"], finish[4] // 1000) == ("finished", 17)


def test_a_move_that_could_not_be_saved_is_not_answered_and_counts_once_when_sent_again(host):
    code, ada, _ = gather(host)
    ada.start()
    host.store.database.patience = 0.001
    with closing(sqlite3.connect(database_path(), isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        seq = ada.post("flag", 3)
        assert ada.reply_to(seq) is None
        assert "locked" in ada.latest("error")["message"]
    host.wait(1)
    back = RacePage(host, code, ada.profile)
    assert back.seq == seq - 1
    assert back.ask("flag", 3)["changes"] == [3, FLAG]


def test_the_clock_runs_on_while_a_racer_reloads_and_both_tabs_show_one_game(host):
    code, ada, _ = gather(host)
    ada.start()
    ada.clear(SAFE[:2])
    ada.close()
    host.wait(20)
    first, second = (RacePage(host, code, ada.profile, client) for client in "ab")
    assert (first.cells, first.state["clock_ms"] // 1000) == (ada.cells, 20)
    first.ask("open", 7)
    assert second.cells == first.cells != ada.cells


def test_old_races_are_cleared_and_leave_everyone_their_games_and_places(host, tmp_path):
    code, ada, bo = gather(host)
    ada.start()
    ada.clear()
    with LocalHost(folder=copy_of_the_file(tmp_path / "copy")) as later:
        later.epoch_ms += 29 * DAY_MS
        later.call("races.create", settings={})
        assert [race["code"] for race in later.call("races.mine", profile=bo.profile)["races"]] == [code]
        later.epoch_ms += 2 * DAY_MS
        later.call("races.create", settings={})
        own = later.call("races.mine", profile=ada.profile)
        assert (own["races"], own["places"][0]["place"]) == ([], 1)
        assert later.store.of(ada.profile).history.game(1).entry.status == "won"
        for table in "race_rounds", "race_runs", "race_moves":
            assert query(f"SELECT * FROM {table}", later.store.database.path) == []


def test_a_guests_sixth_race_replaces_the_oldest_that_nobody_is_in(host):
    guest, codes = host.guest(), []
    for _ in range(6):
        codes.append(host.call("races.create", settings={"board": BOARD}, profile=guest))
        if len(codes) != 2:
            RacePage(host, codes[-1], guest)
        host.wait(0.01)
    assert {race["code"] for race in host.call("races.mine", profile=guest)["races"]} == {*codes} - {codes[1]}
    with pytest.raises(DemineError, match="5 races in use"):
        host.call("races.create", settings={}, profile=guest)


@pytest.mark.parametrize("is_open", [True, False])
def test_removing_a_guest_from_the_server_leaves_their_race_to_the_others(host, is_open):
    code, ada, bo = gather(host, rounds=3)
    ada.start()
    ada.clear()
    bo.clear()
    ada.start()
    ada.clear(SAFE[:1])
    if not is_open:
        host.do(host.application.races.close)
    host.run(host.application.remove(host.player(ada.profile)))
    assert query("PRAGMA foreign_key_check") == []
    assert query("SELECT profile FROM race_entrants UNION SELECT profile FROM race_places") == [(bo.profile,)]
    bo = RacePage(host, code, bo.profile, "again")
    bo.clear()
    assert (bo.table, bo.about["organiser"], bo.about["starter"]) == ([("Bo", 1, 2)], None, bo.you)
    assert query("SELECT * FROM race_moves") == []


def test_a_second_process_does_not_run_the_same_races(host):
    code, *_ = gather(host)
    with LocalHost() as other:
        assert "another demine" in RacePage(other, code).latest("error")["message"]


def test_a_backup_carries_the_games_and_the_places(host, tmp_path):
    _, ada, bo = gather(host)
    ada.start()
    bo.clear()
    ada.clear()

    def finish(host, task, **who):
        while (step := host.call("backup.step", task=task, **who))["progress"]:
            pass
        return step

    finish(host, task := host.call("backup.make", profile=ada.profile), profile=ada.profile)
    data = host.call("backup.file", task=task, profile=ada.profile)
    with LocalHost(folder=tmp_path / "elsewhere") as other:
        assert (
            finish(other, other.call("backup.restore", data=data))["told"][0]
            == "Added: 1 game, 1 race result."
        )
        assert (
            finish(other, other.call("backup.restore", data=data))["told"][0] == "There was nothing to add."
        )
        assert other.call("races.mine")["places"] == host.call("races.mine", profile=ada.profile)["places"]


def test_a_place_stays_when_the_robot_that_won_is_changed_for_a_rematch(host):
    _, ada = gather(host, ["Ada"], robots=["fierce"])
    ada.start()
    ada.ask("give_up")
    for pace, on in ("gentle", True), ("fierce", False):
        ada.ask("robot", pace=pace, on=on)
        [place] = host.call("races.mine", profile=ada.profile)["places"]
        assert (place["place"], place["racers"]) == (2, 2)
