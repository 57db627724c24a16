"""The kind of game that a player last chose, which the next one is too."""

import json
from dataclasses import dataclass

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.grid import most_neighbors
from demine.dealing.bbbv_range import ANY_BBBV, BbbvRange
from demine.dealing.difficulty import Difficulty
from demine.game.modes import Mode, bbbv_range_in, difficulty_in
from demine.game.record import Record
from demine.game.rules import CLASSIC, rules_named

FIRST_BOARD = "beginner"


def _can_open_anywhere(board: Board) -> bool:
    return (board.mines or 0) < len(board.grid) - most_neighbors(board.grid)


@dataclass(frozen=True)
class UsualSettings:
    board: Board
    rules: str = CLASSIC.name
    first_click: FirstClick = CLASSIC.first_click
    """The latest that the player chose, though the mode may not allow it."""
    mode: Mode = Mode.PLAIN
    difficulty: Difficulty | None = None
    opens_by_default: bool = False
    """True for a new player until they choose another rule. Best times are kept for each rule, so a player
    whose stored settings lack this stays on the rule that they have."""
    bbbv_range: BbbvRange = ANY_BBBV

    @property
    def classic_first_click(self) -> FirstClick:
        """The rule that a form for a new game offers."""
        if self.opens_by_default:
            return FirstClick.OPENING
        return self.first_click if self.rules == CLASSIC.name else CLASSIC.first_click

    def first_click_for(self, board: Board, rules: str, *, has_seed: bool = False) -> FirstClick:
        """The rule of a game for which none is named. A seed alone deals what it does in the library."""
        if rules != CLASSIC.name:
            return self.first_click if self.rules == rules else rules_named(rules).first_click
        if self.opens_by_default and (has_seed or not _can_open_anywhere(board)):
            return CLASSIC.first_click
        return self.classic_first_click

    def chosen_in_form(self, first_click: FirstClick, board: Board) -> FirstClick | None:
        """A form names the default too, which is no choice, and so gives way on a board too dense for it."""
        is_default = self.opens_by_default and first_click is FirstClick.OPENING
        return None if is_default and not _can_open_anywhere(board) else first_click

    def after(self, record: Record) -> "UsualSettings":
        """A daily or shared board brings its own settings, which the player did not choose."""
        if record.is_public:
            return self
        board, rules = record.board, record.rules
        unnamed = self.first_click_for(board, rules, has_seed=record.known_board)
        first_click = unnamed if record.mode is Mode.NO_GUESS else record.first_click
        opens = self.opens_by_default and (
            rules != CLASSIC.name or first_click in (unnamed, FirstClick.OPENING)
        )
        return UsualSettings(
            board, rules, first_click, record.mode, record.difficulty, opens, record.bbbv_range
        )

    def __str__(self) -> str:
        choices = [str(self.board), self.rules, self.first_click, self.mode, self.difficulty]
        if self.bbbv_range:
            return json.dumps([*choices, self.opens_by_default, str(self.bbbv_range)])
        return json.dumps([*choices, True] if self.opens_by_default else choices)

    @classmethod
    def first(cls, *, is_new_player: bool) -> "UsualSettings":
        return cls(Board.parse(FIRST_BOARD), opens_by_default=is_new_player)

    @classmethod
    def parse(cls, text: str) -> "UsualSettings":
        board, rules, first_click, mode, difficulty, *later = json.loads(text)
        choices = rules_named(rules).name, FirstClick(first_click), Mode(mode)
        bbbv_range = bbbv_range_in(Mode(mode), BbbvRange.parse(later[1] if later[1:] else ""))
        level = difficulty_in(Mode(mode), difficulty)
        return cls(Board.parse(board), *choices, level, later[:1] == [True], bbbv_range)
