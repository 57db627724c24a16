"""The `demine` command: it imports only the module of the subcommand that is run, to start quickly."""

import io
import os
import sys
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup

from demine.board.build import COMPILED
from demine.board.checks import short_repr
from demine.cli.help import write_help
from demine.cli.reports.output import report
from demine.cli.usage import Command
from demine.errors import DemineError

# Each command's module in `commands`, which has a function of the same name, and its summary.
COMMANDS = {
    "play": ("play", "Play in the browser or the terminal."),
    "serve": ("serve", "Serve the game to a household or a class."),
    "scores": ("scores", "Show your best times, win rates and streaks."),
    "review": ("review", "Say whether a loss was a mistake or bad luck."),
    "inspect": ("inspect", "Show the 3BV, speed and clicks of replays and boards."),
    "import": ("import_replays", "Add replays to your history."),
    "backup": ("backup", "Save your games, scores, drills and options in one file."),
    "restore": ("restore", "Add what a backup holds to what you have here."),
    "convert": ("convert", "Write a replay or board in another format, or as a picture."),
    "solve": ("solve", "Find the safe cells and best move in a position or a screenshot."),
    "generate": ("generate", "Make boards, no-guess boards or puzzles."),
    "mask": ("mask", "Turn an outline that you drew as text into a board."),
    "bench": ("bench", "Measure how often a bot wins, or rank several."),
    "sweep": ("sweep", "Measure win rates over many boards, rules and players."),
    "classics": ("classics", "Compare the built-in players with the published win rates."),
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

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:  # noqa: ANN401
        if args and args[0].startswith("-") and args[0] not in ("-h", "--help", "--version"):
            advice = "A command's options go after it, as in: demine play --terminal"
            ctx.fail(f"There is no option {short_repr(args[0])} here. {advice}")
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:  # noqa: ANN401
        name, *rest = args
        if name not in COMMANDS:
            ctx.fail(f"There is no command {short_repr(name)}. {_advice_instead_of(name)}")
        return name, command_named(name), rest

    def format_help(self, ctx: Any, formatter: Any) -> None:  # noqa: ANN401
        write_help(self, ctx, formatter)


def _advice_instead_of(name: str) -> str:
    if name in ("site", "test", "lint", "compile"):
        return f"In a clone of demine's repository, run: python3 run.py {name}"
    if close := get_close_matches(name, COMMANDS, n=1, cutoff=0.7):
        return f"Did you mean {close[0]}?"
    return f"The commands are {', '.join(COMMANDS)}."


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    subcommand_metavar="[COMMAND] [ARGS]...",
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
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, and whether it is compiled.",
        ),
    ] = False,
) -> None:
    """demine is Minesweeper to play, to get better at and to study.

    demine                           # play in the browser
    demine play expert --terminal    # play here instead
    demine review --help             # each command has help of its own
    """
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
