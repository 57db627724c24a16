"""Commands for a user to copy, quoted as their shell needs."""

import shlex
import subprocess
import sys


def typed(*words: str) -> str:
    # Windows's Command Prompt takes a single quote for a part of the word.
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def how_to_install(package: str) -> str:
    """It names this Python, since the `pip` on the path may belong to another, as under run.py."""
    return f"install it with: {typed(sys.executable, '-m', 'pip', 'install', package)}"
