"""`demine backup`: everything that the player has, in one file."""

import os
from pathlib import Path
from typing import Annotated

import typer

from demine.app.backup.steps import Backup, backing_up
from demine.board.checks import plural
from demine.cli.backups import result_of
from demine.cli.reports.output import JsonFlag, print_json
from demine.cli.targets import check_writable, save_as
from demine.errors import ConversionError
from demine.shell import printable
from demine.storage.store import data_folder


def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file to write, such as games.demine.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write your games, scores, drills and options to one file, for `demine restore` or the page."""
    _check_free(file, force)
    check_writable(Path(file))
    made: Backup = result_of(backing_up)
    _check_free(file, force)
    save_as(made.data, file)
    if as_json:
        print_json({"output": file, "games": made.games, "bytes": len(made.data)})
    else:
        print(f"Wrote {printable(file)}: {plural(made.games, 'game')} in {len(made.data):,} bytes.")


def _check_free(file: str, force: bool) -> None:
    if file == "-":
        raise ConversionError("a backup is written to a file, so give it a name")
    path = Path(os.path.realpath(file))
    if path.parent == data_folder().resolve() and ".sqlite3" in path.name:
        raise ConversionError(f"{printable(file)} is where demine keeps your games; give FILE another name")
    if not force and os.path.isfile(file):  # noqa: PTH113 - Path raises for a long name
        raise ConversionError(f"{printable(file)} exists; give FILE another name, or replace it with --force")
