"""The files that a command writes its results to."""

import os
from pathlib import Path

from demine.errors import ConversionError
from demine.formats.writing import save

CSV_HELP = "Write a table for a spreadsheet; - is standard output."


def check_writable(path: Path) -> None:
    """Before the work, not after it."""
    if not path.parent.is_dir():
        raise ConversionError(f"{path} cannot be written: there is no folder {path.parent}")
    if path.is_dir():
        raise ConversionError(f"{path} cannot be written: it is a folder")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise ConversionError(f"{path} cannot be written: it or its folder is read-only")


def save_as(data: bytes, name: str) -> None:
    """The whole file or none of it, with its name in any refusal."""
    try:
        save(data, name)
    except ConversionError as error:
        raise ConversionError(f"{name}: {error}") from None
