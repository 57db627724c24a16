"""The options that the commands which deal and play games share."""

import os
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from demine.board.build import COMPILED
from demine.cli.reports.output import report
from demine.cli.usage import number_option, seconds_option
from demine.errors import InvalidPlayerError
from demine.players import PLAYERS

if TYPE_CHECKING:
    from demine.lab.executor import Executor
    from demine.processes.bot import WatchedBot

PLAYER_HELP = (
    f"a built-in player ({', '.join(PLAYERS)}) or your own bot, as file.py:function, module:function or "
    "exec:COMMAND."
)
PLAYERS_HELP = f"Who plays: {PLAYER_HELP} Give several, or a folder of bots, to compare them."
FIRST_CLICK_HELP = (
    "What the first click is: any (it can be a mine), safe, opening (it opens an area) or relocate (as in "
    "Windows XP)."
)
MODE_HELP = (
    "The mode: plain, no-guess (logic clears the board), merciful (a forced guess never kills) or strict "
    "(merciful, but a needless guess kills)."
)
DIFFICULTY_HELP = (
    "Deal no-guess boards that are easy (one number at a time is enough), medium (two), hard (several) or "
    "evil (you must count the mines)."
)

Seed = Annotated[int, number_option("The same seed gives the same games.")]
Workers = Annotated[int | None, number_option("How many processes to use. By default, one for each core.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on many machines, through this Dask scheduler.")
]
TimeLimit = Annotated[float, seconds_option("How long a bot may take over one move.")]
Watched = Annotated[str | None, typer.Option(help=f"Who plays when you watch the computer: {PLAYER_HELP}")]


def players_in(options: Sequence[str]) -> list[str]:
    """Each player once, with a folder's bots in its place."""
    from demine.players.loading import bots_in, check_player, is_bot

    names = []
    for name in (name for option in options for name in _parted(option)):
        if not is_folder(name):
            if Path(name).name != name and not is_bot(name) and not name.endswith(".py"):
                advice = f"; to run it as a program, write exec:{name}" * os.path.isfile(name)  # noqa: PTH113
                raise InvalidPlayerError(f"there is no folder {name}{advice}")
            names.append(name)
            continue
        bots, others = bots_in(Path(name))
        names += bots
        if others:
            report(f"skipped what is neither Python nor a program: {', '.join(map(str, others))}")
    names = list(dict.fromkeys(names))
    for name in names:
        # Among several players, a bot that is missing is dropped like any other that cannot be loaded.
        if len(names) == 1 or not is_bot(name):
            check_player(name)
    return names


def is_folder(name: str) -> bool:
    return name not in PLAYERS and os.path.isdir(name)  # noqa: PTH112 - Path takes "" for "."


def _parted(option: str) -> list[str]:
    """Commas part the players, except within a command or a path that exists."""
    if is_folder(option) or os.path.isfile(option.rpartition(":")[0]):  # noqa: PTH113
        return [option]
    others, *commands = re.split(r"(?:^|,)\s*(?=exec:)", option)
    return [name.strip() for name in (others.split(",") if others or not commands else []) + commands]


def open_executor(
    workers: int | None, scheduler: str | None, jobs: int | None = None
) -> AbstractContextManager["Executor"]:
    """What the options ask for, with no more processes than there are `jobs`."""
    from demine.lab.benchmark import at_least_one
    from demine.lab.executor import executor_for
    from demine.lab.pool import core_count

    count = core_count() if workers is None else at_least_one(workers, "workers")
    if scheduler is not None and workers is not None:
        report("--workers is ignored: with --scheduler, every worker of the cluster plays")
    return executor_for(min(count, jobs or count), scheduler, report)


def watched_bot(name: str | None, time_limit: float, may_print: bool = True) -> "WatchedBot | None":
    if name is None:
        return None
    from demine.players.referee import checked_time_limit
    from demine.processes.bot import WatchedBot

    return WatchedBot(name, checked_time_limit(time_limit), may_print)


def warn_if_uncompiled() -> None:
    if not COMPILED:
        report("this build is uncompiled, so games are slow; install with a C compiler for full speed")
