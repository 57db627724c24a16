"""What only the owner of a server may do: see how the guests are getting on, rename them and remove them."""

import asyncio
import time
from datetime import UTC, datetime
from statistics import fmean

from msgspec import Struct

from demine.app.application import Caller
from demine.app.methods.drills import review_game
from demine.app.registry import method
from demine.coach.lessons import LESSONS
from demine.errors import ServingError
from demine.formats.spreadsheet import csv_bytes
from demine.game.player_names import folded
from demine.server.guests import Browser
from demine.storage.standings import ACCURACY_GAMES, Standings

# Between these, the players' clicks are answered.
GUESTS_AT_ONCE = 25
REVIEWING_SECONDS = 1.0
COLUMNS = "name", "games", "ranked_games", "wins", "accuracy", "reviewed", "lessons", "puzzles", "last_played"


class GuestRow(Struct):
    id: int
    name: str
    games: int
    ranked_games: int
    wins: int
    accuracy: float | None
    reviewed: int
    """Of how many games the accuracy is the mean."""
    unreviewed: int
    lessons: int
    puzzles: int
    last_played: int | None


class GuestTable(Struct):
    guests: list[GuestRow]
    lessons: int
    """How many there are."""
    accuracy_games: int


@method
async def guests(browser: Browser) -> GuestTable:
    store, rows = _owner(browser).host.store, list[GuestRow]()
    standings = Standings(store.database)
    for count, (profile, activity) in enumerate(standings.guests().items()):
        if count % GUESTS_AT_ONCE == 0:
            await asyncio.sleep(0)
        if store.guests.has(profile):
            own, (known, unreviewed) = store.of(profile), standings.latest_accuracies(profile)
            options = own.profile.options()
            row = GuestRow(
                id=profile,
                name=own.profile.name(),
                **vars(activity),
                accuracy=fmean(known) if known else None,
                reviewed=len(known),
                unreviewed=len(unreviewed),
                lessons=sum(bool(options.get(f"lesson.{lesson.name}")) for lesson in LESSONS),
                puzzles=own.puzzles.solved_count(),
            )
            rows.append(row)
    return GuestTable(sorted(rows, key=lambda row: folded(row.name)), len(LESSONS), ACCURACY_GAMES)


@method
async def review(browser: Browser) -> None:
    """Review some of the games that the accuracies still lack."""
    owner, deadline = _owner(browser), time.monotonic() + REVIEWING_SECONDS
    standings = Standings(owner.host.store.database)
    for profile in [profile for profile, activity in standings.guests().items() if activity.ranked_games]:
        await asyncio.sleep(0)
        for number in standings.latest_accuracies(profile)[1]:
            await review_game(owner, owner.host.store.of(profile), number)
            if time.monotonic() > deadline:
                return


@method
async def export(browser: Browser) -> bytes:
    def cells(row: GuestRow) -> dict[str, object]:
        return {column: getattr(row, column) for column in COLUMNS} | {
            "accuracy": row.accuracy and round(row.accuracy, 4),
            "last_played": row.last_played and datetime.fromtimestamp(row.last_played // 1000, UTC).date(),
        }

    return csv_bytes(COLUMNS, map(cells, (await guests(browser)).guests))


@method
def rename(browser: Browser, guest: int, name: str) -> None:
    _guest(browser, guest).rename(name)


@method
async def remove(browser: Browser, guest: int) -> None:
    """It goes on even if the owner's page closes."""
    player = _guest(browser, guest)
    browser.browsers.shut_out(player)
    await asyncio.shield(player.application.remove(player))


def _owner(browser: Browser) -> Caller:
    if browser.player.is_guest:
        raise ServingError("only the owner can do that, through the private link that demine printed")
    return browser.player


def _guest(browser: Browser, profile: int) -> Caller:
    if not _owner(browser).host.store.guests.has(profile):
        raise ServingError("there is no such guest")
    return browser.player.application.player(profile)
