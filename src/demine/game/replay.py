"""A replay: a game's record, with who played it and how the mouse moved."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from demine.board.board import Board
from demine.board.checks import short_repr
from demine.board.first_click import FirstClick
from demine.board.layout import Layout
from demine.dealing.grading import difficulty_of
from demine.errors import InvalidRecordError
from demine.game.game import Game, Status
from demine.game.modes import Mode, first_click_in
from demine.game.mouse import MouseEvent, mouse_from_data, mouse_to_data
from demine.game.mouse_path import events_of
from demine.game.record import CLICKS, Move, MoveKind, Mover, Record, first_opened, refusing_bad_data
from demine.game.recorder import Recorder
from demine.solver.prior import Prior

PROGRAM = "demine"
CLASSIC_PIXELS = 16
LONGEST_MS = 10**12
# For games with no clock. A program's real pace would be too quick to watch, and differ from run to run.
MS_A_MOVE = 250

# Control characters would drive a terminal, and half a surrogate pair cannot be printed or stored.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")
_TEXTS = "player", "program", "variant", "caveat"
_LONGEST_TEXT = 255


def plain_text(text: str) -> str:
    return _NOT_TEXT.sub(" ", text).strip()


class Clicks(NamedTuple):
    left: int = 0
    right: int = 0
    chord: int = 0


NO_CLICKS = Clicks()


@dataclass(frozen=True, repr=False)
class Replay:
    """A game that was played, here or in another program, to its end or part of the way.

    `str(replay)` is its record's JSON with one key more, and `Replay.parse` reads either. Get one from
    that or from `read`: the constructor is not public.
    """

    record: Record
    """Every click on a cell, wasted ones too. Its clock starts when the first cell opens."""
    time: float
    """Real seconds, without the one that the classic timer starts from."""
    player: str = ""
    program: str = ""
    date: datetime | None = None
    """When the game began. Without a time zone it is the player's local time."""
    mouse: tuple[MouseEvent, ...] = field(default=(), hash=False)
    """Empty where the mouse was not recorded. demine's own games have only its moves, and no presses."""
    variant: str = ""
    """The other program's name for a mode that is not the standard one, such as `weak no-guess`."""
    clicks_off_board: Clicks = NO_CLICKS
    """They count, but have no cell and so are no move."""
    cell_pixels: int = CLASSIC_PIXELS
    """How large a cell was on the player's screen."""
    caveat: str = ""
    """A sentence to show with the game, where its file contradicts itself or is cut short."""

    def __post_init__(self) -> None:
        if self.record.layout is None:
            raise InvalidRecordError("the game has not begun, so it has no mines yet")
        if not 0 <= self.time <= LONGEST_MS / 1000:
            raise InvalidRecordError(f"{short_repr(self.time)} is not a game's time in seconds")
        for name in _TEXTS:
            object.__setattr__(self, name, plain_text(getattr(self, name)[:_LONGEST_TEXT]))

    @classmethod
    def of(
        cls, record: Record, *, time: float | None = None, player: str = "", date: datetime | None = None
    ) -> "Replay":
        """One of demine's own games. Its time is that of its last move, unless one is given."""
        if time is None:
            time = max((move.ms for move in record.moves if move.kind in CLICKS), default=0) / 1000
        mouse: list[MouseEvent] = []
        earliest = 0
        for move in record.moves:
            if move.path:
                mouse += events_of(move.path, move.ms, earliest)
            earliest = max(earliest, move.ms)
        if mouse:
            record = replace(record, moves=tuple(replace(move, path="") for move in record.moves))
        return cls(record, time, player, PROGRAM, date, tuple(mouse))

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

    @cached_property
    def is_no_guess(self) -> bool:
        """Not so in the `weak` and `quasi` no-guess of other programs, which only spare a forced guess.

        The claim is checked, unless demine dealt the board.
        """
        record = self.record
        if record.mode is not Mode.NO_GUESS and self.variant not in ("no-guess", "strong no-guess"):
            return False
        if record.seed is not None or record.daily:
            return True
        start = record.start_cell
        return start is not None and difficulty_of(self.layout, start) is not None

    @property
    def checked_record(self) -> Record:
        """The record, as that of a plain game if its claim to need no guess is false."""
        if self.record.mode is Mode.NO_GUESS and not self.is_no_guess:
            return replace(self.record, mode=Mode.PLAIN, difficulty=None)
        return self.record

    def prior(self, moves: int | None = None) -> Prior:
        """What the player knew of how the mines were laid, after so many moves or after all."""
        if self.is_no_guess or self.record.first_click is not FirstClick.RELOCATE:
            prior = Prior(no_guess=self.is_no_guess, ranged=bool(self.record.bbbv_range))
        else:
            prior = Recorder(self.record if moves is None else self.record.cut_at(moves)).prior
        return replace(prior, other_mode=bool(self.variant) and not self.is_no_guess)

    @property
    def setup_moves(self) -> tuple[Move, ...]:
        """Those that made the position from which a practice game began."""
        return tuple(move for move in self.record.moves if move.by is Mover.SETUP)

    def as_set_up(self) -> Recorder:
        """The game as the player found it."""
        return Recorder(replace(self.record, moves=self.setup_moves, earlier_layouts=()))

    @property
    def clicks(self) -> Clicks:
        """How many there were of each kind, whether or not they changed anything."""
        made = Counter(move.kind for move in self.record.moves if move.by is not Mover.SETUP)
        missed = self.clicks_off_board
        right = made[MoveKind.FLAG] + made[MoveKind.QUESTION] + missed.right
        return Clicks(made[MoveKind.OPEN] + missed.left, right, made[MoveKind.CHORD] + missed.chord)

    def __str__(self) -> str:
        about = {
            "time": self.time,
            **{name: getattr(self, name) for name in _TEXTS},
            "date": None if self.date is None else self.date.isoformat(),
            "missed": self.clicks_off_board,
            "cell_pixels": self.cell_pixels,
            "mouse": mouse_to_data(self.mouse, self.cell_pixels),
        }
        return json.dumps(self.record.to_data() | {"replay": about}, separators=(",", ":"))

    @classmethod
    def parse(cls, text: str | bytes) -> "Replay":
        with refusing_bad_data():
            return cls.from_data(json.loads(text))

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Replay":
        """Call it within `refusing_bad_data`."""
        record = Record.from_data(data)
        if any(move.ms > LONGEST_MS for move in record.moves):
            raise ValueError("a move's time is too large")
        if "replay" not in data:
            return cls.of(record)
        about = data["replay"]
        if type(about["time"]) not in (int, float):
            raise ValueError(f"{short_repr(about['time'])} is not a time in seconds")
        for name in _TEXTS:
            if not isinstance(about[name], str):
                raise ValueError(f"its {name} is {short_repr(about[name])}, which is not text")
        cell_pixels = _count(about["cell_pixels"], least=1)
        return cls(
            record,
            about["time"],
            date=None if about["date"] is None else datetime.fromisoformat(about["date"]),
            mouse=mouse_from_data(about["mouse"], cell_pixels),
            clicks_off_board=Clicks(*map(_count, about["missed"])),
            cell_pixels=cell_pixels,
            **{name: about[name] for name in _TEXTS},
        )

    def __repr__(self) -> str:
        return f"<Replay {self.board}, {self.status}, {self.time:g} s>"


def replay_of(game: Game, *, paced: bool = False) -> Replay:
    """The moves that stand. A Game has no clock, so they take no time unless they are paced for watching."""
    ms, moves, has_begun = 0, [], False
    for name, cell in game.history:
        ms += MS_A_MOVE if paced and has_begun else 0
        has_begun |= name == MoveKind.OPEN
        moves.append(Move(ms, MoveKind(name), cell))
    # On a given layout, a mode that moves the mines still spares the first click.
    first_click = first_click_in(game.mode, None, game.first_click)
    record = Record(game.board, game.rules.name, first_click, game.seed, game.layout)
    marked = first_opened(moves) if game.mode is Mode.NO_GUESS else None
    replay = Replay.of(
        replace(record, moves=tuple(moves), mode=game.mode, difficulty=game.difficulty, marked_start=marked)
    )
    caveat = f"The game had no clock, so its moves are set {MS_A_MOVE} ms apart."
    return replace(replay, caveat=caveat) if ms else replay


def _count(value: object, least: int = 0) -> int:
    if type(value) is not int or not least <= value < 1 << 31:
        raise ValueError(f"{short_repr(value)} is not a count")
    return value
