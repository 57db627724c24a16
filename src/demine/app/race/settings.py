"""What the organiser of a race chooses."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from demine.app.words import game_name
from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.dealing.difficulty import Difficulty
from demine.dealing.plain import check_room
from demine.errors import InvalidBoardError
from demine.game.modes import Mode, difficulty_in, redraws
from demine.game.ranking import Category
from demine.game.record import Record
from demine.game.rules import CLASSIC

MOST_CELLS = 2_000
MOST_ROUNDS = 10


class RaceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    board: str = "beginner"
    mode: Mode = Mode.NO_GUESS
    difficulty: Difficulty | None = None
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 3
    mine_seconds: Annotated[int, Meta(ge=1, le=60)] | None = 10
    """What a mine costs. With None it ends the racer's round."""
    minutes: Annotated[int, Meta(ge=1, le=60)] = 10
    """The longest that a round lasts."""

    def checked(self) -> "RaceSettings":
        """With the board spelled out. Raises a DemineError if it is clear that it cannot be raced."""
        board = Board.parse(self.board)
        if (cells := len(board.grid)) > MOST_CELLS:
            raise InvalidBoardError(f"that board has {cells:,} cells, and a race's may have {MOST_CELLS:,}")
        if redraws(self.mode):
            raise InvalidBoardError(
                f"the {self.mode} mode moves the mines, so the racers' boards would differ"
            )
        difficulty_in(self.mode, self.difficulty)
        check_room(board, FirstClick.OPENING)
        return replace(self, board=str(board))

    def undealt(self) -> Record:
        """A round's record before it has mines."""
        board = Board.parse(self.board)
        return Record(board, CLASSIC.name, FirstClick.OPENING, 0, mode=self.mode, difficulty=self.difficulty)

    @property
    def mine_ms(self) -> int:
        return 1000 * (self.mine_seconds or 0)

    @property
    def title(self) -> str:
        return game_name(Category.of(self.undealt()))
