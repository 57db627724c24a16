"""Starts the game in the terminal, and leaves the terminal as it was."""

import asyncio
import codecs
import io
import os
import signal
import sys
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from demine.board.board import Board
from demine.errors import NoTerminalError
from demine.table.bot import Bot
from demine.table.settings import FIRST_BOARD, Settings
from demine.table.table import Table
from demine.terminal.abilities import Abilities, terminal_encoding
from demine.terminal.app import TerminalGame
from demine.terminal.lattice import Lattice


def run(settings: Settings, bot: Bot | None = None) -> int:
    """Play until the player quits, and give the exit status."""
    if board := settings.shared.layout.board if settings.shared else settings.board:
        Lattice.of(board.grid)
    _check_terminal()
    table, notice = Table(settings, bot=bot), ""
    if Lattice.find(table.board.grid) is None:
        # That game keeps its seat, for the browser to return to.
        notice = "Your last board is a tiling that only the browser can draw: run demine play for it."
        table.close()
        table = Table(replace(settings, board=Board.parse(FIRST_BOARD)), bot=bot)
    with closing(table):
        _read_keys_in(terminal_encoding())
        app = TerminalGame(table, Abilities.detect(), notice)
        with suppress(KeyboardInterrupt):
            asyncio.run(_play(app))
        return app.return_code or 0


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
