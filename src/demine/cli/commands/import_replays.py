"""`demine import`: replays join the history."""

from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from demine.app.host import Clock
from demine.app.importing import ImportedGame
from demine.board.checks import plural
from demine.cli.batch import Batch
from demine.cli.reports.output import report
from demine.storage.store import Store


def import_replays(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Replays, folders or zip archives, or - for standard input."),
    ],
    mine: Annotated[
        bool, typer.Option("--mine", help="Say that you played these games, so that they give you drills.")
    ] = False,
) -> None:
    """Add replays to your history, so that the Progress page charts them. No game is added twice, and none
    counts towards your best times, win rate or streaks.

    demine import --mine replays/    # your own games
    demine import game.evf           # someone else's
    """
    added = known = 0
    names, prepare = set(), partial(ImportedGame.of, now_ms=Clock().unix_ms())
    with closing(Store()) as store, Batch(files, prepare, replays_only=True) as batch:
        own = store.of()
        for item in batch:
            own.profile.note_seen(item.result.seen)
            _, is_new = item.result.add_to(own.history)
            added, known = added + is_new, known + (not is_new)
            if (name := item.result.stored.entry.player) not in names and mine:
                own.profile.set_own_name(name, True)
            names.add(name)
        if added or known:
            already = f"; {known:,} {'was' if known == 1 else 'were'} in the history already" if known else ""
            print(f"Imported {plural(added, 'game')}{already}.")
        if added:
            report("they are unranked; Progress, in the game's menu, charts them.")
        players = own.history.imported_players()
        if others := sum(player.name in names and not player.is_own for player in players):
            report(
                f"the games of {plural(others, 'other player')} are charted apart and give no drills. "
                "If they are yours, run this again with --mine."
            )
