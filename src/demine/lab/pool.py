"""Worker processes that leave Ctrl-C to their parent and never outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.connection import wait
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MOST_WORKERS_ON_WINDOWS = 61
QUEUED_A_WORKER = 4


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Use it in a `with`. Leaving that by an exception ends the workers at once, even in mid-job."""

    def __init__(self, workers: int) -> None:
        if sys.platform == "win32":
            workers = min(workers, MOST_WORKERS_ON_WINDOWS)
        context = multiprocessing.get_context("spawn")
        lifeline, self._held_end = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(workers, context, _live_while_held, (lifeline,))

    def submit(
        self, job: Callable[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> Future[Result]:
        if sys.platform == "win32":
            return self._executor.submit(job, *arguments, **keywords)
        # A worker that this starts inherits the mask, so Ctrl-C cannot reach it while it is still importing.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return self._executor.submit(job, *arguments, **keywords)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if kind is not None:
            self._held_end.close()
        self._executor.shutdown(cancel_futures=True)


def _live_while_held(lifeline: Any) -> None:  # noqa: ANN401 - a pipe's class differs on Windows
    """End this worker as soon as the parent lets go, even by being killed."""

    def watch() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
