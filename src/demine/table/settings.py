"""What a player asks of a new game."""

import secrets
from dataclasses import dataclass

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.dealing.plain import check_room
from demine.errors import InvalidBoardError
from demine.game.record import Record
from demine.game.rules import CLASSIC, rules_named

FIRST_BOARD = "beginner"
SEED_DIGITS = 40


@dataclass(frozen=True)
class Settings:
    """Whatever is None stays as it was in the last game, except the seed, which is drawn afresh."""

    board: Board | None = None
    rules: str | None = None
    first_click: FirstClick | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.seed is not None and abs(self.seed) >= 10**SEED_DIGITS:
            raise InvalidBoardError(f"a seed has at most {SEED_DIGITS} digits")

    def after(self, last: Record | None) -> Record:
        """The start of the new game. Raises InvalidBoardError if it cannot be dealt."""
        board = self.board or (last.board if last else Board.parse(FIRST_BOARD))
        rules = rules_named(self.rules if self.rules is not None else last.rules if last else CLASSIC.name)
        usual_first_click = last.first_click if last and last.rules == rules.name else rules.first_click
        first_click = self.first_click or usual_first_click
        check_room(board, first_click)
        # 53 bits survive a trip through any JSON reader.
        seed = secrets.randbits(53) if self.seed is None else self.seed
        return Record(board, rules.name, first_click, seed, known_board=self.seed is not None)

    def describe(self, record: Record) -> bool:
        """Whether a game is one that these settings ask for."""
        if self == Settings():
            return True
        return (
            self.board in (None, record.board)
            and self.rules in (None, record.rules)
            and self.first_click in (None, record.first_click)
            and self.seed == (record.seed if record.known_board else None)
        )
