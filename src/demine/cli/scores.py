"""`demine scores`: best times, win rates and streaks."""

from contextlib import closing
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from demine.board.board import Board, level_of
from demine.cli.output import JsonFlag, iso_date, print_json, report
from demine.relatives.catalog import CATALOG

if TYPE_CHECKING:
    from demine.storage.entries import Category, Entry, Tally


def scores(
    board: Annotated[
        str | None,
        typer.Argument(
            help="Such as expert or hex:9x9/10, or a related game. By default, every board played."
        ),
    ] = None,
    mode: Annotated[
        str | None,
        typer.Option("--mode", metavar="MODE", help="Such as strict, no-guess-hard, daily or shared."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the best times, win rate and streaks of each board and mode."""
    from demine.storage.entries import checked_category_mode
    from demine.storage.store import Store, database_path

    if board is not None and (name := board.strip().lower()) in CATALOG:
        from demine.cli.relative_scores import show_scores

        if mode is not None:
            raise typer.BadParameter(f"--mode is for Minesweeper itself, and not for {name}")
        show_scores(name, as_json)
        return
    wanted = None if board is None else str(Board.parse(board))
    mode = None if mode is None else checked_category_mode(mode)
    found = []
    if database_path().exists():
        with closing(Store()) as store, store.database.reading():
            history = store.of().history
            found = [
                (category, tally, history.best(category))
                for category, tally in history.tallies().items()
                if wanted in (None, category.board) and mode in (None, category.mode)
            ]
    if not found:
        report(f"no {f'{mode} ' if mode else ''}games{f' on {wanted}' if wanted else ''} yet.")
    for place, (category, tally, best) in enumerate(found):
        if as_json:
            _print_json(category, tally, best)
            continue
        print(("\n" if place else "") + _summary(category, tally))
        if best:
            _print_times(best)


def _print_json(category: "Category", tally: "Tally", best: "list[Entry]") -> None:
    """The keys mean what they do in `bench` and `inspect`."""
    rate = {"games": tally.played, "wins": tally.won, "win_rate": tally.win_rate}
    rest = {"streak": tally.streak, "best_streak": tally.best_streak, "unranked": tally.games - tally.played}
    times = [
        {
            "player": entry.player,
            "time": entry.ms / 1000,
            "bbbv": entry.bbbv,
            "flagging": not entry.no_flags,
            "date": iso_date(entry.ended),
        }
        for entry in best
    ]
    print_json({**asdict(category), **rate, **rest, "best": times})


def _summary(category: "Category", tally: "Tally") -> str:
    level = level_of(Board.parse(category.board))
    board = category.board + (f" ({level})" if level else "")
    board += "" if category.mode == "plain" else f", {category.mode}"
    return (
        f"{board}, {category.rules} rules, first click {category.first_click}\n{', '.join(tally.phrases())}"
    )


def _print_times(best: "list[Entry]") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from demine.storage.profiles import without_controls

    figures = [Column(name, justify="right", no_wrap=True) for name in ("#", "Seconds", "3BV", "3BV/s")]
    table = Table(
        *figures, "Flags", Column("Date", no_wrap=True), Column("Player", overflow="fold"), box=None
    )
    for rank, entry in enumerate(best, 1):
        speed = entry.bbbv_per_second
        table.add_row(
            str(rank),
            f"{entry.ms / 1000:.3f}",
            str(entry.bbbv),
            "-" if speed is None else f"{speed:.2f}",
            "no" if entry.no_flags else "yes",
            f"{datetime.fromtimestamp(entry.ended / 1000):%Y-%m-%d}",
            without_controls(entry.player),
        )
    Console(markup=False, emoji=False, highlight=False).print(table)
