"""Finding the Minesweeper files in a folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath

from demine.errors import DemineError
from demine.formats.format import Content, Likeness
from demine.formats.recognition import LARGEST_FILE, likeness_of, read_all
from demine.formats.registry import format_named_by

ARCHIVE_EXTENSION = ".zip"
# Any program writes these, so they say nothing about what a file holds.
COMMON_EXTENSIONS = {".txt", ".json", ".csv"}
# These may quote part of a link or a game ID without being damaged.
PROSE_EXTENSIONS = {".md", ".html"}


def files_under(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """In the order of their names, a folder's own files first. Hidden ones are left out, as are pipes."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        # A file that cannot be examined stays in, so that reading it reports why.
        yield from (str(path) for path in paths if os.path.isfile(path) or not os.path.exists(path))  # noqa: PTH110, PTH113


def is_named_as_ours(name: str) -> bool:
    """Whether its extension says that it is meant to be read, so that a failure has to be reported."""
    named, extension = format_named_by(name), PurePath(name).suffix.lower()
    return extension == ARCHIVE_EXTENSION or bool(named and named.read and extension not in COMMON_EXTENSIONS)


def found_bytes(name: str) -> bytes:
    """Those of a file that may be anything. None of one that is too large or cannot be read."""
    with suppress(OSError):
        if Path(name).stat().st_size <= LARGEST_FILE:
            return Path(name).read_bytes()
    return b""


def read_found(data: bytes, name: str, *, mines: int | None = None) -> list[Content]:
    """What a file that was found in a folder or an archive holds, or nothing if it is no Minesweeper file.

    A failure counts as damage only in a file with a format's own extension or signature.
    """
    if is_named_as_ours(name):
        return read_all(data, name, mines=mines)
    likeness = likeness_of(data, mines)
    try:
        return read_all(data, name, mines=mines) if likeness >= Likeness.LIKELY else []
    except DemineError:
        if likeness is Likeness.SURE and PurePath(name).suffix.lower() not in PROSE_EXTENSIONS:
            raise
        return []
