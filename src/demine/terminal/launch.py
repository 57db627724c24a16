"""Starts the game in the terminal, and leaves the terminal as it was."""

import asyncio
import codecs
import io
import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial

from demine.app.application import OWNERS_LAST_PATIENCE_SECONDS
from demine.app.classic.session import ClassicSession
from demine.app.classic.settings import Settings
from demine.board.board import Board
from demine.errors import NoTerminalError
from demine.game.usual import FIRST_BOARD
from demine.hosting import running
from demine.processes.bot import WatchedBot
from demine.terminal.abilities import Abilities, terminal_encoding
from demine.terminal.app import TerminalGame
from demine.terminal.lattice import Lattice


def run(settings: Settings, bot: WatchedBot | None = None) -> int:
    """Play until the player quits, and give the exit status."""
    if board := settings.shared.layout.board if settings.shared else settings.board:
        Lattice.of(board.grid)
    _check_terminal()
    with running(bot) as (application, run_loop):
        session, notice = ClassicSession(application.player()), ""
        run_loop(session.do(partial(session.load, settings)))
        if Lattice.find(session.board.grid) is None:
            # That game keeps its slot, for the browser to return to.
            notice = "Only the browser can draw your last board. Run demine play to go back to it."
            session.close()
            session = ClassicSession(application.player())
            run_loop(session.do(partial(session.load, replace(settings, board=Board.parse(FIRST_BOARD)))))
        try:
            _read_keys_in(terminal_encoding())
            app = TerminalGame(session, Abilities.detect(), notice)
            with suppress(KeyboardInterrupt):
                run_loop(_play(app))
            return app.return_code or 0
        finally:
            session.close(OWNERS_LAST_PATIENCE_SECONDS)


def _check_terminal() -> None:
    # Textual draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise NoTerminalError(
            "--terminal needs a terminal, but input or output is redirected; demine play uses the browser"
        )
    if os.environ.get("TERM") == "dumb":
        raise NoTerminalError(
            "--terminal needs to move the cursor, which TERM=dumb says this terminal cannot"
        )


def _read_keys_in(encoding: str) -> None:
    """Textual takes all input for UTF-8, and would crash on a Latin-1 letter."""
    if isinstance(sys.__stderr__, io.TextIOWrapper):
        sys.__stderr__.reconfigure(errors="replace")
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding)
        vars(linux_driver)["getincrementaldecoder"] = lambda _: partial(decoder, "ignore")


async def _play(app: TerminalGame) -> None:
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit)
    await app.run_async()
