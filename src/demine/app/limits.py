"""How much a guest may ask for, and how fast, so that one cannot spoil the game for the rest."""

import time
from collections.abc import Callable

from demine.board.board import Board
from demine.board.shapes import SHAPES
from demine.board.shapes.lattice import MAX_CELLS
from demine.errors import InvalidBoardError

MOST_CLASSIC_GAMES = 100
# A board is laid out on the event loop: in a moment if its cells repeat, and otherwise one at a time.
MOST_REPEATING_CELLS = 40_000
MOST_OTHER_CELLS = 2_000
LARGEST_GUEST_FILE = 2_000_000
READ_PICTURE = "screenshots.read"


def check_board(board: Board, is_guest: bool) -> Board:
    grid = board.grid
    repeats = SHAPES[grid.shape].most_spots == MAX_CELLS and grid.mask is None
    most = MOST_REPEATING_CELLS if repeats else MOST_OTHER_CELLS
    if is_guest and len(grid) > most:
        kind = "" if repeats else " in this shape"
        raise InvalidBoardError(f"that board has {len(grid):,} cells, and a guest's may have {most:,}{kind}")
    return board


def largest_file(is_guest: bool, method: str = "") -> int:
    from demine.formats import LARGEST_FILE
    from demine.screenshots.reading import LARGEST_PICTURE
    from demine.storage.backup.file import limits_for

    if method == READ_PICTURE:
        return LARGEST_PICTURE
    if method == "backup.restore":
        return limits_for(is_guest).file
    return LARGEST_GUEST_FILE if is_guest else LARGEST_FILE


class Rate:
    """A token bucket that can go into debt. It holds `burst_seconds` of its rate."""

    def __init__(self, rate: float, burst_seconds: float, now: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._burst_seconds = burst_seconds
        self._now = now
        self._full_at = 0.0

    @property
    def is_full(self) -> bool:
        return self._full_at <= self._now()

    def take(self, amount: float) -> float:
        """How many seconds must pass before that much is paid for."""
        now = self._now()
        self._full_at = max(self._full_at, now) + amount / self._rate
        return max(0.0, self._full_at - now - self._burst_seconds)
