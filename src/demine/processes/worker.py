"""A process for slow work. Compiled code holds the GIL, so a thread would stall the event loop."""

import asyncio
import os
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar, cast

from demine.errors import ServingError
from demine.processes.child import Child, take_pipes
from demine.processes.outcome import answer_of, outcome_of, request_for

Answer = TypeVar("Answer")

# Starting another process takes about this long, so work that nobody wants any more gets as long to finish.
GRACE_SECONDS = 0.25


class Worker:
    """Runs one call at a time. It starts at the first, and cancelling a call really stops the work."""

    def __init__(self, may_print: bool = True) -> None:
        self._may_print = may_print
        self._turn = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1)
        self._child: Child | None = None
        self._job: asyncio.Future[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._child is not None and self._child.is_running

    async def call(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        """What `function` returns, or the DemineError that it raises. All three must pickle."""
        request, loop = pickle.dumps(request_for(function, arguments)), asyncio.get_running_loop()
        await self._turn.acquire()
        try:
            if self._child is None or not self.is_running:
                self._child = Child(__name__, may_print=self._may_print)
        except OSError as error:
            self._turn.release()
            raise ServingError(f"the solver's process could not be started: {error}") from None
        job = self._job = loop.run_in_executor(self._thread, _exchange, self._child, request)
        job.add_done_callback(self._finish)
        try:
            line = await asyncio.shield(job)
        except asyncio.CancelledError:
            loop.call_later(GRACE_SECONDS, lambda: None if job.done() else self.stop())
            raise
        if not line.endswith(b"\n"):
            raise ServingError("the solver's process stopped unexpectedly; try again")
        return cast(Answer, answer_of(b64decode(line)))

    def when_free(self, callback: Callable[["Worker"], None]) -> None:
        """Cancelled work goes on for a moment after its call has returned."""
        if self._job is None:
            callback(self)
        else:
            self._job.add_done_callback(lambda _: callback(self))

    def stop(self) -> None:
        """End the process, which fails a call that is under way. The next call starts another."""
        if self._child is not None:
            self._child.kill()
        self._child = None

    async def close(self) -> None:
        child = self._child
        self.stop()
        if child is not None:
            await asyncio.get_running_loop().run_in_executor(self._thread, child.wait)

    def _finish(self, job: object) -> None:
        self._job = None
        self._turn.release()


def _exchange(child: Child, request: bytes) -> bytes:
    child.send(request)
    if not (line := child.read_line()).endswith(b"\n"):
        child.close()
    return line


def main() -> None:
    # NumPy's threads would spin on every core while a screenshot is read, and slow the server's clicks.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    requests, answers = map(os.fdopen, take_pipes(), ("rb", "wb"))
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError), answers:
        while True:
            answers.write(b64encode(outcome_of(pickle.load(requests))) + b"\n")
            answers.flush()
