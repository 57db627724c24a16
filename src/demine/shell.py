"""Commands that a user copies or types, quoted as their shell needs."""

import shlex
import subprocess
import sys


def typed(*words: str) -> str:
    # Windows's Command Prompt takes a single quote for a part of the word.
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def words_of(command: str) -> list[str]:
    """Raises ValueError for a quote that is not closed."""
    # On Windows a backslash belongs to a path, and escapes nothing.
    return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)


def how_to_install(package: str) -> str:
    """It names this Python, since the `pip` on the path may belong to another, as under run.py."""
    return f"install it with: {typed(sys.executable, '-m', 'pip', 'install', package)}"
