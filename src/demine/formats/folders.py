"""Finding the Minesweeper files in a folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from demine.formats.format import Content, Likeness, Source
from demine.formats.reading import read_path
from demine.formats.recognition import LARGEST_FILE
from demine.formats.registry import FORMATS, format_named_by

# Any program writes these, so they say nothing about what a file holds.
COMMON_EXTENSIONS = {".txt", ".json", ".csv", ".md"}


def files_under(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """In the order of their names, a folder's own files first. Hidden ones are left out, as are pipes."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        # A file that cannot be examined stays in, so that reading it reports why.
        yield from (str(path) for path in paths if os.path.isfile(path) or not os.path.exists(path))  # noqa: PTH110, PTH113


def read_found(name: str, *, mines: int | None = None) -> list[Content]:
    """What a file that was found in a folder holds: nothing if neither its name nor its bytes are ours."""
    # Through a Path, a file called "-" is not standard input.
    path = Path(name)
    return read_path(path, mines=mines) if _has_our_name(path) or _looks_ours(path, mines) else []


def _has_our_name(path: Path) -> bool:
    named = format_named_by(path.name)
    return bool(named and named.read) and path.suffix.lower() not in COMMON_EXTENSIONS


def _looks_ours(path: Path, mines: int | None) -> bool:
    try:
        if path.stat().st_size > LARGEST_FILE:
            return False
        source = Source(path.read_bytes(), mines)
    except OSError:
        return False
    return bool(source.data) and any(
        each.read and each.likeness(source) >= Likeness.LIKELY for each in FORMATS
    )
