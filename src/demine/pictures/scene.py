"""What a picture shows."""

from dataclasses import dataclass

from demine.board.board import Board
from demine.board.codes import COVERED, MINE, SHOWN_MINE, START
from demine.board.layout import Layout
from demine.board.position import Position
from demine.game.game import Game, Status
from demine.pictures.themes import Mood

Subject = Board | Position | Layout | Game

_MOODS: dict[Status, Mood] = {Status.WON: "won", Status.LOST: "lost"}
_UNEXPLODED = bytes.maketrans(bytes([MINE]), bytes([SHOWN_MINE]))


@dataclass(frozen=True)
class Scene:
    board: Board
    looks: bytes
    """For each cell, one of `board.codes`."""
    mood: Mood = "playing"

    @classmethod
    def of(cls, subject: Subject) -> "Scene":
        """A board covered, a position or a game as it is seen, or a layout open with its start marked."""
        if isinstance(subject, Game):
            return cls(subject.board, subject.visible_codes(), _MOODS.get(subject.status, "playing"))
        if isinstance(subject, Board):
            return cls(subject, bytes([COVERED]) * len(subject.grid))
        looks = bytearray(subject.codes.translate(_UNEXPLODED))
        if isinstance(subject, Layout) and subject.start is not None:
            looks[subject.start] = START
        return cls(subject.board, bytes(looks))
