"""The kind of game that a player last chose, which the next one is too."""

import json
from dataclasses import dataclass

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.dealing.difficulty import Difficulty
from demine.game.modes import Mode, difficulty_in
from demine.game.record import Record
from demine.game.rules import CLASSIC, rules_named


@dataclass(frozen=True)
class UsualSettings:
    board: Board
    rules: str = CLASSIC.name
    first_click: FirstClick = CLASSIC.first_click
    """The latest that the player chose, though the mode may not allow it."""
    mode: Mode = Mode.PLAIN
    difficulty: Difficulty | None = None

    def after(self, record: Record) -> "UsualSettings":
        """A daily or shared board brings its own settings, which the player did not choose."""
        if record.is_public:
            return self
        kept = self.first_click if self.rules == record.rules else rules_named(record.rules).first_click
        first_click = kept if record.mode is Mode.NO_GUESS else record.first_click
        return UsualSettings(record.board, record.rules, first_click, record.mode, record.difficulty)

    def __str__(self) -> str:
        return json.dumps([str(self.board), self.rules, self.first_click, self.mode, self.difficulty])

    @classmethod
    def parse(cls, text: str) -> "UsualSettings":
        board, rules, first_click, mode, difficulty = json.loads(text)
        level = difficulty_in(Mode(mode), difficulty)
        return cls(Board.parse(board), rules_named(rules).name, FirstClick(first_click), Mode(mode), level)
