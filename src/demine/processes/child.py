"""A child process that cannot outlive its parent, and whose crash or hang harms nobody else."""

import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Any

POLL_SECONDS = 0.2
# A child is in a group of its own, so Ctrl-C reaches only its parent, and is never taken for a crash.
_OPTIONS: dict[str, Any] = {
    "stdin": subprocess.PIPE,
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
# A busy process cannot notice that its parent was killed, so this tiny one ends it when its own input closes.
_WATCHDOG = "import os, signal, sys; sys.stdin.buffer.read(); os.kill(int(sys.argv[1]), signal.SIGTERM)"


class Child:
    """Runs a module's `main`, which calls `take_pipes`, reads what is sent and answers in lines."""

    def __init__(self, module: str, *, folder: str | None = None, may_print: bool = True) -> None:
        command = [sys.executable, "-P", "-c", f"from {module} import main; main()"]
        errors = None if may_print else subprocess.DEVNULL
        self._process = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=errors, **_OPTIONS
        )
        watching = [sys.executable, "-I", "-S", "-c", _WATCHDOG, str(self._process.pid)]
        self._watchdog = subprocess.Popen(watching, stderr=subprocess.DEVNULL, **_OPTIONS)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, request: bytes) -> None:
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):  # It has ended, which the next line will show.
            self._process.stdin.write(request)
            self._process.stdin.flush()

    def read_line(self) -> bytes:
        """Wait for its next line, which is empty once it has ended."""
        has_ended = False
        while True:
            try:
                return self._lines.get(timeout=POLL_SECONDS)
            except queue.Empty:
                # A child of its own may keep the pipe open.
                if has_ended:
                    return b""
                has_ended = not self.is_running

    def kill(self) -> None:
        self._watchdog.kill()
        self._process.kill()

    def wait(self) -> int:
        """Its exit status, once it has ended."""
        status = self._process.wait()
        # A watchdog that stayed could later end a stranger that was given the same id.
        self._watchdog.kill()
        self._watchdog.wait()
        for process in self._process, self._watchdog:
            assert process.stdin is not None
            with suppress(OSError):
                process.stdin.close()
        return status

    def close(self) -> None:
        self.kill()
        self.wait()

    def _listen(self, answers: IO[bytes]) -> None:
        with answers:
            for line in answers:
                self._lines.put(line)
        self._lines.put(b"")
        self.wait()


def take_pipes() -> tuple[int, int]:
    """The descriptors for requests and answers. Other code now reads nothing, and prints to stderr."""
    requests, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers
