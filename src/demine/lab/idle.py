"""Bots' processes between two jobs, kept so that they need not be loaded again."""

import threading
from typing import Protocol, TypeVar

# A cluster's worker is not told when a run is over, so a process that waits this long is ended.
IDLE_SECONDS = 10
# A contest goes from bot to bot, and each worker would otherwise hold a process for dozens that are done.
MOST_IDLE = 4


class Process(Protocol):
    @property
    def is_running(self) -> bool: ...

    def close(self) -> None: ...


Kind = TypeVar("Kind", bound=Process)

_idle: dict[Process, tuple[object, threading.Timer]] = {}
_lock = threading.Lock()


def keep(bot: object, process: Process) -> None:
    timer = threading.Timer(IDLE_SECONDS, _dismiss, [process])
    timer.daemon = True
    with _lock:
        _idle[process] = bot, timer
        others = [each for each, (kept_for, _) in _idle.items() if kept_for != bot]
    timer.start()
    for oldest in others[: 1 - MOST_IDLE]:
        _dismiss(oldest)


def take(bot: object, kind: type[Kind]) -> Kind | None:
    with _lock:
        for process, (kept_for, timer) in _idle.items():
            if isinstance(process, kind) and kept_for == bot and process.is_running:
                timer.cancel()
                del _idle[process]
                return process
    return None


def dismiss_idle() -> None:
    for process in list(_idle):
        _dismiss(process)


def _dismiss(process: Process) -> None:
    with _lock:
        kept = _idle.pop(process, None)
    if kept is not None:
        kept[1].cancel()
        process.close()
