"""Where jobs run: in this process, on every core, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar

from demine.errors import WorkerError
from demine.lab.idle import dismiss_idle
from demine.lab.pool import QUEUED_A_WORKER, Pool

Result = TypeVar("Result")


class Executor(Protocol):
    @property
    def is_remote(self) -> bool:
        """Whether jobs run where this machine's files are not."""

    @property
    def room(self) -> int:
        """How many jobs to keep started."""

    def start(self, job: Callable[[], Result]) -> Callable[[], Result]:
        """Start a job, and return the function that waits for its result. Both must pickle."""


class InProcess:
    is_remote = False
    room = 1

    def start(self, job: Callable[[], Result]) -> Callable[[], Result]:
        return job


class InPool:
    is_remote = False

    def __init__(self, pool: Pool, workers: int) -> None:
        self._pool = pool
        self.room = QUEUED_A_WORKER * workers

    def start(self, job: Callable[[], Result]) -> Callable[[], Result]:
        return self._pool.submit(job).result


@contextmanager
def executor_for(
    workers: int, scheduler: str | None = None, tell: Callable[[str], None] = lambda news: None
) -> Iterator[Executor]:
    """`tell` hears why nothing is happening, such as that a cluster has no worker."""
    if scheduler is not None:
        from demine.lab.cluster import connected

        with connected(scheduler, tell) as cluster:
            yield cluster
    elif workers > 1:
        try:
            with Pool(workers) as pool:
                yield InPool(pool, workers)
        except BrokenExecutor:
            raise WorkerError("a worker process died: it was killed or ran out of memory") from None
    else:
        try:
            yield InProcess()
        finally:
            dismiss_idle()


def in_order(executor: Executor, jobs: Iterable[Callable[[], Result]]) -> Iterator[Result]:
    """Each job's result. Jobs are taken only as there is room, so memory does not grow with their number."""
    started: deque[Callable[[], Result]] = deque()
    for job in jobs:
        started.append(executor.start(job))
        while len(started) >= executor.room:
            yield started.popleft()()
    while started:
        yield started.popleft()()
