"""`demine sweep`: measure players over many boards."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from demine.board.checks import plural
from demine.board.shapes import DEFAULT_SHAPE
from demine.cli.game_options import (
    DIFFICULTY_HELP,
    FIRST_CLICK_HELP,
    MODE_HELP,
    PLAYERS_HELP,
    Scheduler,
    Seed,
    TimeLimit,
    Workers,
    open_executor,
    players_in,
    warn_if_uncompiled,
)
from demine.cli.reports.bench import forfeits_told
from demine.cli.reports.output import INTERRUPTED, JsonFlag, report
from demine.cli.reports.progress import ProgressLines, progress_bar
from demine.cli.reports.sweep import print_sweep
from demine.cli.targets import CSV_HELP, check_replaceable, check_writable, save_as, write_csv
from demine.cli.usage import UsageError, number_option
from demine.errors import ConversionError, DemineError, InvalidBoardError
from demine.lab.benchmark import at_least_one
from demine.lab.match import Match
from demine.lab.sweep import Row, Sweep
from demine.lab.sweep.plan import listed, numbers_in, plan, ways_to_play
from demine.players import DEFAULT_PLAYER
from demine.players.referee import TIME_LIMIT, checked_time_limit
from demine.shell import how_to_install

Values = list[str] | None

DEFAULT_SIZE = "intermediate"
CHART_KINDS = ".png", ".svg", ".pdf"


def sweep(
    size: Annotated[
        Values, typer.Option(help="Sizes or levels, such as 9x9,16x16.", show_default=DEFAULT_SIZE)
    ] = None,
    mines: Annotated[
        Values, typer.Option(help="How many mines, such as 10,20 or 10..50:5.", show_default="the level's")
    ] = None,
    density: Annotated[
        Values, typer.Option(metavar="PERCENT", help="The mines as a percentage instead, such as 5..25:2.5.")
    ] = None,
    shape: Annotated[
        Values, typer.Option(help="Shapes, such as square,hex.", show_default=DEFAULT_SHAPE)
    ] = None,
    first_click: Annotated[
        Values,
        typer.Option(metavar="RULE", help=FIRST_CLICK_HELP, show_default="safe, or opening for no-guess"),
    ] = None,
    mode: Annotated[Values, typer.Option(help=MODE_HELP, show_default="plain")] = None,
    difficulty: Annotated[Values, typer.Option(metavar="LEVEL", help=DIFFICULTY_HELP)] = None,
    player: Annotated[Values, typer.Option(help=PLAYERS_HELP, show_default=DEFAULT_PLAYER)] = None,
    games: Annotated[int, number_option("How many games to play for each combination.")] = 1_000,
    seed: Seed = 0,
    csv: Annotated[str | None, typer.Option("--csv", metavar="OUT.csv", help=CSV_HELP)] = None,
    chart: Annotated[
        str | None, typer.Option(metavar="OUT.png", help="Draw a chart as PNG, SVG or PDF, with Matplotlib.")
    ] = None,
    time_limit: TimeLimit = TIME_LIMIT,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure the win rate, and how many boards need no guess, for every combination of the values that you
    give. Separate values with commas, or write a range as FIRST..LAST:STEP.

    demine sweep --size beginner,expert --player safest,strong
    demine sweep --shape square,hex --density 5..25:5 --csv rates.csv
    """
    if mines and density:
        raise UsageError("give --mines or --density, not both")
    if csv == "-" and as_json:
        raise UsageError("--csv - and --json both print to standard output, so choose one")
    games, limit = at_least_one(games, "games"), checked_time_limit(time_limit)
    players, sizes = players_in(player or [DEFAULT_PLAYER]), listed(size or [DEFAULT_SIZE])
    amounts = numbers_in(
        mines or density or [], "a density" if density else "a mine count", whole=not density
    )
    if density and 0 < max(amounts) < 1:
        report(
            f"--density is in percent, so {float(max(amounts)):g} means {float(max(amounts)):g}% of the cells"
        )
    ways = ways_to_play(listed(first_click or []), listed(mode or []), listed(difficulty or []))
    if csv is not None and csv != "-":
        _check_target("--csv", Path(csv), (".csv",))
    if chart is not None:
        _check_target("--chart", Path(chart), CHART_KINDS)
        _check_matplotlib()
    settings, notes = plan(listed(shape or []), sizes, amounts, bool(density), ways)
    for note in notes:
        report(note)
    if not settings:
        raise InvalidBoardError("none of these combinations can be played")
    matches = [Match.under(conditions, name, seed, limit) for conditions in settings for name in players]
    run = Sweep(matches, games, counts_guess_free=True)
    across = "cell_count" if sizes[1:] else None
    if len(set(amounts)) > 1:
        across = "density" if density else "mine_count"

    def keep() -> None:
        rows = [run.row(match) for match in run.begun]
        try:
            if csv is not None:
                write_csv(csv, list(rows[0]), rows)
            if chart is not None:
                named = [settings[match.conditions] for match in run.begun]
                _draw(chart, [row | {"size": name} for row, name in zip(rows, named, strict=True)], across)
        finally:
            # Last, so that a closed pipe costs no file; and always, so that a full disk costs no figures.
            if csv != "-":
                print_sweep(rows, as_json)
        if any(count.undecided for count in run.counts.values()):
            undecided = plural(sum(count.undecided for count in run.counts.values()), "board")
            report(f"{undecided} could not be counted exactly, so the guess-free shares are lower bounds")

    play_out(run, workers, scheduler, keep)


def _check_target(option: str, path: Path, suffixes: tuple[str, ...]) -> None:
    if path.suffix.lower() not in suffixes:
        raise ConversionError(f"{option} takes a name that ends in {' or '.join(suffixes)}, not {path}")
    check_replaceable(option, path)
    check_writable(path)


def _check_matplotlib() -> None:
    try:
        import_module("demine.lab.sweep.chart")
    except ImportError:
        raise ConversionError(f"--chart needs Matplotlib; {how_to_install('matplotlib')}") from None


def _draw(name: str, rows: list[Row], across: str | None) -> None:
    from demine.lab.sweep.chart import chart

    save_as(chart(rows, across, Path(name).suffix.lower()[1:]), name)
    report(f"drew {name}")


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
        elif isinstance(stop, KeyboardInterrupt):
            report("stopped before the first row, so there is nothing to show")
        if isinstance(stop, KeyboardInterrupt):
            raise typer.Exit(INTERRUPTED) from None
        raise
    keep()
    if sweep.unloadable:
        report(f"left out, since they cannot be loaded: {', '.join(map(str, sweep.unloadable))}")
        raise typer.Exit(1)


def _play(sweep: Sweep, workers: int | None, scheduler: str | None) -> None:
    done, told = 0, set[str]()
    with open_executor(workers, scheduler, sweep.total) as executor, progress_bar() as bar:
        task, lines = bar.add_task("Playing", total=sweep.total), ProgressLines(bar)
        for owner, games in sweep.run(executor):
            done += games
            board = owner.conditions.board
            bar.update(task, completed=done, total=sweep.total, description=str(board))
            if isinstance(owner, Match) and owner.player in sweep.unloadable:
                report(f"{sweep.unloadable[owner.player]}; going on without {owner.player}")
            elif not games:
                for reason in {*sweep.dropped.values()} - told - {*sweep.unloadable.values()}:
                    report(f"skipped a combination: {reason}")
                    told.add(reason)
            elif isinstance(owner, Match) and sweep.standings[owner].games == sweep.games:
                for message in forfeits_told(owner, sweep.standings[owner]):
                    report(message)
            lines.tell(f"{done:,} of {sweep.total:,} games, now on {board}")
