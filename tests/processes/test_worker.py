import asyncio
import os
import subprocess
import sys

import pytest

from demine import Board
from demine.errors import InvalidBoardError, ServingError
from demine.processes.worker import Worker

# One call into C that never ends and never lets go of the GIL, as a compiled solver would.
BUSY = "import itertools, sys; print('busy', file=sys.stderr, flush=True); sum(itertools.repeat(1))"
PID = "__import__('os').getpid()"


def with_worker(job):
    async def run():
        worker = Worker()
        try:
            await job(worker)
        finally:
            await worker.close()

    asyncio.run(run())


def test_calls_run_in_one_other_process_whatever_they_print_or_raise():
    async def job(worker):
        pid = await worker.call(eval, PID)
        assert pid != os.getpid()
        assert await worker.call(print, "noise") is None
        assert await worker.call(bytes, 5_000_000) == bytes(5_000_000)
        with pytest.raises(ServingError, match="invalid literal"):
            await worker.call(int, "x")
        with pytest.raises(InvalidBoardError, match=r"^'nine' is not a board"):
            await worker.call(Board.parse, "nine")
        assert await worker.call(eval, PID) == pid

    with_worker(job)


def test_a_worker_that_dies_is_reported_and_replaced():
    async def job(worker):
        with pytest.raises(ServingError, match="stopped unexpectedly"):
            await worker.call(os._exit, 3)
        assert await worker.call(abs, -1) == 1

    with_worker(job)


@pytest.mark.parametrize("seconds", [0, 0.002, 0.5])
def test_cancelling_stops_the_work_at_any_stage(seconds):
    async def job(worker):
        busy = asyncio.create_task(worker.call(exec, BUSY))
        await asyncio.sleep(seconds)
        busy.cancel()
        assert await worker.call(abs, -1) == 1

    with_worker(job)


def test_quick_work_that_is_cancelled_costs_no_new_process(monkeypatch):
    monkeypatch.setattr("demine.processes.worker.GRACE_SECONDS", 60)

    async def job(worker):
        pid = await worker.call(eval, PID)
        unwanted = asyncio.create_task(worker.call(abs, -7))
        await asyncio.sleep(0)
        unwanted.cancel()
        assert await worker.call(eval, PID) == pid

    with_worker(job)


def test_a_busy_worker_does_not_outlive_a_killed_server():
    script = f"import asyncio, demine.processes.worker as w; asyncio.run(w.Worker().call(exec, {BUSY!r}))"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr.readline() == "busy\n"
        server.kill()
        # The worker shares this pipe, so the pipe ends only when the worker has.
        assert server.communicate(timeout=60) == (None, "")
