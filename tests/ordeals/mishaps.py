"""Kills and full disks, and the search for what they leave behind."""

import ctypes
import fcntl
import os
import resource
import signal
import struct
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
from guests import GuestServer

# Linux's `struct flock`, and the byte of the log's index that a writer locks.
FLOCK, WRITE_LOCK_BYTE = "hhqqi0q", 120
ADOPT_ORPHANS = 36
SECONDS_TO_END = 20
# Python ignores the signal for a file that is too large, which would otherwise end it in that very write.
WITH_SIZE_LIMIT = """\
import resource, signal, sys
from demine.__main__ import main
signal.signal(signal.SIGXFSZ, signal.{action})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))
main()
"""


def check_no_crash(server):
    assert "Traceback" not in server.errors(), server.errors()


def kill_in_mid_write(server, path, crowd):
    """Freeze it when it takes the file's write lock, until it is caught still holding it."""

    def is_writing():
        asked = struct.pack(FLOCK, fcntl.F_WRLCK, os.SEEK_SET, WRITE_LOCK_BYTE, 1, 0)
        return struct.unpack(FLOCK, fcntl.fcntl(index, fcntl.F_GETLK, asked))[-1] == server.process.pid

    deadline = time.monotonic() + 60
    with path.with_name(f"{path.name}-shm").open("rb") as index:
        while True:
            assert time.monotonic() < deadline, f"it was never caught writing to {path.name}"
            if is_writing():
                server.process.send_signal(signal.SIGSTOP)
                os.waitpid(server.process.pid, os.WUNTRACED)
                if is_writing():
                    break
                server.process.send_signal(signal.SIGCONT)
    crowd.follow(None)
    server.kill()


def replace_server(servers, server, path, crowd):
    """Kill the one in the ExitStack `servers` while it writes, and lead the crowd to another."""
    kill_in_mid_write(server, path, crowd)
    check_no_crash(server)
    servers.close()
    crowd.follow(server := servers.enter_context(GuestServer()))
    return server


@contextmanager
def size_limit(server):
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def run_until_byte(size, *arguments, kills):
    """Run a command whose disk is full at this byte of any file, or which is killed as it writes there."""
    program = WITH_SIZE_LIMIT.format(size=size, action="SIG_DFL" if kills else "SIG_IGN")
    command = [sys.executable, "-Bc", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@contextmanager
def leaving_no_process(home):
    """Everything that starts in the block, with this data folder, must end by itself soon after it."""

    def running():
        found = []
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if process.environ().get("DEMINE_HOME") == str(home):
                    found.append(process)
        return found

    # Orphans then stay among this process's descendants, however they have left their group.
    ctypes.CDLL(None).prctl(ADOPT_ORPHANS, 1, 0, 0, 0)
    try:
        yield
        deadline = time.monotonic() + SECONDS_TO_END
        while left := running():
            assert time.monotonic() < deadline, f"left running: {left}"
            time.sleep(0.05)
    finally:
        ctypes.CDLL(None).prctl(ADOPT_ORPHANS, 0, 0, 0, 0)
        for process in running():
            with suppress(psutil.Error):
                process.kill()
