"""Text for a terminal: commands quoted as the user's shell needs, and outside text made harmless."""

import re
import shlex
import subprocess
import sys

# Controls, line breaks, the marks that reorder the text after them, and what UTF-8 cannot hold or drops.
# Other spaces and invisible characters, such as the non-joiner of Persian, belong to ordinary names.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def printable(text: str) -> str:
    """Text from outside, such as a file's name, with nothing left in it that a terminal would obey."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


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
