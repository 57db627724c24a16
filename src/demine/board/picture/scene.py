"""What a picture shows."""

from dataclasses import dataclass
from typing import Literal

from demine.board.board import Board
from demine.board.codes import COVERED, MINE
from demine.board.layout import Layout
from demine.board.looks import SHOWN_MINE, START
from demine.board.position import Position

Mood = Literal["playing", "won", "lost"]

_UNEXPLODED = bytes.maketrans(bytes([MINE]), bytes([SHOWN_MINE]))


@dataclass(frozen=True)
class Scene:
    board: Board
    looks: bytes
    """For each cell, one of `board.codes` or `board.looks`."""
    mood: Mood = "playing"

    @classmethod
    def of(cls, subject: Board | Position | Layout) -> "Scene":
        """A board covered, a position as it is seen, or a layout open with its first click marked."""
        if isinstance(subject, Board):
            return cls(subject, bytes([COVERED]) * len(subject.grid))
        looks = bytearray(subject._codes.translate(_UNEXPLODED))
        if isinstance(subject, Layout) and subject.start is not None:
            looks[subject.start] = START
        return cls(subject.board, bytes(looks))
