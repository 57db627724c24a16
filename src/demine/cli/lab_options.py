"""The options of the commands that run players."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Annotated

import typer

from demine.board.build import COMPILED
from demine.cli.reports.output import report
from demine.players import PLAYERS

if TYPE_CHECKING:
    from demine.lab.executor import Executor
    from demine.processes.bot import WatchedBot

PLAYER_HELP = f"Your bot, as file.py:function or module:function, or one of {', '.join(PLAYERS)}."

Workers = Annotated[int | None, typer.Option(help="Processes to use.", show_default="every core")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
]
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", help="How long a bot may take over one move.")]
Watched = Annotated[str | None, typer.Option(help=f"Who plays when you watch. {PLAYER_HELP}")]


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
