"""The command itself, on a pseudo-terminal, with the bytes that a terminal sends."""

import os
import re
import select
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from app_support import plant, query, settings
from support import run_demine_process, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
COLOR_CODE = re.compile(rb"\x1b\[(?:\d+;)*(?:3[0-8]|4[0-8]|9[0-7]|10[0-7])(?:;\d+)*m")


class Terminal:
    def __init__(self, process, end):
        self.process, self._end, self.output = process, end, b""

    def send(self, data):
        os.write(self._end, data)

    def until(self, condition):
        def holds():
            while select.select([self._end], [], [], 0)[0]:
                self.output += os.read(self._end, 65536)
            return condition in self.output if isinstance(condition, bytes) else condition()

        wait_until(holds)


@contextmanager
def started(**environment):
    ours, theirs = os.openpty()
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG", "NO_COLOR"))
    }
    environment = kept | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"} | environment
    command = [sys.executable, "-m", "demine", "play", "--terminal"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            terminal = Terminal(process, ours)
            terminal.until(b"quit")
            yield terminal
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_a_killed_game_goes_on_in_a_c_locale_without_colour():
    plant("3x1", (1,))
    with started(LANG="C.UTF-8") as terminal:
        terminal.send(b"\x1b[D ")
        terminal.until(lambda: query("SELECT * FROM seat_moves"))
        assert "⚑".encode() in terminal.output
        assert COLOR_CODE.search(terminal.output)
    with started(LANG="C", NO_COLOR="1") as terminal:
        # A Latin-1 letter, and then a click on the third of three cells in the middle of the screen.
        terminal.send(b"\xe9\x1b[<0;47;10M\x1b[<0;47;10m")
        terminal.until(b"New best time")
        terminal.send(b"?")
        terminal.until(b"With a mouse")
        terminal.send(b"\x03")
        terminal.until(lambda: terminal.process.poll() is not None)
        terminal.until(b"\x1b[?1049l")
        assert terminal.process.returncode == 0
        assert terminal.output.isascii()
        assert not COLOR_CODE.search(terminal.output)


def test_a_game_that_only_the_browser_draws_is_left_for_it(host):
    with closing(host.classic(settings("cairo:expert", seed=1))) as session:
        session.open(0)
        game = session.game_id
    with started(LANG="C.UTF-8", PYTHONIOENCODING="latin-1") as terminal:
        terminal.until(b"Only the browser can draw")
        assert terminal.output.isascii()
    with closing(host.classic()) as session:
        assert (session.game_id, session.status) == (game, "playing")


@pytest.mark.parametrize(("board", "cause"), [("expert", "needs a terminal"), ("penrose:expert", "browser")])
def test_it_says_why_it_cannot_start(home, board, cause):
    done = run_demine_process("play", "--terminal", board)
    assert (done.returncode, done.stdout, home.exists()) == (1, "", False)
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
