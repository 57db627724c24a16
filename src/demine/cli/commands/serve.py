"""`demine serve`: the game, without opening a browser."""

import gc
import io
import secrets
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from demine.cli.game_options import TimeLimit, Watched, watched_bot
from demine.cli.reports.output import report
from demine.cli.usage import number_option
from demine.players.referee import TIME_LIMIT

if TYPE_CHECKING:
    from demine.app.classic.settings import Settings
    from demine.processes.bot import WatchedBot


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. With 0.0.0.0, others on your network can join.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        number_option(
            "The port, or 0 for any free one. By default, 8099 or the next that is free.", 0, 65535
        ),
    ] = None,
    player: Watched = None,
    time_limit: TimeLimit = TIME_LIMIT,
    guests: Annotated[bool, typer.Option("--guests", hidden=True)] = False,
) -> None:
    """Serve the game and print its address, without opening a browser. A household or a class can join as
    guests, each with their own games. Ctrl-C stops it.

    demine serve --host 0.0.0.0    # for everyone on your network
    demine serve --port 8000       # for this computer alone, on port 8000
    """
    run_server(host, port, bot=watched_bot(player, time_limit), guests=guests)


@contextmanager
def _lasting_imports() -> Iterator[None]:
    """Keep the garbage collector off the modules: a pass over them stalls the start, or a click."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def print_qr_code(url: str) -> None:
    """On standard error, in colours of its own, since not every camera reads a light code on dark."""
    from rich.console import Console

    from demine.server.address import qr_code

    drawing = io.StringIO()
    qr_code(url).terminal(drawing, compact=True)
    console = Console(stderr=True, highlight=False, soft_wrap=True)
    for line in [] if console.options.ascii_only else drawing.getvalue().splitlines():
        console.print(line, style="#ffffff on #000000")


def run_server(
    host: str,
    port: int | None,
    settings: "Settings | None" = None,
    browse: bool = False,
    bot: "WatchedBot | None" = None,
    page: str = "",
    guests: bool = False,
) -> None:
    """Serve until Ctrl-C. The address is the one line on standard output.

    A server has guests when it listens off loopback. `guests` lets tests have them on loopback too.
    """
    with _lasting_imports():
        from demine.cli.browser import open_browser
        from demine.hosting import running
        from demine.server.address import is_local, is_loopback, listen, url_of

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        listen(host, port) as listener,
        running(bot) as (application, run),
    ):
        run(application.begin(settings))
        owner_key = secrets.token_urlsafe(16) if guests or not is_loopback(listener) else None
        url = url_of(listener) + page
        print(url, flush=True)
        report("the game is at the address above; Ctrl-C stops it.")
        if owner_key:
            report(
                "anyone who can reach it joins as a guest. It is plain HTTP, for a network that you trust."
            )
            report(f"for your own records, open this link and keep it private: {url}?owner={owner_key}")
        if not is_local(url):
            report("this code holds the guests' address. The page shows it too, under Invite in the menu.")
            print_qr_code(url)
        if browse:
            advice = f"open {url} in yours, or play here with demine play --terminal."
            open_browser(url, lambda: report(f"no browser could be opened; {advice}"))
        # The browser starts while this loads, and its first request waits on the socket.
        with _lasting_imports():
            from demine.server import serving

        run(serving.serve(application, listener, host, owner_key))
