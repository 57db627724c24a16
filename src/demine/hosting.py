"""What the server and the terminal both give the application: the data folder, workers and an event loop."""

import asyncio
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import lru_cache
from typing import Any

from demine.app.application import Application
from demine.app.player import Host
from demine.processes.bot import WatchedBot
from demine.processes.pool import Workers
from demine.storage.store import Store

Run = Callable[[Coroutine[Any, Any, Any]], Any]


@contextmanager
def running(bot: WatchedBot | None) -> Iterator[tuple[Application, Run]]:
    """The application, and the way to run a front end on its loop."""
    with asyncio.Runner() as runner, ExitStack() as stack:
        if bot:
            stack.callback(lambda: runner.run(bot.close()))
            runner.run(bot.check())
        store, workers = stack.enter_context(closing(Store())), Workers()
        stack.callback(lambda: runner.run(workers.close()))
        application = stack.enter_context(closing(Application(Host(store, workers, _warn_once, bot=bot))))
        yield application, runner.run


@lru_cache
def _warn_once(message: str) -> None:
    # Standard error may be a file on the disk that is full.
    with suppress(OSError):
        print(f"demine: {message}", file=sys.stderr)
