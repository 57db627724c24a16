import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from app_support import LocalHost, add_games, plant, query

from demine.errors import StorageError
from demine.storage import database as database_module
from demine.storage.database import Database
from demine.storage.profiles import OWNER
from demine.storage.schema import GAMES
from demine.storage.store import Store, database_path


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def scramble(path, name):
    [(page,)] = query(f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    overwrite(path, (page - 1) * 4096, b"\xa5" * 4096)


def replace_with_another_database(path):
    path.unlink()
    query("CREATE TABLE recipes (name)")


FAULTS = {
    "text": (lambda path: path.write_text("my shopping list\n" * 99), "is damaged"),
    "one byte": (lambda path: path.write_bytes(b"S"), "too short"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
    "header": (lambda path: overwrite(path, 0, bytes(16)), "is damaged"),
    "history": (lambda path: scramble(path, "history"), "is damaged"),
    "index": (lambda path: scramble(path, "best_times"), "is damaged"),
    "records": (lambda path: scramble(path, "records"), "is damaged"),
    "saved game": (lambda path: query("UPDATE seat_records SET data = x'0102'"), "game in progress"),
    "saved moves": (lambda path: query("UPDATE seats SET move_count = 3"), "0 of its 3 moves"),
    "no saved game": (lambda path: query("DELETE FROM seat_records"), "game in progress"),
    "no profile": (lambda path: query("DELETE FROM profiles"), "is damaged"),
    "no table": (lambda path: query("DROP TABLE tallies"), "is damaged"),
    "newer": (lambda path: query("PRAGMA user_version = 99"), "newer demine .format 99"),
    "foreign": (replace_with_another_database, "not one of demine's"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_file_that_cannot_be_trusted_is_named_and_left_alone(fault):
    add_games([("won", 1)] * 5)
    plant()
    path = database_path()
    spoil, cause = FAULTS[fault]
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause) as refusal, LocalHost() as host:
        host.classic()
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


def test_a_large_file_is_checked_too(monkeypatch):
    monkeypatch.setattr(database_module, "LARGEST_FULL_CHECK", 0)
    add_games([("won", 1)])
    scramble(database_path(), "best_times")
    with pytest.raises(StorageError, match="is damaged"):
        Database(database_path())


@pytest.mark.parametrize("is_emptied", [False, True])
def test_the_log_of_a_refused_file_is_left_alone_too(tmp_path, is_emptied):
    with closing(Database(database_path())) as database:
        with database.writing() as connection:
            connection.execute("PRAGMA user_version = 99")
        shutil.copytree(database_path().parent, tmp_path / "crashed")
    files = [tmp_path / "crashed" / name for name in ("games.sqlite3", "games.sqlite3-wal")]
    if is_emptied:
        files[0].write_bytes(b"")
    before = [file.read_bytes() for file in files]
    with pytest.raises(StorageError, match="is damaged" if is_emptied else "newer"):
        Database(files[0])
    assert [file.read_bytes() for file in files] == before


def test_a_file_that_becomes_newer_is_written_no_more():
    with closing(Database(database_path())) as database:
        query("PRAGMA user_version = 99")
        with pytest.raises(StorageError, match="newer"), database.writing():
            pass


def test_a_migration_happens_whole_or_not_at_all():
    add_games([("won", 7)])
    second = ("ALTER TABLE history ADD COLUMN score", "UPDATE history SET score = ms")
    with pytest.raises(StorageError):
        Database(database_path(), replace(GAMES, migrations=(*GAMES.migrations, (*second, "NONSENSE"))))
    assert query("PRAGMA user_version") == [(len(GAMES.migrations),)]
    Database(database_path(), replace(GAMES, migrations=(*GAMES.migrations, second))).close()
    assert query("SELECT score FROM history") == [(7,)]


def test_a_file_of_the_first_version_keeps_its_games_for_the_owner_and_takes_guests():
    with (
        closing(Database(database_path(), replace(GAMES, migrations=GAMES.migrations[:1]))) as old,
        old.writing() as file,
    ):
        file.execute("UPDATE profiles SET name = 'Ada'")
        file.execute("INSERT INTO categories VALUES (1, '2x1/1', 'classic', 'safe', 'plain')")
        file.execute("INSERT INTO tallies VALUES (1, 1, 1, 1, 1, 1, 1)")
    assert query("PRAGMA user_version") == [(1,)]
    with closing(Store()) as store:
        assert store.guests.cookie_name().startswith("demine-")
        guest = store.guests.admit("token")
        assert [len(store.of(profile).history.tallies()) for profile in (OWNER, guest)] == [1, 0]
    assert query("SELECT id, name, newcomer FROM profiles") == [(1, "Ada", 0), (2, "Guest 1", 1)]


def test_the_second_version_s_shared_names_and_owner_s_cookies_end():
    with (
        closing(Database(database_path(), replace(GAMES, migrations=GAMES.migrations[:2]))) as old,
        old.writing() as file,
    ):
        file.executemany("INSERT INTO profiles (name) VALUES (?)", [["Ada"], ["ada"], ["Bob"]])
        file.executemany("INSERT INTO browsers VALUES (?, ?, 0)", [(b"the owner's", 1), (b"a guest's", 3)])
    Database(database_path()).close()
    assert query("SELECT name FROM profiles") == [("Player",), ("Ada",), ("ada (3)",), ("Bob",)]
    assert query("SELECT profile FROM browsers") == [(3,)]


def test_on_macos_a_sync_goes_past_the_drive_s_cache(monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    with closing(Database(database_path())) as database:
        monkeypatch.setattr("sys.platform", "darwin")
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", lambda file, command: asked.append((file.name[-4:], command)))
        database.make_durable()
        monkeypatch.undo()
        with database.reading() as file:
            assert (asked, file.execute("PRAGMA fullfsync").fetchone()) == ([("-wal", 51)], (1,))


def test_a_folder_that_cannot_be_made_is_named(home):
    home.write_text("a file")
    with pytest.raises(StorageError, match=r"cannot open .*home.*DEMINE_HOME"):
        Database(database_path())


def test_any_folder_name_works(tmp_path):
    path = tmp_path / "a b#c%41 é" / "games.sqlite3"
    for _ in range(2):
        Database(path).close()
    assert query("PRAGMA journal_mode", path) == [("wal",)]


def test_without_demine_home_the_platform_chooses(monkeypatch):
    monkeypatch.delenv("DEMINE_HOME")
    assert database_path().parts[-2:] == ("demine", "games.sqlite3")


def test_processes_that_make_the_file_at_once_each_get_a_slot():
    script = (
        "from app_support import LocalHost\n"
        "print(flush=True); input(); game = LocalHost().classic(); print(game.game_id, flush=True); input()"
    )
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    options["cwd"] = Path(__file__).parents[1]
    processes = [subprocess.Popen([sys.executable, "-c", script], **options) for _ in range(4)]
    try:
        for process in processes:
            process.stdout.readline()
        for process in processes:
            process.stdin.write("\n")
        games = {(process.stdout.readline().strip(),) for process in processes}
        assert len(games) == 4
        assert set(query("SELECT game FROM seats")) == games
    finally:
        for process in processes:
            process.kill()
            process.communicate()


def test_a_file_whose_making_was_cut_short_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "half.sqlite3", isolation_level=None)) as connection:
        connection.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE t (x);")
        connection.execute("INSERT INTO t VALUES (zeroblob(1000000))")
        for suffix in "", "-journal":
            shutil.copy(tmp_path / f"half.sqlite3{suffix}", tmp_path / f"games.sqlite3{suffix}")
    Database(tmp_path / "games.sqlite3").close()
    assert query("SELECT name FROM profiles", tmp_path / "games.sqlite3") == [("Player",)]


def test_after_damage_is_seen_the_file_stays_as_it_is():
    add_games([("won", 1)])
    database = Database(database_path())
    with database.writing() as connection:
        connection.execute("UPDATE profiles SET name = 'only in the log'")
    root = "SELECT rootpage FROM sqlite_master WHERE name = 'records'"
    # From another process, because closing a file here would drop this one's locks on it.
    script = (
        f"f = open({str(database.path)!r}, 'r+b'); f.seek({(query(root)[0][0] - 1) * 4096}); f.write(b'x')"
    )
    subprocess.run([sys.executable, "-c", f"{script}; f.close()"], check=True)
    with pytest.raises(StorageError, match="is damaged"), database.reading() as connection:
        connection.execute("SELECT * FROM records").fetchall()
    with pytest.raises(StorageError, match="is damaged"), database.writing():
        pass
    database.make_durable()
    database.close()
    assert b"only in the log" not in database.path.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not move an open file")
def test_a_file_that_is_moved_away_is_reported_until_it_is_back(host, tmp_path):
    session = host.classic()
    database_path().rename(tmp_path / "elsewhere")
    session.flag(0)
    assert "moved, replaced or deleted" in session.state.trouble
    (tmp_path / "elsewhere").rename(database_path())
    session.tick()
    assert (session.state.trouble, query("SELECT move_count FROM seats")) == (None, [(1,)])


def test_only_the_first_writer_waits_for_a_lock_that_stays():
    def wait_allowed():
        with suppress(StorageError), database.writing(0.05):
            pass
        return database._connection.execute("PRAGMA busy_timeout").fetchone()[0]

    with closing(Database(database_path())) as database:
        with closing(sqlite3.connect(database.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert [wait_allowed(), wait_allowed()] == [50, 1]
        assert [wait_allowed(), wait_allowed()] == [1, 50]


def test_a_reader_does_not_keep_a_game_from_the_disk(monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file)))
    with (
        closing(Database(database_path())) as database,
        closing(Database(database_path())) as other,
        other.reading(),
    ):
        add_games([("won", 7)])
        database.make_durable()
        assert os.path.samestat(*synced, database.path.with_name("games.sqlite3-wal").stat())


def test_a_windows_share_is_named_without_a_host():
    share = PureWindowsPath(r"\\server\pupils\games.sqlite3")
    assert database_module.uri_of(share) == "file:////server/pupils/games.sqlite3"


@pytest.mark.parametrize("path", [PureWindowsPath(r"C:\Zoë\a b#1.db"), PurePosixPath("/Zoë/a?b%20#.db")])
def test_any_other_path_is_named_as_pathlib_would(path):
    assert database_module.uri_of(path) == path.as_uri()


@pytest.mark.parametrize("is_exclusive", [False, True])
def test_a_lock_is_held_once_at_a_time(tmp_path, is_exclusive):
    with closing(database_module.Database(tmp_path / "games.sqlite3", is_exclusive=is_exclusive)) as database:
        release = database.try_to_lock("seat-1")
        assert database.try_to_lock("seat-1") is None
        release()
        database.try_to_lock("seat-1")()


def test_an_sqlite_that_is_too_old_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(StorageError, match=r"needs SQLite 3\.24"):
        Database(database_path())
