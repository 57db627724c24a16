"""The daily board's calendar and streak, and a day's result as a text to pass on."""

from collections.abc import Set
from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby
from typing import Literal

from msgspec import Struct

from demine.app.limits import check_board
from demine.app.player import Player
from demine.app.registry import method
from demine.app.words import board_name, seconds
from demine.board.board import Board
from demine.board.checks import plural
from demine.board.first_click import FirstClick
from demine.board.levels import levels_of
from demine.board.shapes import DEFAULT_SHAPE
from demine.errors import InvalidBoardError, NoFairBoardError
from demine.game.daily import FIRST_DAY, best_streak, checked_day, daily_record, streak_on
from demine.game.ranking import DAILY, Category
from demine.game.rules import CLASSIC
from demine.game.usual import FIRST_BOARD
from demine.storage.dailies import DailyTry
from demine.storage.seen import day_name

DAY_MS = 86_400_000
WEEK = 7

Mark = Literal["won", "lost", "cleared", "tried"]
"""The first two are for ranked games, and the others for unranked ones. A day gets the first that it has."""
_SQUARES: dict[Mark | None, str] = {"won": "🟩", "lost": "🟥"}


class DailyBoard(Struct):
    category: Category
    name: str


class Day(Struct):
    day: date
    mark: Mark
    board: str
    """The one that earned the mark."""
    text: str
    """Only outcomes and times. Even the 3BV or the clicks would tell a friend something of the board."""


class Calendar(Struct):
    today: date
    first_day: date
    ends: int
    """When today's board gives way to the next, in Unix milliseconds."""
    ms_left: int
    streak: int
    best_streak: int
    days_won: int
    days: list[Day]
    """Those of the month that were played."""
    boards: list[DailyBoard]
    """Those to offer: the levels, the one that was asked for and those played in the month."""
    chosen: Category
    is_ranked: bool
    """Whether a game begun now on the chosen day and board would be."""


@method
async def calendar(player: Player, day: date | None = None, board: str = FIRST_BOARD) -> Calendar:
    """Of the month that has this day, which by default is today."""
    clock, dailies = player.host.clock, player.store.dailies
    today, now = clock.today(), clock.unix_ms()
    day, chosen = checked_day(day or today, today), check_board(Board.parse(board), player.is_guest)
    first = day.replace(day=1)
    last = (first + timedelta(31)).replace(day=1) - timedelta(1)
    tried = dailies.tries(first - timedelta(WEEK), last)
    tries = {each: list(group) for each, group in groupby(tried, lambda one: one.day)}
    marks, won = {each: _mark(own[0]) for each, own in tries.items()}, dailies.days_won()
    days = [_day(each, own, marks, won) for each, own in tries.items() if each >= first]
    # Today's board cannot break a streak before the day is over, since another size may yet be won.
    streak, left = streak_on(today, won) or streak_on(today - timedelta(1), won), DAY_MS - now % DAY_MS
    names = dict.fromkeys([*levels_of(DEFAULT_SHAPE).values(), str(chosen), *(one.board for one in tried)])
    return Calendar(
        *(today, FIRST_DAY, now + left, left, streak, best_streak(won), len(won), days),
        boards=[DailyBoard(_category(name), board_name(name)) for name in names],
        chosen=_category(str(chosen)),
        is_ranked=day == today and not await _has_seen(player, chosen, day),
    )


async def _has_seen(player: Player, board: Board, day: date) -> bool:
    """Most files and codes do not say that theirs is a daily board, so only its mines can tell."""
    if player.store.profile.has_seen([day_name(board, day)]):
        return True
    with suppress(InvalidBoardError, NoFairBoardError):  # Playing it says why it cannot be dealt.
        return player.store.has_seen(await player.run("question", daily_record, board, day))
    return False


def _category(board: str) -> Category:
    return Category(board, CLASSIC.name, FirstClick.OPENING.value, DAILY)


def _mark(one: DailyTry) -> Mark:
    if one.is_ranked:
        return "won" if one.is_won else "lost"
    return "cleared" if one.is_won else "tried"


def _day(day: date, tries: list[DailyTry], marks: dict[date, Mark], won: Set[date]) -> Day:
    lines = [f"demine daily board, {day}", *map(_line, tries)]
    if tries[0].is_ranked:
        week = "".join(_SQUARES.get(marks.get(day - timedelta(back)), "⬜") for back in reversed(range(WEEK)))
        streak = streak_on(day, won)
        lines.append(f"{week} {plural(streak, 'day')} in a row" if streak > 1 else week)
    return Day(day, marks[day], tries[0].board, "\n".join(lines))


def _line(one: DailyTry) -> str:
    time = "" if one.ms is None else f" in {seconds(one.ms)}"
    outcome = f"cleared{time}" if one.is_won else "not cleared"
    return f"{board_name(one.board)}: {outcome}{'' if one.is_ranked else ' (unranked)'}"
