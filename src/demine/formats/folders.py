"""Finding the Minesweeper files in a folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from demine.errors import DemineError
from demine.formats.format import Content, Likeness, Source
from demine.formats.reading import read_path
from demine.formats.recognition import LARGEST_FILE
from demine.formats.registry import FORMATS, format_named_by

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


def read_found(name: str, *, mines: int | None = None) -> list[Content]:
    """What a file that was found in a folder holds, or nothing if it is no Minesweeper file.

    A failure counts as damage only in a file with a format's own extension or signature.
    """
    # Through a Path, a file called "-" is not standard input.
    path = Path(name)
    named, extension = format_named_by(name), path.suffix.lower()
    if named and named.read and extension not in COMMON_EXTENSIONS:
        return read_path(path, mines=mines)
    likeness = _likeness(path, mines)
    try:
        return read_path(path, mines=mines) if likeness >= Likeness.LIKELY else []
    except DemineError:
        if likeness is Likeness.SURE and extension not in PROSE_EXTENSIONS:
            raise
        return []


def _likeness(path: Path, mines: int | None) -> Likeness:
    try:
        if not 0 < path.stat().st_size <= LARGEST_FILE:
            return Likeness.NONE
        source = Source(path.read_bytes(), mines)
    except OSError:
        return Likeness.NONE
    return max(each.likeness(source) for each in FORMATS if each.read)
