"""Making sure that what was written survives a failure or a power cut."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path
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


def replace_file(path: Path, data: bytes) -> None:
    """The file is written beside its place and then moved there, so a failure leaves the old one whole."""
    draft = path.with_name(f".demine-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            flush_to_disk(file)
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
