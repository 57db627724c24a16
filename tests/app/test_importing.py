import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from app_support import EPOCH_MS, add_games, plant, query
from review_support import played
from support import run_demine, wait_until

import demine
from demine.app.importing import ImportedGame
from demine.errors import InvalidRecordError
from demine.game.ranking import Category, Entry, Tally
from demine.game.sharing import SharedBoard
from demine.storage.history import History
from demine.storage.store import Store

ROWS = [".*.*."]
CATEGORY = Category("5x1/2", "classic", "safe")
WIN = replace(played(ROWS, "o0,0 o2,0@1 o4,0@2"), player="Ada", date=datetime(2009, 5, 1, tzinfo=UTC))


def add(*replays):
    with closing(Store()) as store:
        return [ImportedGame.of(replay, EPOCH_MS).add_to(store.of().history) for replay in replays]


def read(function, *arguments):
    with closing(Store()) as store:
        return function(store.of().history, *arguments)


def replay_of(history, number):
    return history.game(number).replay()


def test_an_import_stands_at_its_own_date_and_leaves_the_ranking_alone():
    add_games([("won", 9000)] * 60, board="5x1/2")
    best = read(History.best, CATEGORY)
    [(number, _), _] = add(WIN, replace(played(ROWS, "o0,0 o1,0@1"), date=WIN.date))
    assert read(History.best, CATEGORY) == best
    assert read(History.tally, CATEGORY) == Tally(62, 60, 60, 60, 60)
    query("INSERT INTO own_names SELECT DISTINCT profile, player FROM history")
    first, _ = read(History.page, CATEGORY)
    rest, more = read(History.page, CATEGORY, first[-1].id)
    assert (len(first + rest), more) == (62, False)
    assert rest[-2] == Entry("Ada", 1241136002000, "won", 2000, 3, 3, 3, True, ("imported",), number)
    assert read(replay_of, number) == WIN


def test_only_the_same_game_is_known_again():
    wasteful = played(ROWS, "o0,0 o0,0 f1,0 o2,0@1 o4,0@2")
    same = [replace(WIN, player="", date=None), replace(WIN, time=2.009), wasteful]
    others = [
        replace(WIN, time=2.02),
        played(ROWS, "o4,0 o2,0@1 o0,0@2"),
        played([".*.*.*"], "o0,0 o2,0@1 o4,0@2"),
    ]
    assert add(WIN, *same, *others) == [(1, True), *[(1, False)] * 3, (2, True), (3, True), (4, True)]


def test_a_game_played_here_is_known_after_a_trip_through_another_format(host, tmp_path):
    plant()
    session = host.classic()
    for cell in 0, 2, 4:
        session.open(cell)
    number = session.state.result.id
    demine.write(read(replay_of, number), tmp_path / "game.evf")
    assert add(demine.read(tmp_path / "game.evf")) == [(number, False)]


def test_real_replays_keep_their_mouse_and_are_known_in_other_formats(shared, tmp_path):
    for path in sorted((shared / "replays").glob("*-beginner-1.*")):
        replay = demine.read(path)
        [(number, is_new)] = add(replay)
        assert is_new
        assert read(replay_of, number).mouse == replay.mouse != ()
        for name in "copy.evf", "copy.rawvf", "copy.json":
            demine.write(replay, tmp_path / name)
            assert add(demine.read(tmp_path / name)) == [(number, False)], (path.name, name)
    assert number == 4


def test_odd_games():
    add(replace(played(ROWS, "o0,0"), date=datetime(9999, 12, 31, tzinfo=UTC)), played(ROWS, "o2,0 o4,0 u"))
    assert query(f"SELECT status, unranked, ended = {EPOCH_MS} FROM history") == [
        ("abandoned", "imported", 1),
        ("abandoned", "imported undo undated", 1),
    ]
    with pytest.raises(InvalidRecordError, match="no cell was opened"):
        add(played(ROWS, "f0,0"))
    for number in 3, -1, 2**70:
        with pytest.raises(InvalidRecordError, match="the history has no game"):
            read(replay_of, number)


def test_the_command_outlasts_a_bad_file_and_a_kill(tmp_path):
    folder = tmp_path / "replays"
    folder.mkdir()
    for seconds in range(12):
        demine.write(replace(WIN, time=10 + seconds), folder / f"{seconds}.json")
    (folder / "0.avf").write_bytes(b"\0broken")
    # Killed inside the transaction of the sixth game, after its rows are written.
    script = f"""
import time
from demine.cli import app
from demine.game.sharing import SharedBoard
from demine.storage.history import History
add = History.add
def stalling(*arguments):
    if (placing := add(*arguments)).id == 6:
        open({str(tmp_path / "stalled")!r}, "w").close()
        time.sleep(120)
    return placing
History.add = stalling
app(["import", {str(folder)!r}])
"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as process:
        try:
            wait_until((tmp_path / "stalled").exists)
        finally:
            process.kill()
    done = run_demine("import", folder)
    assert (done.returncode, done.stdout) == (1, "Imported 7 games; 5 were in the history already.\n")
    assert "0.avf" in done.stderr
    counts = (
        "SELECT count(DISTINCT ms), (SELECT count(*) FROM records), (SELECT games FROM tallies) FROM history"
    )
    assert query(counts) == [(12, 12, 12)]


def test_an_imported_board_is_known_when_its_code_comes(host, tmp_path):
    (tmp_path / "a.json").write_text(str(WIN))
    assert run_demine("import", tmp_path / "a.json").returncode == 0
    assert host.page().ask("new", code=str(SharedBoard(WIN.layout, 0)))["unranked"] == ["known_board"]
