"""Running a sweep for a command: its players, its progress, and what is kept when it is stopped."""

import os
from collections.abc import Callable, Sequence

import typer

from demine.cli.bench_report import forfeits_told
from demine.cli.lab_options import open_executor, warn_if_uncompiled
from demine.cli.output import INTERRUPTED, report
from demine.cli.progress import ProgressLines, progress_bar
from demine.errors import DemineError
from demine.lab.match import Match
from demine.lab.sweep import Row, Sweep
from demine.players.loading import check_player, is_bot


def players_in(options: Sequence[str]) -> list[str]:
    """Commas part the players, unless the whole option names a file, whose path may hold one."""
    names = []
    for option in options:
        names += [option] if os.path.isfile(option.rpartition(":")[0]) else option.split(",")  # noqa: PTH113
    names = list(dict.fromkeys(name.strip() for name in names))
    for name in names:
        # Among several players, a bot that is missing is dropped like any other that cannot be loaded.
        if len(names) == 1 or not is_bot(name):
            check_player(name)
    return names


def rate_text(row: Row, rate: str) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(*(row[rate + end] for end in ("", "_low", "_high")))


def play_out(sweep: Sweep, workers: int | None, scheduler: str | None, keep: Callable[[], None]) -> None:
    """`keep` shows or saves what has been played, also after Ctrl-C or a failure."""
    warn_if_uncompiled()
    try:
        _play(sweep, workers, scheduler)
    except (KeyboardInterrupt, DemineError) as stop:
        if sweep.begun:
            report(
                f"stopped with {len(sweep.begun):,} of {len(sweep.standings):,} rows; the last may be short"
            )
            keep()
        if isinstance(stop, KeyboardInterrupt):
            raise typer.Exit(INTERRUPTED) from None
        raise
    keep()
    if sweep.unloadable:
        report(f"left out, since they cannot be loaded: {', '.join(map(str, sweep.unloadable))}")
        raise typer.Exit(1)


def _play(sweep: Sweep, workers: int | None, scheduler: str | None) -> None:
    done = 0
    with open_executor(workers, scheduler, sweep.total) as executor, progress_bar() as bar:
        task, lines = bar.add_task("Playing", total=sweep.total), ProgressLines(bar)
        for owner, games in sweep.run(executor):
            done += games
            bar.update(task, completed=done, total=sweep.total, description=str(owner.board))
            if isinstance(owner, Match) and owner.player in sweep.unloadable:
                report(f"{sweep.unloadable[owner.player]}; going on without {owner.player}")
            elif isinstance(owner, Match) and sweep.standings[owner].games == sweep.games:
                for message in forfeits_told(owner, sweep.standings[owner]):
                    report(message)
            lines.tell(f"{done:,} of {sweep.total:,} games, now on {owner.board}")
