"""Telling whether two copies of demine play the same games."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PARTS = "board", "solver", "dealing", "game", "players", "lab"


@cache
def fingerprint() -> str:
    """The version with a digest of the code, since checkouts of one version can differ."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    for part in _PARTS:
        paths = (path for path in (package / part).rglob("*") if path.suffix in (".py", ".json"))
        for path in sorted(paths, key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"demine {version('demine')} ({digest.hexdigest()[:12]})"
