"""`demine restore`: a backup joins what the player has here."""

import os
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from demine.app.backup.steps import restoring, sentences
from demine.cli.backups import result_of
from demine.cli.reports.output import JsonFlag, print_json
from demine.errors import InvalidFileError
from demine.shell import printable
from demine.storage.backup.file import OWNERS_LIMITS
from demine.storage.backup.merging import Merged


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup, made by demine backup or the page.")],
    as_json: JsonFlag = False,
) -> None:
    """Add what a backup holds to your games, scores, drills and options. Nothing is added twice or
    taken away.

    demine restore games.demine
    """
    try:
        merged: Merged = result_of(partial(restoring, data=_read(file)))
    except InvalidFileError as error:
        raise InvalidFileError(f"{printable(file)}: {error}. Nothing was changed.") from None
    if as_json:
        print_json({"file": file, **asdict(merged)})
    else:
        print(*map(printable, sentences(merged)), sep="\n")


def _read(file: str) -> bytes:
    try:
        with Path(file).open("rb") as opened:
            # Python sets aside as much memory as is asked for. A pipe has no size.
            size = os.fstat(opened.fileno()).st_size or OWNERS_LIMITS.file
            return opened.read(min(size, OWNERS_LIMITS.file) + 1)
    except OSError as error:
        raise InvalidFileError(f"it cannot be read: {error.strerror}") from None
