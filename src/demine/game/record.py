"""A record: a game as its rules, its layout and its timed moves."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from operator import index
from typing import Any

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.grid import Grid, checked_cell
from demine.board.layout import Layout
from demine.dealing.bbbv_range import ANY_BBBV, BbbvRange
from demine.dealing.difficulty import Difficulty
from demine.dealing.ranged import RangedBoards
from demine.errors import InvalidRecordError
from demine.game.modes import Mode, bbbv_range_in, difficulty_in, first_click_in
from demine.game.mouse_path import checked_path
from demine.game.rules import rules_named

VERSION = 1


class MoveKind(StrEnum):
    OPEN = "open"
    FLAG = "flag"
    QUESTION = "question"
    CHORD = "chord"
    UNDO = "undo"
    HINT = "hint"
    OVERLAY = "overlay"
    ANALYSIS = "analysis"
    CODE = "code"
    """The last four change no cell. They are the moments at which the player was given that help."""


CLICKS = frozenset({MoveKind.OPEN, MoveKind.FLAG, MoveKind.QUESTION, MoveKind.CHORD})


class Mover(StrEnum):
    PLAYER = "player"
    COMPUTER = "computer"
    SETUP = "setup"
    """Nobody: it makes the position from which a practice game began, and is neither counted nor graded."""


@dataclass(frozen=True, slots=True)
class Move:
    """One act, whether or not it changed anything, at `ms` on the game's clock. Only a click has a cell."""

    ms: int
    kind: MoveKind
    cell: int | None = None
    by: Mover = Mover.PLAYER
    path: str = field(default="", repr=False)
    """How the mouse came to the click, as in `mouse_path`. It is stored beside `to_data`."""

    def to_data(self) -> list[object]:
        return [self.ms, self.kind, self.cell, self.by]

    @classmethod
    def from_data(cls, data: Sequence[Any], grid: Grid, path: object = "") -> "Move":
        ms, kind, cell, by = data
        if type(ms) is not int or ms < 0:
            raise ValueError(f"{ms!r} is not a time in milliseconds")
        cell = checked_cell(grid, cell) if kind in CLICKS else None
        return cls(ms, MoveKind(kind), cell, Mover(by), "" if path == "" else checked_path(path))


def first_opened(moves: Iterable[Move]) -> int | None:
    return next((move.cell for move in moves if move.kind is MoveKind.OPEN), None)


@dataclass(frozen=True)
class Record:
    """All that is needed to play a game again. `str(record)` is JSON that `Record.parse` reads back.

    `layout` is None until the first click lays the mines from `seed`. From then on the layout is what counts,
    so a record outlives changes to the dealer. `known_board` says that the player may have seen it before.

    Where the mines can move, `layout` is the latest, which fits every move that still stands. Moves that were
    undone may not fit it, so `earlier_layouts` holds each layout that they need, after the number of moves
    that had been made when it was replaced.
    """

    board: Board
    rules: str
    first_click: FirstClick
    seed: int | None
    layout: Layout | None = None
    known_board: bool = False
    moves: tuple[Move, ...] = ()
    mode: Mode = Mode.PLAIN
    difficulty: Difficulty | None = None
    marked_start: int | None = None
    """The cell that has to be opened first."""
    daily: date | None = None
    shared: bool = False
    earlier_layouts: tuple[tuple[int, Layout], ...] = ()
    inherited_moves: int = 0
    """How many of the first moves come from a replay that the player continued."""
    bbbv_range: BbbvRange = ANY_BBBV

    def __post_init__(self) -> None:
        rules_named(self.rules)
        if self.layout is None and self.seed is None:
            raise InvalidRecordError("a record needs a layout or a seed")
        difficulty_in(self.mode, self.difficulty)
        bbbv_range_in(self.mode, self.bbbv_range)
        first_click_in(self.mode, self.first_click, self.first_click)
        for layout in self.layout, *(layout for _, layout in self.earlier_layouts):
            if layout is not None and layout.board != self.board:
                raise InvalidRecordError(f"the layout is for {layout.board}, not {self.board}")
        counts = [0, *(count for count, _ in self.earlier_layouts)]
        if counts != sorted(set(counts)):
            raise InvalidRecordError("the earlier layouts are out of order")
        if self.layout is None and self.earlier_layouts:
            raise InvalidRecordError("a record with earlier layouts needs a last one")
        if self.inherited_moves < 0:
            raise InvalidRecordError("inherited_moves is a count, and cannot be negative")

    @property
    def is_public(self) -> bool:
        """Whether others play the same layout."""
        return self.shared or self.daily is not None

    @property
    def start_cell(self) -> int | None:
        """The marked start, or else the first cell that was clicked open, which may be a mine."""
        return first_opened(self.moves) if self.marked_start is None else self.marked_start

    @property
    def ranged_boards(self) -> RangedBoards:
        """Those among which it is dealt, if it has a 3BV range."""
        is_no_guess = self.mode is Mode.NO_GUESS
        return RangedBoards(self.board, self.bbbv_range, self.first_click, is_no_guess, self.difficulty)

    def cut_at(self, count: int) -> "Record":
        """The game as it stood after its first `count` moves, on a layout that fits them."""
        earlier = tuple(each for each in self.earlier_layouts if each[0] < count)
        layout = next((layout for until, layout in self.earlier_layouts if until >= count), self.layout)
        return replace(self, layout=layout, moves=self.moves[:count], earlier_layouts=earlier)

    def __str__(self) -> str:
        return json.dumps(self.to_data(), separators=(",", ":"))

    def to_data(self) -> dict[str, object]:
        paths = [move.path for move in self.moves]
        return {
            "version": VERSION,
            "board": str(self.board),
            "rules": self.rules,
            "first_click": self.first_click,
            # As text, because many JSON readers round large numbers.
            "seed": None if self.seed is None else str(self.seed),
            "layout": None if self.layout is None else _packed(self.layout),
            "known_board": self.known_board,
            "mode": self.mode,
            "difficulty": self.difficulty,
            "marked_start": self.marked_start,
            "daily": None if self.daily is None else self.daily.isoformat(),
            "shared": self.shared,
            "earlier_layouts": [[count, _packed(layout)] for count, layout in self.earlier_layouts],
            "moves": [move.to_data() for move in self.moves],
            **({"paths": paths} if any(paths) else {}),
            **({"inherited_moves": self.inherited_moves} if self.inherited_moves else {}),
            **({"bbbv_range": str(self.bbbv_range)} if self.bbbv_range else {}),
        }

    @classmethod
    def parse(cls, text: str | bytes) -> "Record":
        with refusing_bad_data():
            return cls.from_data(json.loads(text))

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Record":
        """Call it within `refusing_bad_data`."""
        if data["version"] != VERSION:
            raise ValueError(f"its version is {data['version']!r}, and this demine reads {VERSION}")
        board, mode = Board.parse(data["board"]), Mode(data["mode"])
        paths = data.get("paths", [""] * len(data["moves"]))
        if len(paths) != len(data["moves"]):
            raise ValueError("it needs one mouse path for each move")
        return cls(
            board,
            data["rules"],
            FirstClick(data["first_click"]),
            None if data["seed"] is None else int(data["seed"]),
            None if data["layout"] is None else _unpacked(data["layout"], board.grid),
            bool(data["known_board"]),
            tuple(
                Move.from_data(move, board.grid, path)
                for move, path in zip(data["moves"], paths, strict=True)
            ),
            mode,
            difficulty_in(mode, data["difficulty"]),
            None if data["marked_start"] is None else checked_cell(board.grid, data["marked_start"]),
            None if data["daily"] is None else date.fromisoformat(data["daily"]),
            bool(data["shared"]),
            tuple((index(count), _unpacked(bits, board.grid)) for count, bits in data["earlier_layouts"]),
            index(data.get("inherited_moves", 0)),
            BbbvRange.parse(data.get("bbbv_range", "")),
        )


@contextmanager
def refusing_bad_data() -> Iterator[None]:
    """Turn whatever goes wrong in reading a record's JSON into an InvalidRecordError."""
    try:
        yield
    except KeyError as error:
        raise InvalidRecordError(f"not a game record: {error} is missing") from None
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise InvalidRecordError(f"not a game record: {error}") from None


def _packed(layout: Layout) -> str:
    """Base 64 of one bit a cell, the lowest bit of each byte first."""
    bits = bytearray((len(layout.grid) + 7) // 8)
    for mine in layout.mines:
        bits[mine >> 3] |= 1 << (mine & 7)
    return base64.b64encode(bits).decode()


def _unpacked(text: str, grid: Grid) -> Layout:
    bits = base64.b64decode(text, validate=True)
    if len(bits) != (len(grid) + 7) // 8:
        raise ValueError(f"a layout of {len(bits)} bytes does not fit {grid}")
    mines = [
        8 * place + bit for place, byte in enumerate(bits) if byte for bit in range(8) if byte >> bit & 1
    ]
    return Layout(grid, mines)
