"""The `demine` command: one module a subcommand, each importing what it needs when it runs."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from demine.board.build import COMPILED
from demine.cli.bench import bench
from demine.cli.classics import classics
from demine.cli.convert import convert
from demine.cli.generate import generate
from demine.cli.importing import import_replays
from demine.cli.inspect import inspect
from demine.cli.mask import mask
from demine.cli.output import report
from demine.cli.play import play
from demine.cli.review import review
from demine.cli.scores import scores
from demine.cli.serve import serve
from demine.cli.solve import solve
from demine.cli.sweep import sweep
from demine.errors import DemineError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play)
app.command()(serve)
app.command()(scores)
app.command("import")(import_replays)
app.command()(solve)
app.command()(convert)
app.command()(inspect)
app.command()(generate)
app.command()(mask)
app.command()(review)
app.command()(bench)
app.command()(sweep)
app.command()(classics)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"demine {version('demine')} ({'compiled' if COMPILED else 'uncompiled'})")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def demine(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and build."),
    ] = False,
) -> None:
    """Minesweeper on any grid, with an exact solver. With no command, play in the browser."""
    if context.invoked_subcommand is None:
        play()


def main() -> None:
    for stream in "stdout", "stderr":
        # Python has None for a stream that was closed, or that a program without a console lacks.
        if getattr(sys, stream) is None:
            setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may hold characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        app(prog_name="demine")
    except DemineError as error:
        report(str(error))
        sys.exit(1)
    except OSError as error:
        report(str(error))
        # Output that a full disk refused would be tried again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
