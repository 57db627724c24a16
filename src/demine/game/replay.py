"""A replay: a game's record, with who played it and how the mouse moved."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from demine.board.board import Board
from demine.board.layout import Layout
from demine.errors import InvalidRecordError
from demine.game.game import Status
from demine.game.mouse import MouseEvent
from demine.game.record import CLICKS, MoveKind, Record
from demine.game.recorder import Recorder

PROGRAM = "demine"


class Clicks(NamedTuple):
    left: int
    right: int
    chord: int


@dataclass(frozen=True, repr=False)
class Replay:
    """A game that was played, here or in another program, to its end or part of the way."""

    record: Record
    """Every click on a cell, wasted ones too. Its clock starts when the first cell opens."""
    time: float
    """Real seconds, without the one that the classic timer starts from."""
    player: str = ""
    program: str = ""
    date: datetime | None = None
    """When the game began. Without a time zone it is the player's local time."""
    mouse: tuple[MouseEvent, ...] = field(default=(), hash=False)
    """Empty where the mouse was not recorded, as in demine's own games."""
    variant: str = ""
    """The other program's name for a mode that is not the standard one, such as `weak no-guess`."""
    missed_clicks: int = 0
    """Left clicks off the board. They count, but have no cell and so are no move."""

    def __post_init__(self) -> None:
        if self.record.layout is None:
            raise InvalidRecordError("the game has not begun, so it has no mines yet")

    @classmethod
    def of(
        cls, record: Record, *, time: float | None = None, player: str = "", date: datetime | None = None
    ) -> "Replay":
        """One of demine's own games. Its time is that of its last move, unless one is given."""
        if time is None:
            time = max((move.ms for move in record.moves if move.kind in CLICKS), default=0) / 1000
        return cls(record, time, player, PROGRAM, date)

    @property
    def board(self) -> Board:
        return self.record.board

    @property
    def layout(self) -> Layout:
        """Where the mines lay at the end."""
        assert self.record.layout is not None
        return self.record.layout

    @cached_property
    def status(self) -> Status:
        """How the game stands after its last move."""
        return Recorder(self.record).game.status

    @property
    def clicks(self) -> Clicks:
        """How many there were of each kind, whether or not they changed anything."""
        made = Counter(move.kind for move in self.record.moves)
        right = made[MoveKind.FLAG] + made[MoveKind.QUESTION]
        return Clicks(made[MoveKind.OPEN] + self.missed_clicks, right, made[MoveKind.CHORD])

    def __repr__(self) -> str:
        return f"<Replay {self.board}, {self.status}, {self.time:g} s>"
