"""`demine scores GAME`: the best scores of a related game."""

from contextlib import closing
from datetime import datetime

from rich.console import Console
from rich.table import Column, Table

from demine.cli.output import iso_date, print_json, report
from demine.relatives.catalog import CATALOG
from demine.storage.fields import best_scores
from demine.storage.folder import data_folder
from demine.storage.profiles import without_controls
from demine.storage.relatives import BestScore
from demine.storage.store import Store, database_path


def show_scores(name: str, as_json: bool) -> None:
    found = _best(name)
    if not found:
        report(f"no scores in {name} yet.")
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


def _best(name: str) -> dict[str, list[BestScore]]:
    if CATALOG[name].rules is None:
        return best_scores(data_folder())
    if not database_path().exists():
        return {}
    with closing(Store()) as store:
        return store.of().relatives.best(name)
