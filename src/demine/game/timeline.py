"""A game as the changes to its cells, for a viewer that knows no rules."""

from typing import TypedDict

from demine.board.codes import COVERED, MAX_NUMBER
from demine.board.layout import Layout
from demine.errors import InvalidRecordError
from demine.game.record import Move, Record
from demine.game.recorder import Recorder

# Undo can cover and open the same cells for ever. Clearing the largest board takes a million changes.
MOST_CHANGES = 4_000_000


class TimelineData(TypedDict):
    ms: list[int]
    targets: list[int | None]
    opened: list[int]
    over: list[bool]
    ends: list[int]
    cells: list[int]
    looks: list[int]


class Timeline(Recorder):
    """Plays a record. The first `ends[n]` of `cells` and `looks` make the board after move `n`."""

    def __init__(self, record: Record) -> None:
        self.cells: list[int] = []
        self.looks: list[int] = []
        self.ends: list[int] = []
        self.opened: list[int] = []
        """How many safe cells are open after each move."""
        self.over: list[bool] = []
        self._shown = bytearray([COVERED]) * len(record.board.grid)
        self._open_count = 0
        super().__init__(record)

    def play(self, move: Move, layout: Layout | None = None) -> list[int]:
        was_over = self.game.is_over
        changed = super().play(move, layout)
        if was_over != self.game.is_over:
            for cell, look in enumerate(self.game.visible_codes()):
                self._show(cell, look)
        else:
            for cell in changed:
                self._show(cell, self.code(cell))
        if len(self.cells) > MOST_CHANGES:
            raise InvalidRecordError(
                f"the game is too long to show: cells change over {MOST_CHANGES:,} times"
            )
        self.ends.append(len(self.cells))
        self.opened.append(self._open_count)
        self.over.append(self.game.is_over)
        return changed

    def _show(self, cell: int, look: int) -> None:
        if look != (before := self._shown[cell]):
            self._open_count += (look <= MAX_NUMBER) - (before <= MAX_NUMBER)
            self._shown[cell] = look
            self.cells.append(cell)
            self.looks.append(look)

    def to_data(self) -> TimelineData:
        return {
            "ms": [move.ms for move in self.moves],
            "targets": [move.cell for move in self.moves],
            "opened": self.opened,
            "over": self.over,
            "ends": self.ends,
            "cells": self.cells,
            "looks": self.looks,
        }
