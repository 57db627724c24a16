"""A server is killed, runs out of space and is made read-only, while a crowd plays every kind of game."""

import ctypes
import json
import os
from contextlib import ExitStack, contextmanager

from app_support import add_games, query
from guests import GuestServer
from support import run_demine_process, wait_until

from demine.storage.fields import field_path
from demine.storage.store import database_path
from ordeals.crowd import FIELD_SEED, Crowd, Digger
from ordeals.mishaps import check_no_crash, replace_server, size_limit

DROP_CAPABILITY, OVERRIDE_PERMISSIONS = 24, 1


def kills(home, times, shown=iter, **options):
    with ExitStack() as servers:
        server = servers.enter_context(GuestServer())
        with Crowd(server, **options) as crowd:
            for kill in shown(range(times)):
                path = field_path(home, FIELD_SEED) if kill % 3 == 1 else database_path()
                server = replace_server(servers, server, path, crowd)
                crowd.play_on()
    return f"{times} kills, {crowd.audit(home):,} moves"


def no_space(home, moves, filled=size_limit, **options):
    """The shared field waits for room, and every other game is played on."""
    with GuestServer() as server:
        with Crowd(server, **options) as crowd:
            owner, *guests = crowd.players
            with filled(server):
                for player in crowd.players:
                    wait_until(lambda player=player: "the disk is full" in str(player.complaints))
                crowd.play_on(moves, [one for one in crowd.players if not isinstance(one, Digger)])
                newcomer = server.join().call("profile.about")["message"]
            crowd.play_on()
        check_no_crash(server)
    assert str(home) in str(owner.complaints)
    assert newcomer.startswith("cannot save to games.sqlite3: the disk is full")
    assert not [told for guest in guests for told in guest.complaints if home.name in told]
    return f"{crowd.audit(home):,} moves"


def _obey_permissions():
    """For a child process. The superuser would otherwise write anywhere."""
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(DROP_CAPABILITY, OVERRIDE_PERMISSIONS, 0, 0, 0):
        raise PermissionError("cannot give up the right to override permissions")


@contextmanager
def protected(paths):
    modes = {path: path.stat().st_mode for path in paths}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def _contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and "-shm" not in path.name}


def read_only(home, paths):
    """The scores can be read, a game is refused, and nothing changes."""
    scores = run_demine_process("scores", "--json").stdout
    with protected(paths):
        before = _contents(home)
        listed = run_demine_process("scores", "--json", preexec_fn=_obey_permissions)
        refused = run_demine_process("serve", "--port", 0, preexec_fn=_obey_permissions)
    assert (listed.stderr, listed.stdout) == ("", scores)
    assert refused.returncode == 1
    assert f"{database_path()}: it or its folder is read-only" in refused.stderr, refused.stderr
    assert _contents(home) == before


def read_only_in_every_way(home):
    add_games([("won", 7)])
    for paths in [home], [database_path()], [home, database_path()]:
        read_only(home, paths)
    with GuestServer(preexec_fn=_obey_permissions) as server, Crowd(server) as crowd:
        crowd.play_on()
        # A server that already has its files open plays on, and refuses only what needs a new one.
        with protected([home, home / "locks"]):
            crowd.play_on(20)
            for room in "classic", "vines":
                with server.join().connect(f"/ws?room={room}&client=late") as socket:
                    told = socket.recv(60)
                assert "read-only" in told, told
                assert home.name not in told
    # The server was killed, so its latest moves are in the log.
    with protected([home, *home.rglob("*")]):
        listed = run_demine_process("scores", "--json", preexec_fn=_obey_permissions)
    assert listed.stderr == ""
    assert sum(json.loads(line)["games"] for line in listed.stdout.splitlines()) == len(
        query("SELECT id FROM history WHERE profile = 1")
    )
    return f"{crowd.audit(home):,} moves"
