"""A record: a game as its rules, its layout and its timed moves."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.grid import Grid, checked_cell
from demine.board.layout import Layout
from demine.errors import InvalidRecordError
from demine.game.rules import rules_named

VERSION = 1


class MoveKind(StrEnum):
    OPEN = "open"
    FLAG = "flag"
    QUESTION = "question"
    CHORD = "chord"
    UNDO = "undo"


class Mover(StrEnum):
    PLAYER = "player"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Move:
    """One click, whether or not it changed anything, at `ms` on the game's clock. An undo has no cell."""

    ms: int
    kind: MoveKind
    cell: int | None = None
    by: Mover = Mover.PLAYER

    def to_data(self) -> list[object]:
        return [self.ms, self.kind, self.cell, self.by]

    @classmethod
    def from_data(cls, data: Sequence[Any], grid: Grid) -> "Move":
        ms, kind, cell, by = data
        if type(ms) is not int or ms < 0:
            raise ValueError(f"{ms!r} is not a time in milliseconds")
        return cls(ms, MoveKind(kind), None if kind == MoveKind.UNDO else checked_cell(grid, cell), Mover(by))


@dataclass(frozen=True)
class Record:
    """All that is needed to play a game again. `str(record)` is JSON that `Record.parse` reads back.

    `layout` is None until the first click lays the mines from `seed`. From then on the layout is what counts,
    so a record outlives changes to the dealer. `known_board` says that the player may have seen it before.
    """

    board: Board
    rules: str
    first_click: FirstClick
    seed: int | None
    layout: Layout | None = None
    known_board: bool = False
    moves: tuple[Move, ...] = ()

    def __post_init__(self) -> None:
        rules_named(self.rules)
        if self.layout is None and self.seed is None:
            raise InvalidRecordError("a record needs a layout or a seed")
        if self.layout is not None and self.layout.board != self.board:
            raise InvalidRecordError(f"the layout is for {self.layout.board}, not {self.board}")

    def __str__(self) -> str:
        data = {
            "version": VERSION,
            "board": str(self.board),
            "rules": self.rules,
            "first_click": self.first_click,
            # As text, because many JSON readers round large numbers.
            "seed": None if self.seed is None else str(self.seed),
            "layout": None if self.layout is None else _packed(self.layout),
            "known_board": self.known_board,
            "moves": [move.to_data() for move in self.moves],
        }
        return json.dumps(data, separators=(",", ":"))

    @classmethod
    def parse(cls, text: str | bytes) -> "Record":
        try:
            data = json.loads(text)
            if data["version"] != VERSION:
                raise ValueError(f"its version is {data['version']!r}, and this demine reads {VERSION}")
            board = Board.parse(data["board"])
            return cls(
                board,
                data["rules"],
                FirstClick(data["first_click"]),
                None if data["seed"] is None else int(data["seed"]),
                None if data["layout"] is None else _unpacked(data["layout"], board.grid),
                bool(data["known_board"]),
                tuple(Move.from_data(move, board.grid) for move in data["moves"]),
            )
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
