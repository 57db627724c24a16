"""The tables of `demine scores`, for Minesweeper itself and for a related game."""

from dataclasses import asdict
from datetime import datetime

from rich.console import Console
from rich.table import Column, Table

from demine.board.board import Board, level_of
from demine.cli.reports.output import iso_date, print_json
from demine.game.player_names import without_controls
from demine.game.ranking import Category, Entry, Tally
from demine.storage.relatives import BestScore


def print_scores(found: list[tuple[Category, Tally, list[Entry]]], as_json: bool) -> None:
    for place, (category, tally, best) in enumerate(found):
        if as_json:
            _print_json(category, tally, best)
            continue
        print(("\n" if place else "") + _summary(category, tally))
        if best:
            _print_times(best)


def _print_json(category: Category, tally: Tally, best: list[Entry]) -> None:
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
    print_json({**asdict(category), "bbbv_range": category.bbbv_range or None, **rate, **rest, "best": times})


def _summary(category: Category, tally: Tally) -> str:
    level = level_of(Board.parse(category.board))
    board = category.board + (f" ({level})" if level else "")
    board += "" if category.mode == "plain" else f", {category.mode}"
    board += f", 3BV {category.bbbv_range}" if category.bbbv_range else ""
    return (
        f"{board}, {category.rules} rules, first click {category.first_click}\n{', '.join(tally.phrases())}"
    )


def _print_times(best: list[Entry]) -> None:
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


def print_relative_scores(name: str, found: dict[str, list[BestScore]], as_json: bool) -> None:
    for place, (category, best) in enumerate(found.items()):
        if as_json:
            entries = [
                {"player": one.player, "score": one.text, "date": iso_date(one.earned)} for one in best
            ]
            print_json({"relative": name, "category": category, "best": entries})
            continue
        print(("\n" if place else "") + category)
        table = Table(
            Column("#", justify="right"), "Score", "Date", Column("Player", overflow="fold"), box=None
        )
        for rank, one in enumerate(best, 1):
            date = f"{datetime.fromtimestamp(one.earned / 1000):%Y-%m-%d}"
            table.add_row(str(rank), one.text, date, without_controls(one.player))
        Console(markup=False, emoji=False, highlight=False).print(table)
