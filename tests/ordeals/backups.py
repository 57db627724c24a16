"""Backups made during play, and backups and restores that are killed, run out of space or meet a bad file."""

import os
import random
import shutil
import signal
from contextlib import closing, contextmanager
from unittest.mock import patch

from app_support import query
from backup_support import HEADING, file_of, framed, parts_of, sealed
from guests import GuestServer
from support import ROOT, run_demine, run_demine_process

import demine
from demine.game.ranking import entry_of
from demine.game.record import Move, MoveKind, Record
from demine.game.recorder import Recorder
from demine.storage.backup.file import GUESTS_LIMITS, OWNERS_LIMITS
from demine.storage.entries import StoredGame
from demine.storage.store import Store
from ordeals.crowd import Crowd
from ordeals.mishaps import check_no_crash, run_until_byte

# Its owner has some of everything that a backup can hold.
RICH_HOME = max(ROOT.glob("tests/stored/*/home"))
# The index of SQLite's log has to fit, or the file cannot even be opened.
LEAST_ROOM = 40_000
# A restored game in progress gets a random id, and the time of the restore.
VARYING = {"seats": ("game", "edition", "updated")}


def random_game(rng):
    """It goes through the cells in a random order, and flags half of the mines. One game in three is won."""
    board = demine.Board.parse("expert")
    game, ms = Recorder(Record(board, "classic", demine.FirstClick.SAFE, rng.getrandbits(60))), 0
    slip = rng.randrange(720)
    for place, cell in enumerate(rng.sample(range(480), 480)):
        is_mine = game.game.layout is not None and cell in game.game.layout.mines and place < slip
        if game.can_open(cell) and not game.game.is_over and not (is_mine and place % 2):
            game.play(Move(ms, MoveKind.FLAG if is_mine else MoveKind.OPEN, cell))
            ms += rng.randrange(80, 700)
    return game


def add_history(folder, numbers):
    """Expert games, which end in the order of their numbers."""
    with closing(Store(folder)) as store, store.transaction():
        for number in numbers:
            game = random_game(random.Random(number))
            entry = entry_of(game, "Ada", number * 600_000, game.moves[-1].ms)
            store.of().history.add(f"old-{number}", StoredGame.of(entry, game.record))


@contextmanager
def in_folder(folder):
    with patch.dict(os.environ, DEMINE_HOME=str(folder)):
        yield


def succeed(*arguments, run=run_demine):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr


def contents(folder):
    """Every row of every table."""
    path, found = folder / "games.sqlite3", {}
    assert query("PRAGMA integrity_check", path) == [("ok",)]
    for (table,) in query("SELECT name FROM sqlite_master WHERE type = 'table'", path):
        columns = [row[1] for row in query(f"PRAGMA table_info({table})", path)]
        kept = ", ".join(column for column in columns if column not in VARYING.get(table, ()))
        found[table] = sorted(query(f"SELECT {kept} FROM {table}", path), key=repr)
    return found


def check_same(found, expected):
    differing = [table for table in expected if found[table] != expected[table]]
    assert not differing, f"these tables differ: {differing}"


def last_step(browser, task):
    """The end of a task as the page follows it, or its refusal."""
    while isinstance(task, str):
        if not (step := browser.call("backup.step", task=task)).get("progress"):
            return step
    return task


def backup_by_page(browser):
    step = last_step(browser, task := browser.call("backup.make"))
    assert step.get("file_name"), step
    return browser.request("/api/backup.file", {"task": task})[1]


def restore_by_page(browser, data):
    return last_step(browser, browser.call("backup.restore", data=data))


def backup_by_command(path):
    succeed("backup", path, "--force", run=run_demine_process)
    return path.read_bytes()


def games_in(parts):
    return [game for part in parts if part["kind"] == "games" for game in part["games"]]


def check_backup(data, player, before, old_games, is_owner):
    """`before` has a copy of the player's account from just before the backup began."""
    parts, account = parts_of(data), player.clicks
    games = games_in(parts)
    unfinished = [part for part in parts if part["kind"] == "unfinished"]
    assert is_owner or not unfinished, "a guest was given an unfinished game"
    names = [game["id"].partition(":")[0] for game in games]
    assert names == [f"old-{number}" for number in range(old_games)] + [*account][: len(names) - old_games]
    held = {}
    for game in unfinished + games[old_games:]:
        clicks = held[game["id"].partition(":")[0]] = [tuple(move[1:3]) for move in game["record"]["moves"]]
        whole = account[game["id"].partition(":")[0]]
        assert clicks == (whole if "status" in game else whole[: len(clicks)]), game["id"]
    *ended, (latest, clicks) = before.items()
    assert not [name for name, _ in ended if name not in names], "a game that had ended is missing"
    # The last click may not have been answered, and a game is in progress only once a cell is open.
    if is_owner and "open" in dict(clicks[:-1]):
        assert len(held.get(latest, ())) >= len(clicks) - 1, "the game in progress is missing or stale"


def during_play(home, times, old_games, **options):
    """Each backup is also restored where it came from, which must double nothing, and the last elsewhere."""
    add_history(home, range(old_games))
    file = home / "backup.demine"
    with GuestServer() as server, Crowd(server, **options) as crowd:
        owner, guest = crowd.players[:2]
        for turn in range(times):
            crowd.play_on(10)
            player = guest if turn % 3 == 1 else owner
            before = {game: [*clicks] for game, clicks in player.clicks.copy().items()}
            data = backup_by_command(file) if turn % 3 == 2 else backup_by_page(player.browser)
            check_backup(data, player, before, old_games * (player is owner), player is owner)
            assert "told" in (answer := restore_by_page(player.browser, data)), answer
        check_no_crash(server)
    moves = crowd.audit(home)
    [(games,)] = query("SELECT count(*) FROM history WHERE restored")
    assert games == 0, f"{games} games came back from a backup, though they were there already"
    file.write_bytes(data)
    with in_folder(home / "elsewhere"):
        succeed("restore", file)
        restored = [name for (name,) in query("SELECT fingerprint FROM history ORDER BY id")]
    assert restored == [game["id"] for game in games_in(parts_of(data))]
    return f"{times} backups, {moves:,} moves"


def rich_backup(home, games):
    """The file, and a folder whose own games lie between the file's."""
    source, target, file = home / "source", home / "target", home / "games.demine"
    shutil.copytree(RICH_HOME, source)
    add_history(source, range(0, 2 * games, 2))
    add_history(target, range(1, 2 * games, 10))
    with in_folder(source):
        succeed("backup", file)
    return file, target


def restores_broken_off(home, games, step, ways=(True, False)):
    """A restore is killed, or finds the disk full, at every `step` bytes of its log, and is run again."""
    file, target = rich_backup(home, games)
    with in_folder(calm := shutil.copytree(target, home / "calm")):
        succeed("restore", file)
    stops = 0
    for kills in ways:
        room, stops_before = LEAST_ROOM + step, stops
        with in_folder(folder := shutil.copytree(target, home / f"kills-{kills}")):
            while (done := run_until_byte(room, "restore", file, kills=kills)).returncode:
                assert done.returncode == (-signal.SIGXFSZ if kills else 1), done.stderr
                assert kills or "the disk is full" in done.stderr.splitlines()[-1], done.stderr
                room, stops = room + step, stops + 1
        assert stops > stops_before, "the restore was never broken off"
        check_same(contents(folder), contents(calm))
    return f"{stops} restores broken off, of {len(contents(calm)['history']):,} games"


def backups_broken_off(home, ways=(True, False)):
    """The same at a backup's last byte, where it is to replace an older one."""
    add_history(home, range(50))
    succeed("backup", file := home / "games.demine")
    whole = file.read_bytes()
    assert len(whole) > LEAST_ROOM
    file.write_bytes(old := b"an older backup")
    for kills in ways:
        beside = set(file.parent.iterdir())
        done = run_until_byte(len(whole) - 1, "backup", file, "--force", kills=kills)
        assert file.read_bytes() == old, "the old file was harmed"
        assert done.returncode == (-signal.SIGXFSZ if kills else 1), done.stderr
        assert kills or (file.name in done.stderr and set(file.parent.iterdir()) <= beside), done.stderr
    return "the older file stayed whole"


def bad_files(data, limits):
    """Each with a word of its refusal. The last has a right checksum, and only its last game is wrong."""
    body, parts = data[len(HEADING) : -32], parts_of(data)
    yield b"", "not a backup"
    yield data[:-1], "damaged"
    yield data[: len(data) // 2], "damaged"
    yield data[:100] + bytes([data[100] ^ 1]) + data[101:], "damaged"
    yield data.replace(b"\n", b"\r\n"), "not a backup"
    yield sealed(body, b"demine backup 999\n"), "newer demine"
    yield sealed(body + framed(bytes(10**7), size=100)), "damaged"
    yield sealed(body + framed(b"{}", size=limits.part + 1)), "too large"
    yield sealed(body + framed(b"{}", size=limits.part) * (limits.unpacked // limits.part + 1)), "too large"
    yield sealed(body + framed(b'{"kind": "seen", "boards": []}') * limits.parts), "too large"
    games_in(parts)[-1]["record"]["moves"][-1][2] = 10**6
    yield file_of(parts), "damaged"


def refused(home, games):
    """By the command, and by a server for its owner and a guest."""
    file, target = rich_backup(home, games)
    data, count = file.read_bytes(), 0
    with in_folder(target), GuestServer() as server:
        owner, guest = server.owner(), server.join()
        for browser in owner, guest:
            browser.call("profile.about")
        before = contents(target)

        def check(told, word):
            nonlocal count
            assert word in told, f"expected {word!r}, and was told {told!r}"
            check_same(contents(target), before)
            count += 1

        for browser, limits in (owner, OWNERS_LIMITS), (guest, GUESTS_LIMITS):
            for bad, word in bad_files(data, limits):
                check(restore_by_page(browser, bad).get("message", ""), word)
        check(restore_by_page(guest, data.ljust(GUESTS_LIMITS.file + 1)).get("message", ""), "limit")
        for bad, word in bad_files(data, OWNERS_LIMITS):
            file.write_bytes(bad)
            check(run_demine("restore", file).stderr, word)
        os.truncate(file, 10 * OWNERS_LIMITS.file)
        check(run_demine("restore", file).stderr, "too large")
        check_no_crash(server)
    return f"{count} files refused"
