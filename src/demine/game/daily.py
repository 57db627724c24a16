"""The daily board, which follows from its date and its size alone, and is the same in every version."""

from collections.abc import Set
from datetime import date, timedelta
from hashlib import sha256

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.rng import Rng
from demine.dealing.no_guess import marked_start
from demine.dealing.plain import check_room
from demine.errors import InvalidBoardError
from demine.game.deals import NoGuessDeal
from demine.game.modes import Mode
from demine.game.record import Record
from demine.game.rules import CLASSIC

FIRST_DAY = date(2020, 1, 1)
"""Where the calendar begins."""


def checked_day(day: date, today: date) -> date:
    if day > today:
        raise InvalidBoardError(f"the board of {day} is not out yet; in UTC it is now {today}")
    if day < min(FIRST_DAY, today):
        raise InvalidBoardError(f"the daily boards begin on {FIRST_DAY}")
    return day


def streak_on(day: date, won: Set[date]) -> int:
    """How many days in a row were won, up to and with this one."""
    count = 0
    while day.toordinal() > count and day - timedelta(count) in won:
        count += 1
    return count


def best_streak(won: Set[date]) -> int:
    ends = (day for day in won if day == date.max or day + timedelta(1) not in won)
    return max((streak_on(day, won) for day in ends), default=0)


def daily_record(board: Board, day: date) -> Record:
    check_room(board, FirstClick.OPENING)
    seed = int.from_bytes(sha256(f"daily {day} {board}".encode()).digest()[:16])
    start = marked_start(board, Rng(-seed))
    layout = NoGuessDeal(board, start, seed, None).run().layout
    return Record(
        board,
        CLASSIC.name,
        FirstClick.OPENING,
        None,
        layout,
        mode=Mode.NO_GUESS,
        marked_start=start,
        daily=day,
    )
