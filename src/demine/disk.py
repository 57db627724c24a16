"""Making sure that what was written survives a power cut."""

import os
import sys
from contextlib import suppress
from typing import IO


def flush_to_disk(file: IO[bytes]) -> None:
    file.flush()
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. Some file systems, such as SMB, can do no more.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())
