import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from app_support import Client, LocalHost, plant
from support import Server, run_demine, wait_until

from demine import Grid, Layout
from demine.game.sharing import SharedBoard

CODE = str(SharedBoard(Layout(Grid("torus", 4, 4), [0, 9]), 5))
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems would open a real browser")


@pytest.fixture(autouse=True)
def visits(tmp_path, monkeypatch):
    """Puts stand-in browsers alone on the path, and reads what they were asked to open."""
    programs, log = tmp_path / "bin", tmp_path / "visits"
    programs.mkdir()
    log.touch()
    for name in "graphical", "lynx", "w3m":
        (programs / name).write_text(f'#!/bin/sh\necho chatter\necho {name} "$1" >> "{log}"\n')
        (programs / name).chmod(0o755)
    for name, value in {"PATH": str(programs), "BROWSER": "graphical", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    return log.read_text


@contextmanager
def page_after(*arguments):
    """A page on the game that the command asks the server to begin."""
    with patch("demine.cli.commands.play.run_server") as run_server:
        assert run_demine(*arguments).returncode == 0
    with LocalHost() as host:
        host.run(host.application.begin(run_server.call_args.args[2]))
        yield host.page()


def test_the_bare_command_opens_the_browser_on_a_board_ready_to_click(visits):
    with Server(bare=True) as server, Client(server) as client:
        assert wait_until(visits) == f"graphical {server.url}\n"
        assert (client.state["board"], client.state["status"]) == ("9x9/10", "ready")
        server.kill()
        assert "chatter" not in server.process.stdout.read() + server.errors()


@pytest.mark.parametrize("browser", ["", "lynx", "w3m %s"])
def test_a_text_browser_is_never_started(visits, monkeypatch, browser):
    monkeypatch.setenv("BROWSER", browser)
    with Server("play", "hex:9x9/5") as server, Client(server) as client:
        assert client.state["board"] == "hex:9x9/5"
        wait_until(lambda: f"no browser could be opened; open {server.url}" in server.errors())
        assert "demine play --terminal" in server.errors()
    assert visits() == ""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["netlogo"], {"board": "25x17/50", "rules": "netlogo", "first_click": "any", "awaiting_go": True}),
        (["hex:9x9/5", "--first-click", "opening"], {"board": "hex:9x9/5", "first_click": "opening"}),
        (["expert", "--seed", 0], {"board": "30x16/99", "unranked": ["known_board"]}),
        (["--difficulty", "medium"], {"mode": "no-guess", "difficulty": "medium", "first_click": "opening"}),
        (["hex:beginner", "--daily"], {"board": "hex:9x9/11", "mode": "no-guess", "unranked": []}),
        ([f"http://elsewhere:81/#code={CODE}"], {"board": "torus:4x4/2", "shared": True, "start": 5}),
        (["7x5:4,4,m43cceb010"], {"board": "7x5/6", "shared": True, "start": 32}),
    ],
)
def test_it_starts_the_game_asked_for(arguments, expected):
    with page_after("play", *arguments) as page:
        assert {key: page.state[key] for key in expected} == expected


def test_the_bare_command_returns_to_the_game_in_progress():
    plant()
    with page_after() as page:
        page.ask("open", 0)
    with page_after("play", "netlogo"):
        pass
    with page_after() as page:
        assert (page.state["game"], page.state["status"]) == ("planted", "playing")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["9x9/81"], "no room"),
        (["2000x2000/1"], "1,000,000"),
        (["3x3/8", "--first-click", "opening"], "no room for an opening"),
        (["--mode", "kind"], "unknown mode"),
        (["--mode", "strict", "--difficulty", "easy"], "only the no-guess mode"),
        (["--daily", "--seed", "1"], "the seed cannot be chosen"),
        (["b=3&m=0g"], "cut short"),
        (["missing.mbf"], "missing.mbf: cannot be read"),
        ([CODE[:-1]], "mistyped or cut short"),
        (["--first-click", "lucky"], "unknown first-click rule"),
    ],
)
def test_bad_input_starts_nothing(visits, arguments, cause):
    done = run_demine("play", *arguments)
    assert (done.returncode, done.stdout, visits()) == (1, "", "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
