"""Reading what a user names: a file, standard input, a link, a game ID or a code."""

import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

from demine.board.checks import short_repr
from demine.errors import DemineError, InvalidFileError
from demine.formats.archives import read_all
from demine.formats.format import Content
from demine.formats.recognition import LARGEST_FILE
from demine.formats.screenshot import is_picture
from demine.screenshots.reading import LARGEST_PICTURE

Name = str | os.PathLike[str]

STANDARD_INPUT = "-"
_SPELLED_OUT = re.compile(
    r"://|[?&#](?:b|code)=|^\W*b=\d|^\W*\d+[x×]\d+\w*[:#]|^\W*dm[a-z0-9\s]{16,}\W*$", re.I
)


def read(path: Name, *, mines: int | None = None) -> Content:
    """The position, layout or replay in a file, whatever its format, or the position in a screenshot.

    `path` may also be a board's link, game ID or code. `mines` is the total for text that gives none.
    """
    first, *others = read_many(path, mines=mines)
    if others:
        raise InvalidFileError(f"{path}: it holds {1 + len(others):,} games; demine.read_many gives them all")
    return first


def read_many(path: Name, *, mines: int | None = None) -> list[Content]:
    """As `read`, for a file that may hold several: a set, a zip archive, or a list of links or game IDs."""
    name = checked_name(path)
    try:
        return read_path(path, mines=mines)
    except DemineError as error:
        error.args = (f"{name}: {error}",)
        raise


def read_path(path: Name, *, mines: int | None = None) -> list[Content]:
    """Everything in a file, which may hold several games. Errors do not repeat the name."""
    return read_named(bytes_at(path), checked_name(path), mines=mines)


def read_named(data: bytes, name: str, *, mines: int | None = None) -> list[Content]:
    """As `read_path`, with what `bytes_at` gave."""
    return read_all(data, "" if is_spelled_out(name) else name, mines=mines)


def bytes_at(path: Name) -> bytes:
    """One byte more than the limit at most. Through a Path, a file called "-" is not standard input."""
    name = checked_name(path)
    if is_spelled_out(name):
        return name.encode(errors="replace")
    return _standard_input() if path == STANDARD_INPUT else _file(name)


def is_spelled_out(name: str) -> bool:
    """Whether it is a link, a game ID or a code, and not the name of a file."""
    # Path.exists raises for a name that is too long, as a link can be.
    return bool(_SPELLED_OUT.search(name)) and not os.path.lexists(name)


def checked_name(path: object) -> str:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str):
        raise InvalidFileError(f"expected the name of a file, not {short_repr(path)}")
    return name


def _within_limit(file: BinaryIO, expected: int) -> bytes:
    data = file.read(expected + 1)
    if len(data) > LARGEST_FILE and is_picture(data):
        data += file.read(LARGEST_PICTURE - LARGEST_FILE)
    return data


def _standard_input() -> bytes:
    if sys.stdin is None or sys.stdin.closed:
        raise InvalidFileError("it is closed, or has been read already")
    try:
        with sys.stdin.buffer as file:
            return _within_limit(file, LARGEST_FILE)
    except OSError as error:
        raise InvalidFileError(f"cannot be read: {error.strerror}") from None


def _file(name: str) -> bytes:
    try:
        if Path(name).is_dir():
            raise InvalidFileError("cannot be read: it is a folder, not a file")
        # Python sets aside all that is asked for. A pipe has no size to go by.
        size = Path(name).stat().st_size if Path(name).is_file() else 0
        with Path(name).open("rb") as file:
            return _within_limit(file, min(size or LARGEST_FILE, LARGEST_FILE))
    except InvalidFileError:
        raise
    except (OSError, ValueError) as error:
        raise InvalidFileError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
