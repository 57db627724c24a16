"""A child process that cannot outlive its parent, and whose crash or hang harms nobody else."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

POLL_SECONDS = 0.2
# Of a program that is not ours. More than this is cut off, so that a flood cannot fill the memory.
LONGEST_LINE, MOST_UNREAD_LINES = 4096, 1000
SECONDS_TO_EXIT = 2.0
# A child is in a group of its own, so Ctrl-C reaches only its parent, and is never taken for a crash.
_OPTIONS: dict[str, Any] = {
    "stdin": subprocess.PIPE,
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
# A busy process cannot notice that its parent was killed, so this tiny one ends it when its own input closes.
_WATCHDOG = "import os, sys; os.kill(*map(int, sys.stdin.buffer.read().split()))"


class Child:
    """Runs a module's `main`, which calls `take_pipes`, reads what is sent and answers in lines."""

    def __init__(self, module: str, *, folder: str | None = None, may_print: bool = True) -> None:
        self._start([sys.executable, "-P", "-c", f"from {module} import main; main()"], folder, may_print)

    def _start(self, command: list[str], folder: str | None, may_print: bool) -> None:
        errors = None if may_print else subprocess.DEVNULL
        watching = [sys.executable, "-I", "-S", "-c", _WATCHDOG]
        self._watchdog = subprocess.Popen(watching, stderr=subprocess.DEVNULL, **_OPTIONS)
        try:
            options = {"cwd": folder, "stdout": subprocess.PIPE, "stderr": errors, **_OPTIONS}
            self._process = self._spawn(command, options)
        except BaseException:
            self._watchdog.kill()
            self._watchdog.communicate()
            raise
        self._closing = threading.Lock()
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
        return self.read_line_within(float("inf")) or b""

    def read_line_within(self, seconds: float) -> bytes | None:
        """None if the time runs out first."""
        deadline, has_ended = time.monotonic() + seconds, False
        while (left := deadline - time.monotonic()) > 0:
            try:
                return self._lines.get(timeout=min(left, POLL_SECONDS))
            except queue.Empty:
                # A child of its own may keep the pipe open.
                if has_ended:
                    return b""
                has_ended = not self.is_running
        return None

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
            # The listener waits too, and two threads must not close one buffer at once.
            with self._closing, suppress(OSError):
                process.stdin.close()
        return status

    def close(self) -> None:
        self.kill()
        self.wait()

    def _spawn(self, command: list[str], options: dict[str, Any]) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(command, **options)
        self._tell_watchdog(process.pid, signal.SIGTERM)
        return process

    def _tell_watchdog(self, pid: int, ending: int) -> None:
        assert self._watchdog.stdin is not None
        os.write(self._watchdog.stdin.fileno(), b"%d %d" % (pid, ending))

    def _lines_from(self, answers: IO[bytes]) -> Iterator[bytes]:
        return iter(answers)

    def _listen(self, answers: IO[bytes]) -> None:
        with answers:
            for line in self._lines_from(answers):
                self._lines.put(line)
        self._lines.put(b"")
        self.wait()


class Program(Child):
    """Somebody else's command, which may never read, may write without end, and may start others."""

    def __init__(self, command: list[str], *, may_print: bool = True) -> None:
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._group_has_ended = False
        self._start(command, None, may_print)
        threading.Thread(target=self._write, daemon=True).start()

    def send(self, request: bytes) -> None:
        """It never waits, so the time limit also holds for a program that does not read."""
        self._requests.put(request)

    def status_soon(self) -> int | None:
        """Its exit status, or None if it does not end in a moment."""
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(SECONDS_TO_EXIT)
        return None

    def kill(self) -> None:
        self._end_group()
        super().kill()

    def wait(self) -> int:
        self._process.wait()
        self._end_group()
        return super().wait()

    def _end_group(self) -> None:
        # Only once, since the id may later be a stranger's.
        if not self._group_has_ended:
            with suppress(OSError):
                if sys.platform == "win32":
                    # Windows has no signal for a group, but this ends a process with its descendants.
                    ending = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                    subprocess.run(ending, capture_output=True, check=False)
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._group_has_ended = True
            self._requests.put(b"")

    def _spawn(self, command: list[str], options: dict[str, Any]) -> "subprocess.Popen[bytes]":
        if sys.platform == "win32":
            return super()._spawn(command, options)
        # The child names its whole group before it becomes the program, since this process may be killed
        # at any moment. That takes no lock, so it is safe beside threads.
        return subprocess.Popen(
            command,
            preexec_fn=lambda: self._tell_watchdog(-os.getpid(), signal.SIGKILL),
            **options,
        )

    def _lines_from(self, answers: IO[bytes]) -> Iterator[bytes]:
        while self._lines.qsize() < MOST_UNREAD_LINES and (line := answers.readline(LONGEST_LINE)):
            yield line

    def _write(self) -> None:
        while request := self._requests.get():
            super().send(request)


def how_it_ended(status: int) -> str:
    if status < 0:
        return f"crashed its process: {signal.strsignal(-status) or f'signal {-status}'}"
    return f"ended its process, with status {status}"


def take_pipes() -> tuple[int, int]:
    """The descriptors for requests and answers. Other code now reads nothing, and prints to stderr."""
    requests, answers = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers
