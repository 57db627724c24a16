"""`demine review`: a grade for each move of a game, and whether a loss was a mistake or bad luck."""

import os
from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from demine.cli.batch import Batch
from demine.cli.inputs import effort_option
from demine.cli.reports.output import JsonFlag, print_json
from demine.cli.reports.review import Reviewed, Totals, print_brief, print_report, reviewed
from demine.coach.efficiency import efficiency_json
from demine.coach.review.results import review_json
from demine.errors import DemineError
from demine.game.replay import Replay

# More files than this get a few lines each, as a folder's do.
MOST_FULL_REPORTS = 3


def review(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE", help="Replays, folders or zip archives, or - for standard input."),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Give every game a whole report, with every guess and proof.")
    ] = False,
    clicks: Annotated[
        bool,
        typer.Option(
            "--clicks", help="Compare the clicks with the fewest possible, and say where the rest went."
        ),
    ] = False,
    effort: Annotated[
        int | None,
        effort_option("Think longer about each forced guess: N times as long as demine solve does."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Grade each move of a game, and say whether a loss was a mistake or bad luck. It reads other programs'
    replays too, such as those of Arbiter, Viennasweeper and Metasweeper.

    demine review                      # your last game
    demine review replays/             # a verdict on each game, and the totals
    demine review --clicks game.evf    # one game, with its wasted clicks
    """
    job = partial(reviewed, clicks=clicks, effort=effort or 0, shows_progress=True)
    if not files:
        game = job(_latest_game())
        if as_json:
            _print_json(None, None, game)
        else:
            print_report("Your last game", game, full=full)
        return
    totals = Totals()
    with Batch(files, job, replays_only=True) as batch:
        # Several games have the batch's own bar.
        job.keywords["shows_progress"] = batch.is_single
        are_few = len(files) <= MOST_FULL_REPORTS and not any(map(os.path.isdir, files))
        for item in batch:
            totals.add(item.result.review)
            is_whole = full or batch.is_single or (are_few and item.game is None and item.name in files)
            if as_json:
                _print_json(item.name, item.game, item.result)
            elif is_whole:
                print_report(item.label, item.result, full=full)
            else:
                print_brief(item.label, item.result)
        if totals.games > 1 and not as_json:
            totals.print(after_gap=is_whole)


def _print_json(name: str | None, number: int | None, game: Reviewed) -> None:
    clicks = {"efficiency": efficiency_json(game.efficiency)} if game.efficiency else {}
    print_json({"file": name, "game": number, **review_json(game.review), **clicks})


def _latest_game() -> Replay:
    from demine.storage.store import Store, database_path

    if database_path().exists():
        with closing(Store()) as store:
            if (number := store.of().history.latest_id()) is not None:
                return store.of().history.game(number).replay()
    raise DemineError("you have finished no game yet: play one, or name a replay's file")
