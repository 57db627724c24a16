"""A process for slow work. Compiled code holds the GIL, so a thread would stall the event loop."""

import asyncio
import os
import pickle
import subprocess
import sys
from asyncio.subprocess import Process
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from demine.errors import ServingError

Argument = TypeVar("Argument")
Answer = TypeVar("Answer")

# A busy worker cannot notice that the server was killed, so a tiny second process waits for the server's
# end of a pipe to close, and then ends the worker.
_WARDEN = "import os, signal, sys; sys.stdin.buffer.read(); os.kill(int(sys.argv[1]), signal.SIGTERM)"


class Worker:
    """Runs one call at a time. It starts at the first, and cancelling a call really stops the work."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._process: Process | None = None
        self._keepers: set[asyncio.Task[None]] = set()

    async def call(self, function: Callable[[Argument], Answer], argument: Argument) -> Answer:
        async with self._turn:
            try:
                has_succeeded, answer = await self._exchange(pickle.dumps((function, argument)))
            except (OSError, EOFError) as error:
                self._stop()
                raise ServingError("the solver's process stopped unexpectedly; try again") from error
            except asyncio.CancelledError:
                self._stop()
                raise
        if not has_succeeded:
            raise ServingError(f"the solver failed: {answer}")
        return cast(Answer, answer)

    async def close(self) -> None:
        self._stop()
        await asyncio.gather(*self._keepers)

    async def _exchange(self, request: bytes) -> tuple[bool, object]:
        if self._process is None or self._process.returncode is not None:
            await self._start()
        assert self._process is not None
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        requests.write(request)
        await requests.drain()
        length = int.from_bytes(await answers.readexactly(8))
        return cast(tuple[bool, object], pickle.loads(await answers.readexactly(length)))

    async def _start(self) -> None:
        self._process = process = await _spawn("-P", "-m", __name__, errors=None)
        warden = await _spawn("-I", "-S", "-c", _WARDEN, str(process.pid), errors=subprocess.DEVNULL)
        keeper = asyncio.create_task(_dismiss_after(process, warden))
        self._keepers.add(keeper)
        keeper.add_done_callback(self._keepers.discard)

    def _stop(self) -> None:
        if self._process is not None:
            with suppress(ProcessLookupError):
                self._process.kill()
        self._process = None


async def _spawn(*arguments: str, errors: int | None) -> Process:
    # In a group of its own, Ctrl-C at the terminal reaches only the server.
    return await asyncio.create_subprocess_exec(
        sys.executable,
        *arguments,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


async def _dismiss_after(process: Process, warden: Process) -> None:
    """A warden that outlived its worker could later end a stranger that was given the same id."""
    await process.wait()
    with suppress(ProcessLookupError):
        warden.kill()
    await warden.wait()


def _work() -> None:
    # Whatever the work prints must stay out of the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError), answers:
        while True:
            function, argument = pickle.load(sys.stdin.buffer)
            try:
                answer = pickle.dumps((True, function(argument)))
            except Exception as error:
                answer = pickle.dumps((False, str(error) or type(error).__name__))
            answers.write(len(answer).to_bytes(8) + answer)
            answers.flush()


if __name__ == "__main__":
    _work()
