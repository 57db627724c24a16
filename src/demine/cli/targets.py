"""The files that a command writes its results to."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from demine.board.checks import plural
from demine.cli.reports.output import report
from demine.errors import ConversionError, DemineError, MissingTotalError
from demine.formats import read_all
from demine.formats.format import Likeness
from demine.formats.reading import bytes_at
from demine.formats.recognition import BACKUP_SIGNATURE, likeness_of
from demine.formats.screenshot import is_picture
from demine.formats.spreadsheet import csv_bytes
from demine.formats.writing import save

CSV_HELP = "Write a table for a spreadsheet to this file, or with - to standard output."
_OWN_TABLE = re.compile(rb"\W*(?:file,game|board,shape),")
_DRAWING = re.compile(rb"%PDF|<\?xml|<svg")


def check_writable(path: Path) -> None:
    """Before the work, not after it."""
    if not path.parent.is_dir():
        raise ConversionError(f"{path} cannot be written: there is no folder {path.parent}")
    if path.is_dir():
        raise ConversionError(f"{path} cannot be written: it is a folder")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise ConversionError(f"{path} cannot be written: it or its folder is read-only")


def check_replaceable(option: str, path: Path) -> None:
    """A slip such as `--csv *.csv` or `--chart *.png` must not cost a board, a screenshot or a backup."""
    if path.is_file() and (held := _worth_keeping(bytes_at(path), path.name)):
        raise ConversionError(f"{option} would replace {path}, which holds {held}; give it another name")


def _worth_keeping(data: bytes, name: str) -> str | None:
    if data.startswith(BACKUP_SIGNATURE.encode()):
        return "a backup"
    if is_picture(data) or _DRAWING.match(data):
        # Matplotlib names itself in every file that it writes.
        return None if b"Matplotlib" in data else "a picture that is not a chart"
    if _OWN_TABLE.match(data):
        return None
    try:
        read_all(data, name)
    except DemineError as error:
        # A board is worth keeping even if it lacks its total, or has a slip in it.
        if not isinstance(error, MissingTotalError) and likeness_of(data) < Likeness.LIKELY:
            return None
    return "a board"


def save_as(data: bytes, name: str) -> None:
    """The whole file or none of it, with its name in any refusal."""
    try:
        save(data, name)
    except ConversionError as error:
        raise ConversionError(f"{name}: {error}") from None


def write_csv(name: str, columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> None:
    """The whole file or none of it; `-` is standard output."""
    data = csv_bytes(columns, rows)
    if name == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    save_as(data, name)
    report(f"wrote {plural(len(rows), 'row')} to {name}")
