"""`demine convert`: a replay, layout or position in another format."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from demine.board.checks import plural
from demine.cli.inputs import MinesOption, read_input, shown_name
from demine.cli.reports.output import JsonFlag, print_json, report
from demine.cli.targets import save_as
from demine.cli.usage import UsageError, number_option
from demine.errors import ConversionError, DemineError
from demine.formats import Content
from demine.formats.writing import encoded
from demine.shell import printable

IN_HELP = "A file in any format, a screenshot, a board's link, game ID or code, or - for standard input."
OUT_HELP = (
    "The file to write, or - for standard output. Its ending chooses the format: .evf, .rawvf or .json for a "
    "replay, .mbf, .hex or .discord for the mines, .mine or .cnf for a position, and .svg or .png for a "
    "picture."
)
TO_HELP = "Write this format, such as png, whatever OUT is called."
_SLOW_CELLS = 50_000


def convert(
    source: Annotated[str, typer.Argument(metavar="IN", help=IN_HELP)],
    target: Annotated[str, typer.Argument(metavar="OUT", help=OUT_HELP)],
    to: Annotated[str | None, typer.Option(metavar="EXTENSION", help=TO_HELP)] = None,
    game: Annotated[
        int | None, number_option("Which game to take from a file of several, counted from 1.", 1)
    ] = None,
    mines: MinesOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a replay, a board or a position in another format, or as a picture.

    demine convert game.evf board.mbf          # the mines, to play them again
    demine convert position.mine board.png     # a picture
    demine convert position.mine - --to cnf    # print it for a SAT solver
    """
    if target == "-" and to is None:
        raise UsageError("standard output needs --to to name the format, as in --to mine")
    if target == "-" and as_json:
        raise UsageError("- and --json both print to standard output, so choose one")
    with _naming(shown_name(source)):
        if _is_same_file(source, target):
            raise ConversionError("it would be replaced by its own conversion; give OUT another name")
    _check_free(target, force)
    with _naming(shown_name(source)):
        contents = read_input(source, mines)
        content = _chosen(contents, game)
    with _naming("standard output" if target == "-" else printable(target)), _busy(content):
        data, notes = encoded(content, target if to is None else f"out.{to.lstrip('.')}")
    if target == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        # Again, since typing a board or drawing a large one takes a while.
        _check_free(target, force)
        save_as(data, target)
    for note in notes:
        report(note)
    kind = type(content).__name__.lower()
    if as_json:
        print_json(
            {
                "file": source,
                "game": game if len(contents) > 1 else None,
                "kind": kind,
                "output": target,
                "notes": notes,
            }
        )
    elif target != "-":
        print(f"Wrote {printable(target)} from a {kind} of {content.board}.")


def _check_free(target: str, force: bool) -> None:
    """`convert *.evf` on two files must not cost the second."""
    if not force and target != "-" and os.path.isfile(target):  # noqa: PTH113 - Path raises for a long name
        raise ConversionError(
            f"{printable(target)} exists; give OUT another name, or replace it with --force"
        )


def _is_same_file(source: str, target: str) -> bool:
    """A replay that is written afresh loses its checksum, which nothing can restore."""
    try:
        return "-" not in (source, target) and Path(source).samefile(target)
    except (OSError, ValueError):
        return False


def _chosen(contents: list[Content], number: int | None) -> Content:
    if (number is None and len(contents) > 1) or (number or 1) > len(contents):
        raise ConversionError(
            f"it holds {plural(len(contents), 'game')}: choose one with --game, from 1 to {len(contents):,}"
        )
    return contents[(number or 1) - 1]


def _busy(content: Content) -> AbstractContextManager[object]:
    if len(content.board.grid) < _SLOW_CELLS:
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(f"Converting {len(content.board.grid):,} cells")


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except DemineError as error:
        raise ConversionError(f"{name}: {error}") from None
