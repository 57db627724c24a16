"""`demine backup`: everything that the player has, in one file."""

import os
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from demine.app.backup.steps import Progress, backing_up
from demine.app.player import Player
from demine.board.checks import plural
from demine.cli.backups import result_of
from demine.cli.reports.output import JsonFlag, print_json
from demine.cli.targets import check_writable, save_as
from demine.errors import ConversionError
from demine.shell import printable
from demine.storage.store import data_folder


def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Save your games, scores, drills and options in one file. To read it back, on this computer or another,
    use demine restore or the page.

    demine backup games.demine
    """
    _check_free(file, force)
    check_writable(Path(file))
    written: list[tuple[str, int, int]] = result_of(partial(_writing, first=file, force=force))
    for name, games, size in written:
        if as_json:
            print_json({"output": name, "games": games, "bytes": size})
        else:
            print(f"Wrote {printable(name)}: {plural(games, 'game')} in {size:,} bytes.")


async def _writing(
    player: Player, first: str, force: bool
) -> AsyncIterator[Progress | list[tuple[str, int, int]]]:
    """It ends with each file's name, games and bytes."""
    written = []
    async for state in backing_up(player):
        if isinstance(state, Progress):
            yield state
        else:
            _check_free(name := state.name(first), force)
            save_as(state.data, name)
            written.append((name, state.games, len(state.data)))
    yield written


def _check_free(file: str, force: bool) -> None:
    if file == "-":
        raise ConversionError("a backup is written to a file, so give it a name")
    path = Path(os.path.realpath(file))
    if path.parent == data_folder().resolve() and ".sqlite3" in path.name:
        raise ConversionError(f"{printable(file)} is where demine keeps your games; give FILE another name")
    if not force and os.path.isfile(file):  # noqa: PTH113 - Path raises for a long name
        raise ConversionError(f"{printable(file)} exists; give FILE another name, or replace it with --force")
