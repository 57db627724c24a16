"""`demine classics`: PGMS's table, with our players beside the published rates."""

from typing import Annotated

import typer

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.cli.commands.sweep import play_out
from demine.cli.game_options import PLAYERS_HELP, Scheduler, Seed, TimeLimit, Workers, players_in
from demine.cli.reports.output import JsonFlag
from demine.cli.reports.sweep import print_classics
from demine.cli.usage import number_option
from demine.lab.benchmark import at_least_one
from demine.lab.match import Match
from demine.lab.published import PGMS_BOARDS, PUBLISHED
from demine.lab.sweep import Row, Sweep
from demine.players.referee import TIME_LIMIT, checked_time_limit


def classics(
    player: Annotated[
        list[str] | None, typer.Option(help=PLAYERS_HELP, show_default="every built-in player")
    ] = None,
    games: Annotated[int, number_option("How many games each player plays on each board.")] = 10_000,
    seed: Seed = 0,
    time_limit: TimeLimit = TIME_LIMIT,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: JsonFlag = False,
) -> None:
    """Compare players with the published win rates, on the three boards of PGMS (Programmer's Minesweeper).

    demine classics --games 1000
    demine classics --player equation,mybot.py:choose
    """
    limit = checked_time_limit(time_limit)
    matches = [
        Match(name, Board.parse(board), seed, FirstClick.SAFE, time_limit=limit)
        for name in players_in(player or list(PUBLISHED))
        for board in PGMS_BOARDS
    ]
    run = Sweep(matches, at_least_one(games, "games"), counts_guess_free=False)

    def show() -> None:
        print_classics([_row(run, match) for match in run.begun], as_json)

    play_out(run, workers, scheduler, show)


def _row(run: Sweep, match: Match) -> Row:
    """Every first click has the same chance to survive, so the rate over all games follows by one product."""
    board, published = match.board, PUBLISHED.get(str(match.player))
    survival = 1 - (board.mines or 0) / len(board.grid)
    survived, overall = published.rates.get(str(board), (None, None)) if published else (None, None)
    return run.row(match) | {
        "all_games_rate": survival * run.standings[match].result.win_rate,
        "published": survived,
        "published_all_games": overall,
        "source": published.source if published and survived else None,
    }
