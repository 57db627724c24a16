"""The `demine` command: it imports only the module of the subcommand that is run, to start quickly."""

import io
import os
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup

from demine.board.build import COMPILED
from demine.cli.help import Command
from demine.cli.reports.output import report
from demine.errors import DemineError

# Each command's module in `commands`, which has a function of the same name, and its summary.
COMMANDS = {
    "play": ("play", "Play in the browser or the terminal."),
    "serve": ("serve", "Serve the game without opening a browser."),
    "scores": ("scores", "Show your best times, win rates and streaks."),
    "review": ("review", "Grade a game's moves: mistake or bad luck?"),
    "inspect": ("inspect", "Show the 3BV, speed and clicks of replays and boards."),
    "import": ("import_replays", "Add replays to your history."),
    "backup": ("backup", "Write your games, scores, drills and options to one file."),
    "restore": ("restore", "Merge a backup into what you have here."),
    "convert": ("convert", "Write a replay or board in another format, or as a picture."),
    "solve": ("solve", "Find a position's safe cells, mines, odds and best move."),
    "generate": ("generate", "Deal layouts, no-guess boards or Tentaizu puzzles."),
    "mask": ("mask", "Turn a board that is drawn as text into its one-line form."),
    "bench": ("bench", "Measure how often a player wins."),
    "sweep": ("sweep", "Measure win rates over many boards, rules and players."),
    "classics": ("classics", "Set every player beside the published win rates."),
}


@cache
def command_named(name: str) -> TyperCommand:
    module, summary = COMMANDS[name]
    function = getattr(import_module(f"demine.cli.commands.{module}"), module)
    alone = typer.Typer(add_completion=False, rich_markup_mode=None)
    alone.command(name, cls=Command, short_help=summary)(function)
    return cast(TyperCommand, typer.main.get_command(alone))


class _Commands(TyperGroup):
    """It holds only each command's name and summary until one is chosen."""

    def __init__(self, **options: Any) -> None:  # noqa: ANN401
        super().__init__(**options)
        for name, (_, summary) in COMMANDS.items():
            self.add_command(TyperCommand(name, short_help=summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:  # noqa: ANN401
        name, _, rest = super().resolve_command(ctx, args)
        return name, name and command_named(name), rest


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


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
        from demine.cli.commands.play import play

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
