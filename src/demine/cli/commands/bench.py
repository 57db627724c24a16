"""`demine bench`: measure a player."""

import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from demine.board.board import Board
from demine.cli.contest import Contest
from demine.cli.game_options import (
    DIFFICULTY_HELP,
    FIRST_CLICK_HELP,
    MODE_HELP,
    PLAYERS_HELP,
    Scheduler,
    Seed,
    TimeLimit,
    Workers,
    is_folder,
    open_executor,
    players_in,
    warn_if_uncompiled,
)
from demine.cli.reports.bench import as_json_object, as_text, forfeits_told, losses_told, new_faults_told
from demine.cli.reports.output import INTERRUPTED, JsonFlag, print_json, report
from demine.cli.reports.progress import ProgressLines, progress_bar
from demine.cli.usage import number_option
from demine.errors import WorkerError
from demine.game.conditions import Conditions
from demine.game.modes import Mode
from demine.lab.benchmark import at_least_one
from demine.lab.checkpoint import SECONDS_BETWEEN_SAVES, Checkpoint
from demine.lab.losses import LossFolder
from demine.lab.match import Match
from demine.lab.result import Standing
from demine.lab.runner import run
from demine.players import DEFAULT_PLAYER
from demine.players.loading import check_player
from demine.players.referee import TIME_LIMIT, checked_time_limit
from demine.storage.store import data_folder


def bench(
    board: Annotated[
        str, typer.Argument(help="A level or a size, such as expert, 30x16/99 or hex:beginner.")
    ],
    player: Annotated[list[str] | None, typer.Option(help=PLAYERS_HELP, show_default=DEFAULT_PLAYER)] = None,
    against: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="A second player, who plays the same boards.")
    ] = None,
    games: Annotated[int, number_option("How many games to play.")] = 10_000,
    seed: Seed = 0,
    first_click: Annotated[
        str | None,
        typer.Option(metavar="RULE", help=FIRST_CLICK_HELP, show_default="safe, or opening for no-guess"),
    ] = None,
    mode: Annotated[str | None, typer.Option(help=MODE_HELP, show_default="plain")] = None,
    difficulty: Annotated[str | None, typer.Option(metavar="LEVEL", help=DIFFICULTY_HELP)] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    only: Annotated[
        int | None, number_option("Play only game N, counted from 0, and show a bot's traceback.", 0)
    ] = None,
    save_losses: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save the first lost games there, to review them.")
    ] = None,
    most_losses: Annotated[int, number_option("How many lost games to save.", 1)] = 20,
    workers: Workers = None,
    scheduler: Scheduler = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from where this run was stopped.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Measure how often a bot or a built-in player wins, or rank several on the same boards. A bot is a
    function that takes a position and returns the cell to open.

    demine bench expert --games 1000
    demine bench expert --player mybot.py:choose --against strong
    demine bench beginner --player bots/    # rank every bot in that folder
    """
    limit = checked_time_limit(time_limit)
    mode = mode or (Mode.NO_GUESS if difficulty else Mode.PLAIN)
    conditions = Conditions.checked(Board.parse(board), first_click, mode, difficulty)
    games = at_least_one(games, "games") if only is None else 1
    given = player or [DEFAULT_PLAYER]
    names = players_in(given)
    match = replace(Match.under(conditions, names[0], seed, limit), first_game=only or 0)
    if names[1:] or is_folder(given[0]) or is_folder(against or ""):
        names += [] if against is None else players_in([against])
        warn_if_uncompiled()
        contest = Contest([replace(match, player=name) for name in dict.fromkeys(names)], games, resume)
        if save_losses is not None:
            contest.save_losses(save_losses, most_losses)
        contest.play(workers, scheduler, only is not None, as_json)
        return
    if against is not None:
        check_player(against)
    match = replace(match, rival=against)
    warn_if_uncompiled()
    checkpoint = Checkpoint(data_folder() / "runs", match, games)
    standing = checkpoint.load() if resume else Standing()
    if resume:
        report(
            f"resuming after {standing.games:,} games" if standing.games else "nothing to resume: starting"
        )
    room = most_losses - (standing.games - standing.wins)
    folder = None if save_losses is None else LossFolder(save_losses, match, room)
    with open_executor(workers, scheduler, games) as executor:
        standing = _play(match, games, run(match, games, executor, standing, folder), standing, checkpoint)
    for message in forfeits_told(match, standing, in_full=only is not None):
        report(message)
    if folder:
        report(losses_told([folder]))
    if as_json:
        saved = {"saved": list(map(str, folder.saved))} if folder else {}
        print_json(as_json_object(match, standing) | saved)
    else:
        print(as_text(match, standing))


def _play(
    match: Match,
    games: int,
    standings: Generator[Standing, None, None],
    standing: Standing,
    checkpoint: Checkpoint,
) -> Standing:
    """Play with a progress bar, keeping a checkpoint until the run is complete."""

    def save() -> bool:
        return checkpoint.try_saving(standing, report)

    def stop() -> None:
        if standing.games:
            advice = "; add --resume to the same command to go on" if save() else ""
            report(f"stopped after {standing.games:,} of {games:,} games{advice}\n{as_text(match, standing)}")
            for message in forfeits_told(match, standing):
                report(message)

    bar = progress_bar()
    lines, saved_at = ProgressLines(bar), time.monotonic()
    can_save, told = True, standing
    try:
        with bar, closing(standings):
            task = bar.add_task("Playing", total=games, completed=standing.games)
            for standing in standings:
                bar.update(task, completed=standing.games, description=f"{standing.result.win_rate:.2%} won")
                if time.monotonic() > saved_at + SECONDS_BETWEEN_SAVES and standing.games < games:
                    can_save, saved_at = can_save and save(), time.monotonic()
                    # Nobody should wait an hour to hear of a typo. A short run has only its summary.
                    for message in new_faults_told(match, told, standing):
                        report(message)
                    told = standing
                lines.tell(f"{standing.games:,} of {games:,} games, {standing.result.win_rate:.2%} won")
    except KeyboardInterrupt:
        stop()
        raise typer.Exit(INTERRUPTED) from None
    except WorkerError:
        stop()
        raise
    checkpoint.remove()
    return standing
