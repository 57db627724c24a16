"""`demine import`: replays join the history."""

from contextlib import closing
from typing import Annotated

import typer

from demine.board.checks import plural
from demine.cli.output import report


def import_replays(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Replays, folders or zip archives; - is standard input."),
    ],
    mine: Annotated[
        bool, typer.Option("--mine", help="The players named in them are you, so they give you drills.")
    ] = False,
) -> None:
    """Add replays to your history, once each. They never count towards best times, win rate or streaks."""
    from demine.cli.batch import Batch
    from demine.table import history, importing, profile
    from demine.table.database import OWNER, Database

    added = known = 0
    names = set()
    with closing(Database()) as database, Batch(files, importing.Arrival.of, replays_only=True) as batch:
        for item in batch:
            _, is_new = importing.add(database, OWNER, item.result)
            added, known = added + is_new, known + (not is_new)
            if (name := item.result.entry.player) not in names and mine:
                with database.writing() as connection:
                    profile.set_own_name(connection, OWNER, name, True)
            names.add(name)
        if added or known:
            already = f"; {known:,} {'was' if known == 1 else 'were'} in the history already" if known else ""
            print(f"Imported {plural(added, 'game')}{already}.")
        if added:
            report("imported games are unranked; their charts and drills are in the game's menu.")
        with database.reading() as connection:
            players = history.imported_players(connection, OWNER)
        if others := sum(player.name in names and not player.is_own for player in players):
            report(
                f"the games of {plural(others, 'other player')} are charted apart and give no drills. "
                "If they are yours, run this again with --mine."
            )
