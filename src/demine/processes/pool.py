"""Which worker does a job: the owner has one for each kind of work, and the guests share a few."""

import asyncio
import os
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from demine.errors import ServingError
from demine.processes.worker import Answer, Worker

MOST_WORKERS = 8
KEPT_FOR_URGENT = 2
# Quick jobs are done sooner by waiting for a worker than by starting one.
MOST_YOUNG_JOBS = 2
YOUNG_SECONDS = 0.3
# While others wait and no worker can be added, a job may run for this long.
LONGEST_TURN_SECONDS = 5.0
IDLE_SECONDS = 120.0
LOOK_AGAIN_SECONDS = 0.05
# Of each guest. Deals are counted apart, so that a click never waits for the same player's analysis.
MOST_DEALS_AT_ONCE = 1
MOST_OTHERS_AT_ONCE = 2


@dataclass
class _Job:
    is_urgent: bool
    allowance: asyncio.Semaphore
    """Its guest's, which is given back once the work has stopped."""
    worker: asyncio.Future[Worker]
    began: float = 0.0
    was_cut_short: bool = False


class Workers:
    """The job runner of the server and the terminal.

    The guests' pool grows while its jobs are slow, and stops idle workers but one. Urgent jobs go first.
    """

    def __init__(self) -> None:
        self._owners: defaultdict[str, Worker] = defaultdict(Worker)
        self._allowances: dict[tuple[int, bool], asyncio.Semaphore] = {}
        self._idle: dict[Worker, float] = {}
        """Since when. The last has run most lately, and is used first."""
        self._busy: dict[Worker, _Job] = {}
        self._waiting: list[_Job] = []
        self._timer: asyncio.TimerHandle | None = None

    async def run(
        self, guest: int | None, work: str, function: Callable[..., Answer], *arguments: object
    ) -> Answer:
        if guest is None and work == "background":
            return await self._owners[work].call(_giving_way, function, *arguments)
        if guest is None:
            return await self._owners[work].call(function, *arguments)
        most = MOST_DEALS_AT_ONCE if work == "deal" else MOST_OTHERS_AT_ONCE
        allowance = self._allowances.setdefault((guest, work == "deal"), asyncio.Semaphore(most))
        await allowance.acquire()
        job = _Job(work in ("deal", "advice"), allowance, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._share_out()
        try:
            worker = await asyncio.shield(job.worker)
            return await worker.call(function, *arguments)
        except ServingError:
            if job.was_cut_short:
                raise ServingError("the server is too busy to finish that; try again later") from None
            raise
        finally:
            if job in self._waiting:
                self._waiting.remove(job)
                allowance.release()
            elif not job.worker.cancelled():
                job.worker.result().when_free(self._take_back)

    async def close(self) -> None:
        while self._waiting:
            self._waiting.pop().worker.cancel()
        await asyncio.gather(*(each.close() for each in (*self._owners.values(), *self._idle, *self._busy)))

    def _take_back(self, worker: Worker) -> None:
        self._busy.pop(worker).allowance.release()
        self._idle[worker] = time.monotonic()
        self._share_out()

    def _share_out(self) -> None:
        now = time.monotonic()
        self._waiting.sort(key=lambda job: not job.is_urgent)
        while self._waiting and (worker := self._worker_for(self._waiting[0], now)):
            job = self._busy[worker] = self._waiting.pop(0)
            job.began = now
            job.worker.set_result(worker)
        running = [worker for worker in self._idle if worker.is_running]
        for worker in running[:-1]:
            if now - self._idle[worker] >= IDLE_SECONDS:
                worker.stop()
        if self._timer:
            self._timer.cancel()
        if self._waiting or len(running) > 1:
            wait = LOOK_AGAIN_SECONDS if self._waiting else IDLE_SECONDS / 4
            self._timer = asyncio.get_running_loop().call_later(wait, self._share_out)

    def _worker_for(self, job: _Job, now: float) -> Worker | None:
        rivals = self._busy
        if len(rivals) < MOST_WORKERS and not job.is_urgent:
            rivals = {worker: other for worker, other in rivals.items() if not other.is_urgent}
        if len(rivals) >= MOST_WORKERS - (0 if job.is_urgent else KEPT_FOR_URGENT):
            worker, oldest = min(rivals.items(), key=lambda pair: pair[1].began)
            if now - oldest.began >= LONGEST_TURN_SECONDS:
                oldest.was_cut_short = True
                worker.stop()
            return None
        ready = next((worker for worker in reversed(self._idle) if worker.is_running), None)
        young = sum(now - other.began < YOUNG_SECONDS for other in self._busy.values())
        if ready is None and young >= MOST_YOUNG_JOBS:
            return None
        worker = ready or next(iter(self._idle), None) or Worker()
        self._idle.pop(worker, None)
        return worker


@cache
def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


def _giving_way(function: Callable[..., Answer], *arguments: object) -> Answer:
    """Let a game in another tab have the processor first. A guest's worker may deal next, so it cannot."""
    _lower_priority()
    return function(*arguments)
