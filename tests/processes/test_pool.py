import asyncio
import os
import time

import pytest

from demine.errors import ServingError
from demine.processes import pool
from demine.processes.worker import Worker


@pytest.fixture
def run(monkeypatch):
    """Runs a test that is given the job runner and the workers that it has made."""
    workers = []
    monkeypatch.setattr(pool, "Worker", lambda: workers.append(Worker()) or workers[-1])

    async def in_pool(test):
        jobs = pool.Workers()
        try:
            await asyncio.wait_for(test(jobs, workers), 60)
        finally:
            await jobs.close()
        assert not any(worker.is_running for worker in workers)

    return lambda test: asyncio.run(in_pool(test))


def test_a_crowd_s_quick_jobs_share_few_workers_which_stop_when_idle(run, monkeypatch):
    monkeypatch.setattr(pool, "YOUNG_SECONDS", 3600)
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.05)

    async def test(jobs, workers):
        assert await asyncio.gather(*(jobs.run(n + 2, "deal", abs, -n) for n in range(30))) == [*range(30)]
        assert len(workers) == pool.MOST_YOUNG_JOBS
        while sum(worker.is_running for worker in workers) > 1:
            await asyncio.sleep(0.01)

    run(test)


def test_endless_jobs_hold_up_no_click_and_make_way_for_those_who_wait(run, monkeypatch):
    monkeypatch.setattr(pool, "MOST_WORKERS", 2)
    monkeypatch.setattr(pool, "MOST_OTHERS_AT_ONCE", 1)
    monkeypatch.setattr(pool, "KEPT_FOR_URGENT", 1)
    monkeypatch.setattr(pool, "LONGEST_TURN_SECONDS", 3600)

    async def test(jobs, workers):
        endless, given_up = (asyncio.create_task(jobs.run(2, "analysis", time.sleep, 3600)) for _ in range(2))
        analysis, left = (asyncio.create_task(jobs.run(n, "analysis", abs, -2)) for n in (3, 4))
        await asyncio.sleep(0)
        assert await jobs.run(2, "deal", os.getpid) != os.getpid()
        assert not any(task.done() for task in (endless, analysis))
        given_up.cancel()
        left.cancel()
        monkeypatch.setattr(pool, "LONGEST_TURN_SECONDS", 0)
        with pytest.raises(ServingError, match="too busy"):
            await endless
        monkeypatch.setattr(pool, "LONGEST_TURN_SECONDS", 3600)
        assert (await analysis, await jobs.run(2, "analysis", abs, -3), len(workers)) == (2, 3, 2)

    run(test)


def test_the_owner_s_slow_work_of_one_kind_holds_up_no_other(run):
    async def test(jobs, workers):
        endless = asyncio.create_task(jobs.run(None, "analysis", time.sleep, 3600))
        await asyncio.sleep(0)
        assert (await jobs.run(None, "deal", abs, -1), endless.done()) == (1, False)
        endless.cancel()

    run(test)
