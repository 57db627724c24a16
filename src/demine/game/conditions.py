"""What is played in a series of seeded games, such as a benchmark's or an environment's."""

from dataclasses import dataclass

from demine.board.board import Board, checked_board
from demine.board.first_click import FirstClick
from demine.board.rng import Rng
from demine.dealing.difficulty import Difficulty
from demine.dealing.no_guess import deal_no_guess
from demine.dealing.plain import check_room, deal
from demine.game.game import Game
from demine.game.modes import Mode, checked_mode, difficulty_in, first_click_in


@dataclass(frozen=True)
class Conditions:
    board: Board
    first_click: FirstClick
    mode: Mode = Mode.PLAIN
    difficulty: Difficulty | None = None

    @classmethod
    def checked(cls, board: Board, first_click: object, mode: object, difficulty: object) -> "Conditions":
        """Refuses what `Game` would. With no first-click rule, it is the mode's usual one."""
        board, mode = checked_board(board), checked_mode(mode)
        rule = first_click_in(mode, first_click, FirstClick.SAFE)
        check_room(board, rule)
        return cls(board, rule, mode, difficulty_in(mode, difficulty))

    def game(self, seed: int) -> Game:
        return Game(
            self.board, seed=seed, first_click=self.first_click, mode=self.mode, difficulty=self.difficulty
        )

    def mines(self, seed: int, start: int) -> list[int]:
        """Where the first click lays them in that seed's game."""
        if self.mode is Mode.NO_GUESS:
            return deal_no_guess(self.board, start, Rng(seed), self.difficulty)
        return deal(self.board, self.first_click, start, Rng(seed))
