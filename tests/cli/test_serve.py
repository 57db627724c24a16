import re
import signal
import socket
import subprocess
import sys

import pytest
from app_support import Client, get, plant, query
from support import Server, run_demine

from demine.storage.store import database_path


def test_it_answers_on_loopback_as_soon_as_it_prints_its_address_and_a_restart_gets_the_same_port():
    with Server() as first:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", first.url)
        assert get(first, "").status_code == 200
        with Client(first):
            first.kill()
    with Server("serve", "--host", "localhost", "--port", first.port) as second, Client(second):
        assert second.url == first.url


def test_a_port_that_was_asked_for_and_is_taken_is_an_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run_demine("serve", "--port", port)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"port {port} is taken" in done.stderr


def test_a_port_out_of_range_is_wrong_usage():
    assert run_demine("serve", "--port", 70000).returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("is_playing", [False, True])
def test_a_signal_stops_it_cleanly(number, is_playing):
    plant()
    with Server() as server:
        if is_playing:
            with Client(server) as client:
                client.ask("open", 0)
                server.process.send_signal(number)
                server.process.wait(60)
        else:
            server.process.send_signal(number)
        assert server.process.wait(60) == 0
        assert all(line.startswith("demine: ") for line in server.errors().splitlines())
    assert not database_path().with_name("games.sqlite3-wal").exists()
    assert query("SELECT in_progress FROM seats") == [(is_playing,)]


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("scores",)])
def test_a_damaged_file_stops_the_command_and_is_named(home, command):
    home.mkdir()
    database_path().write_text("not a database " * 100)
    done = run_demine(*command)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"demine: {database_path()} is damaged")
    assert database_path().read_text() == "not a database " * 100


def test_other_commands_do_not_load_the_server_or_textual():
    heavy = {"uvicorn", "starlette", "sqlite3", "textual"}
    names = ["solve", "inspect", "review", "convert", "generate", "mask", "sweep"]
    script = (
        f"import sys, demine.cli as c; [*map(c.command_named, {names})]; print({heavy} & {{*sys.modules}})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
