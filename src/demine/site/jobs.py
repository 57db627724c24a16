"""Slow jobs on the site. They go as pickles to other workers, which browser/worker/jobs.js keeps."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Protocol, cast

from demine.app.host import Answer, Work
from demine.errors import ServingError
from demine.processes.outcome import answer_of, request_for

# A cancelled job may end after its host has, and must not pass for one of the next host's.
_NUMBERS = count(1)


class JobWorkers(Protocol):
    def start(self, job: int, work: Work, request: bytes) -> None: ...

    def cancel(self, job: int) -> None: ...


class WorkerJobs:
    def __init__(self, workers: JobWorkers) -> None:
        self._workers = workers
        self.waiting: dict[int, asyncio.Future[bytes | None]] = {}

    async def run(
        self, guest: int | None, work: Work, function: Callable[..., Answer], *arguments: object
    ) -> Answer:
        job = next(_NUMBERS)
        self.waiting[job] = asyncio.get_running_loop().create_future()
        self._workers.start(job, work, request_for(function, arguments))
        try:
            outcome = await self.waiting[job]
        except asyncio.CancelledError:
            self._workers.cancel(job)
            raise
        finally:
            del self.waiting[job]
        if outcome is None:
            raise ServingError("the solver stopped unexpectedly, perhaps for lack of memory; try again")
        return cast(Answer, answer_of(outcome))

    def finish(self, job: int, outcome: bytes | None) -> None:
        """None if its worker failed."""
        if job in self.waiting and not self.waiting[job].done():
            self.waiting[job].set_result(outcome)
