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
from demine.formats.folders import found_bytes
from demine.formats.spreadsheet import csv_bytes
from demine.formats.writing import save

CSV_HELP = "Write a table for a spreadsheet; - is standard output."
_OWN_TABLE = re.compile(rb"\W*(?:file,game|board,shape),")


def check_writable(path: Path) -> None:
    """Before the work, not after it."""
    if not path.parent.is_dir():
        raise ConversionError(f"{path} cannot be written: there is no folder {path.parent}")
    if path.is_dir():
        raise ConversionError(f"{path} cannot be written: it is a folder")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise ConversionError(f"{path} cannot be written: it or its folder is read-only")


def check_holds_no_board(path: Path) -> None:
    """A position can be a .csv file too, and `--csv *.csv` or `- --csv a.csv < a.csv` must not cost it."""
    data = found_bytes(str(path)) if path.is_file() else b""
    if _OWN_TABLE.match(data):
        return
    try:
        read_all(data, path.name)
    except DemineError as error:
        # Rows with no total are a board all the same.
        if not isinstance(error, MissingTotalError):
            return
    raise ConversionError(f"--csv would replace {path}, which holds a board; give it another name")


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
