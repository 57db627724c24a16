"""`demine scores`: best times, win rates and streaks."""

from contextlib import closing
from typing import Annotated

import typer

from demine.board.board import Board
from demine.cli.reports.output import JsonFlag, report
from demine.cli.reports.scores import print_relative_scores, print_scores
from demine.cli.usage import UsageError
from demine.dealing.bbbv_range import BbbvRange
from demine.game.ranking import checked_category_mode
from demine.relatives.catalog import CATALOG
from demine.storage.fields import best_scores
from demine.storage.relatives import BestScore
from demine.storage.store import Store, data_folder, database_path


def scores(
    board: Annotated[
        str | None,
        typer.Argument(help="Show only this board, such as expert or hex:9x9/10, or this related game."),
    ] = None,
    mode: Annotated[
        str | None, typer.Option(help="Show only this mode, such as strict, no-guess-hard, daily or shared.")
    ] = None,
    bbbv: Annotated[
        str | None,
        typer.Option(
            "--3bv", metavar="RANGE", help="Show only the games dealt in this range, such as 30-40."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show your best times, win rate and streaks on each board and in each mode.

    demine scores
    demine scores expert --mode no-guess
    """
    if board is not None and (name := board.strip().lower()) in CATALOG:
        if mode is not None or bbbv is not None:
            raise UsageError(
                f"--{'3bv' if mode is None else 'mode'} is for Minesweeper itself, and not for {name}"
            )
        if not (best := _best_in_relative(name)):
            report(f"no scores in {name} yet.")
        print_relative_scores(name, best, as_json)
        return
    wanted = None if board is None else str(Board.parse(board))
    mode = None if mode is None else checked_category_mode(mode)
    bbbv_range = None if bbbv is None else BbbvRange.parse(bbbv)
    found = []
    if database_path().exists():
        with closing(Store()) as store, store.database.reading():
            history = store.of().history
            found = [
                (category, tally, history.best(category))
                for category, tally in history.tallies().items()
                if wanted in (None, category.board)
                and mode in (None, category.mode)
                and bbbv_range in (None, BbbvRange.parse(category.bbbv_range))
            ]
    if not found:
        where = (f" on {wanted}" if wanted else "") + (f" with {bbbv_range.name}" if bbbv_range else "")
        report(f"no {f'{mode} ' if mode else ''}games{where} yet.")
    print_scores(found, as_json)


def _best_in_relative(name: str) -> dict[str, list[BestScore]]:
    in_field = best_scores(data_folder()) if CATALOG[name].rules is None else {}
    if not database_path().exists():
        return in_field
    with closing(Store()) as store:
        return in_field | store.of().relatives.best(name)
