"""Who is fastest on this server. A player's place, name and figures are all that the others are sent."""

from datetime import date

from msgspec import Struct

from demine.app.registry import method
from demine.app.words import category_name
from demine.game.daily import FIRST_DAY, checked_day
from demine.game.ranking import DAILY, Category
from demine.server.guests import Browser
from demine.storage.standings import Standings

MOST_PLACES = 50


class Place(Struct):
    place: int | None
    """None without a time."""
    name: str
    is_you: bool
    best_ms: int | None
    played: int
    won: int
    best_streak: int


class Leaderboard(Struct):
    places: list[Place]
    """The first of those who have a time, and the player who asks."""
    players: int
    winners: int
    today: date
    first_day: date
    categories: list[Category]
    names: list[str]
    """Of the categories, among which is the one that was asked for."""


@method
def places(browser: Browser, category: Category, day: date | None = None) -> Leaderboard:
    """A `day` picks one board of a daily category."""
    player = browser.player
    standings, today = Standings(player.host.store.database), player.host.clock.today()
    if day and category.mode == DAILY:
        contenders = standings.daily_contenders(category, checked_day(day, today), player.id)
    else:
        contenders = standings.contenders(category, player.id)
    shown = [
        Place(
            None if one.best_ms is None else place,
            *(one.name, one.profile == player.id, one.best_ms, one.played, one.won, one.best_streak),
        )
        for place, one in enumerate(contenders, 1)
        if one.profile == player.id or (place <= MOST_PLACES and one.best_ms is not None)
    ]
    categories = standings.categories(player.id)
    categories = categories if category in categories else [category, *categories]
    counts = len(contenders), sum(one.won > 0 for one in contenders)
    return Leaderboard(shown, *counts, today, FIRST_DAY, categories, [*map(category_name, categories)])
