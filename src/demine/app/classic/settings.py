"""What a player asks of a new game."""

from dataclasses import dataclass, fields
from datetime import date

from demine.app.session import SEED_DIGITS
from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.rng import fresh_seed
from demine.dealing.bbbv_range import ANY_BBBV, BbbvRange
from demine.dealing.difficulty import Difficulty
from demine.dealing.plain import check_room
from demine.errors import InvalidBoardError
from demine.game.modes import Mode, first_click_in
from demine.game.record import Record
from demine.game.rules import rules_named
from demine.game.sharing import SharedBoard
from demine.game.usual import UsualSettings

_CHOICE_NAMES = {"daily": "day", "bbbv_range": "3BV range"}


@dataclass(frozen=True)
class Settings:
    """Whatever is None stays as the player last chose it, except the seed, the day and the shared board.

    A difficulty asks for the no-guess mode, and a mode without a difficulty asks for any. A 3BV range
    suits only the kind of game that it was chosen for, so it is dropped for any other, and for a seed.
    """

    board: Board | None = None
    rules: str | None = None
    first_click: FirstClick | None = None
    seed: int | None = None
    mode: Mode | None = None
    difficulty: Difficulty | None = None
    daily: date | None = None
    shared: SharedBoard | None = None
    bbbv_range: BbbvRange | None = None

    def __post_init__(self) -> None:
        if self.seed is not None and abs(self.seed) >= 10**SEED_DIGITS:
            raise InvalidBoardError(f"a seed has at most {SEED_DIGITS} digits")
        if self.shared is not None:
            self._refuse_all_but({"shared"}, "a code settles the whole game")
        if self.daily is not None:
            self._refuse_all_but({"daily", "board"}, "the daily board is the same for everyone")
        if self.difficulty is not None and self.mode is None:
            object.__setattr__(self, "mode", Mode.NO_GUESS)

    def after(self, usual: UsualSettings) -> Record:
        """Any game but a daily one. Raises a DemineError if it is already clear that it cannot be dealt."""
        if self.shared is not None:
            return self.shared.record()
        board = self.board or usual.board
        rules = rules_named(usual.rules if self.rules is None else self.rules)
        kept = usual if usual.rules == rules.name else UsualSettings(board)
        mode, difficulty = (self.mode, self.difficulty) if self.mode else (kept.mode, kept.difficulty)
        is_known = self.seed is not None
        unnamed = usual.first_click_for(board, rules.name, has_seed=is_known)
        first_click = first_click_in(mode, self.first_click, unnamed)
        check_room(board, first_click)
        seed = fresh_seed() if self.seed is None else self.seed
        bbbv_range = self.bbbv_range
        if bbbv_range is None:
            was = usual.board, usual.rules, first_click_in(mode, None, unnamed), usual.mode, usual.difficulty
            is_as_usual = not is_known and (board, rules.name, first_click, mode, difficulty) == was
            bbbv_range = usual.bbbv_range if is_as_usual else ANY_BBBV
        start = board, rules.name, first_click, seed, None, is_known
        return Record(*start, mode=mode, difficulty=difficulty, bbbv_range=bbbv_range)

    def match(self, record: Record) -> bool:
        """Whether a game is one that these settings ask for."""
        if self == Settings():
            return True
        if self.shared is not None:
            return record.shared and record.layout == self.shared.layout
        if self.board not in (None, record.board):
            return False
        if self.daily is not None:
            return record.daily == self.daily
        return (
            self.rules in (None, record.rules)
            and self.first_click in (None, record.first_click)
            and (self.mode is None or (self.mode, self.difficulty) == (record.mode, record.difficulty))
            and self.bbbv_range in (None, record.bbbv_range)
            and self.seed == (record.seed if record.known_board else None)
            and not record.is_public
        )

    def _refuse_all_but(self, allowed: set[str], reason: str) -> None:
        for field in fields(self):
            if field.name not in allowed and getattr(self, field.name) is not None:
                choice = _CHOICE_NAMES.get(field.name, field.name.replace("_", " "))
                raise InvalidBoardError(f"{reason}, so the {choice} cannot be chosen")
