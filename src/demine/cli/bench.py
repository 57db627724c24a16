"""`demine bench`: measure a player."""

from typing import TYPE_CHECKING, Annotated

import typer

from demine.board.board import Board
from demine.board.build import COMPILED
from demine.board.first_click import FirstClick
from demine.cli.output import INTERRUPTED, JsonFlag, print_json, report
from demine.dealing.plain import check_room
from demine.lab.benchmark import at_least_one
from demine.lab.result import BenchmarkResult, Standing
from demine.players import DEFAULT_PLAYER, STRATEGIES

if TYPE_CHECKING:
    from demine.lab.match import Match

PLAYER_HELP = f"{', '.join(STRATEGIES)}, module:function or file.py:function."
SECONDS_BETWEEN_SAVES = 2
SECONDS_BETWEEN_LINES = 30


def bench(
    board: Annotated[str, typer.Argument(help="Such as expert, 30x16/99 or hex:beginner.")],
    player: Annotated[str, typer.Option(help=PLAYER_HELP)] = DEFAULT_PLAYER,
    against: Annotated[str | None, typer.Option(help="A second player, to play the same boards.")] = None,
    games: Annotated[int, typer.Option(help="How many games to play.")] = 10_000,
    seed: Annotated[int, typer.Option(help="The same seed deals the same games.")] = 0,
    first_click: Annotated[FirstClick, typer.Option(help="What protects the first click.")] = FirstClick.SAFE,
    workers: Annotated[int | None, typer.Option(help="Processes to use.", show_default="every core")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from where this run was stopped.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Measure how often a player wins."""
    from demine.lab.match import Match
    from demine.lab.pool import core_count

    match = Match(player, Board.parse(board), seed, first_click, against)
    check_room(match.board, first_click)
    games = at_least_one(games, "games")
    workers = core_count() if workers is None else at_least_one(workers, "workers")
    if not COMPILED:
        report("this build is uncompiled, so games are slow; install with a C compiler for full speed")
    standing = _play(match, games, min(workers, games), resume)
    if as_json:
        print_json(_as_json(match, standing))
    else:
        print(_as_text(match, standing))


def _play(match: "Match", games: int, workers: int, resume: bool) -> Standing:
    """Play with a progress bar, keeping a checkpoint until the run is complete."""
    import time
    from contextlib import closing

    from demine.cli.progress import progress_bar
    from demine.lab.checkpoint import Checkpoint
    from demine.lab.runner import run
    from demine.table.database import data_folder

    checkpoint = Checkpoint(data_folder() / "runs", match, games)
    standing = checkpoint.load() if resume else Standing()
    if resume:
        report(
            f"resuming after {standing.games:,} games" if standing.games else "nothing to resume: starting"
        )

    def save() -> bool:
        try:
            checkpoint.save(standing)
        except OSError as error:
            report(f"progress cannot be saved: {error}")
            return False
        return True

    bar = progress_bar()
    saved_at = told_at = time.monotonic()
    can_save = True
    try:
        with bar, closing(run(match, games, workers, standing)) as standings:
            task = bar.add_task("Playing", total=games, completed=standing.games)
            for standing in standings:
                bar.update(task, completed=standing.games, description=f"{standing.result.win_rate:.2%} won")
                if can_save and time.monotonic() > saved_at + SECONDS_BETWEEN_SAVES:
                    can_save, saved_at = save(), time.monotonic()
                if bar.disable and time.monotonic() > told_at + SECONDS_BETWEEN_LINES:
                    report(f"{standing.games:,} of {games:,} games, {standing.result.win_rate:.2%} won")
                    told_at = time.monotonic()
    except KeyboardInterrupt:
        if standing.games:
            advice = "; add --resume to the same command to go on" if save() else ""
            report(
                f"stopped after {standing.games:,} of {games:,} games{advice}\n{_as_text(match, standing)}"
            )
        raise typer.Exit(INTERRUPTED) from None
    checkpoint.remove()
    return standing


def _as_json(match: "Match", standing: Standing) -> dict[str, object]:
    def figures(name: object, result: BenchmarkResult) -> dict[str, object]:
        keys = "games", "wins", "win_rate", "interval", "cpu_ms_per_game"
        return {"player": name} | {key: getattr(result, key) for key in keys}

    settings = {"board": str(match.board), "first_click": match.first_click, "seed": match.seed}
    found = settings | figures(match.player, standing.result)
    if match.rival is not None:
        found["against"] = figures(match.rival, standing.rival_result)
        found |= {"difference": standing.difference, "difference_interval": standing.difference_interval}
    return found


def _as_text(match: "Match", standing: Standing) -> str:
    def line(name: object, result: BenchmarkResult) -> str:
        low, high = result.interval
        return (
            f"{name} won {result.wins:,} of {result.games:,}: {result.win_rate:.2%} "
            f"(95% interval {low:.2%} to {high:.2%}), {result.cpu_ms_per_game:.2f} ms of CPU a game"
        )

    lines = [f"{match.board}, first click {match.first_click}, seed {match.seed}"]
    lines.append(line(match.player, standing.result))
    if match.rival is not None:
        low, high = (100 * bound for bound in standing.difference_interval)
        lines.append(line(match.rival, standing.rival_result))
        lines.append(
            f"Difference on the same boards: {100 * standing.difference:+.2f} points "
            f"(95% interval {low:+.2f} to {high:+.2f})"
        )
    return "\n".join(lines)
