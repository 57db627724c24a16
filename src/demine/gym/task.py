"""What the single and the vector environment share: their options, spaces, labels and pictures."""

from collections.abc import Mapping
from math import isfinite
from numbers import Real
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from demine.board.board import Board
from demine.board.checks import plural, short_repr
from demine.board.codes import COVERED, MINE
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.errors import InvalidBoardError
from demine.game.conditions import Conditions
from demine.game.game import Game
from demine.game.modes import Mode
from demine.gym.actions import Cells
from demine.gym.labels import mine_chances
from demine.gym.observations import SEEN_MINE, Arrangement
from demine.pictures.scene import Scene
from demine.pictures.themes import Mood

REWARDS = {"win": 1.0, "loss": -1.0, "progress": 1.0, "illegal": -0.1}
MOST_ILLEGAL_ACTIONS = 100
CELL_PIXELS = 24
RENDER_MODES = ["ansi", "rgb_array"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 4}


class Task:
    def __init__(
        self,
        board: Board | str,
        first_click: object,
        mode: object,
        difficulty: object,
        rewards: object,
        render_mode: str | None,
    ) -> None:
        self.board = Board.parse(board) if isinstance(board, str) else board
        self.conditions = Conditions.checked(self.board, first_click, mode, difficulty)
        grid = self.board.grid
        self._most_neighbors = max(grid.neighbors.counts)
        self.safe_cells = len(grid) - (self.board.mines or 0)
        if self.conditions.first_click is FirstClick.OPENING and self.safe_cells <= self._most_neighbors:
            raise InvalidBoardError(
                f"{self.board} has no room for an opening at every cell: "
                f"that allows at most {plural(len(grid) - 1 - self._most_neighbors, 'mine')}"
            )
        if render_mode not in (None, *RENDER_MODES):
            raise InvalidBoardError(f"the render modes are ansi and rgb_array, not {short_repr(render_mode)}")
        self.rewards = _checked_rewards({} if rewards is None else rewards)
        self.arrangement = Arrangement(grid)

    def spaces(self) -> tuple[Cells, gymnasium.Space[Any]]:
        """One game's actions and observations."""
        seen = gymnasium.spaces.Box(SEEN_MINE, self._most_neighbors, self.arrangement.shape, np.int8)
        return Cells(len(self.board.grid)), seen

    def cells(self) -> NDArray[np.int64]:
        return self.arrangement.spread(np.arange(len(self.board.grid), dtype=np.int64), -1)

    def position(self, codes: bytes) -> Position:
        return Position.from_codes(self.board, codes, self.conditions.first_click)

    def labels(self, position: Position, start: int | None) -> NDArray[np.float64]:
        return mine_chances(position, start, no_guess=self.conditions.mode is Mode.NO_GUESS)

    def rendered(self, position: Position, render_mode: str | None) -> Any:  # noqa: ANN401 - by the mode
        if render_mode != "rgb_array":
            return str(position) if render_mode else None
        from demine.pictures.raster import raster

        codes = position.codes
        mood: Mood = (
            "lost" if MINE in codes else "won" if codes.count(COVERED) == self.board.mines else "playing"
        )
        frame = np.array(raster(Scene(self.board, codes, mood), CELL_PIXELS))
        # Video with an odd side cannot be 4:2:0, which is all that many players show.
        return np.pad(frame, [(0, frame.shape[0] % 2), (0, frame.shape[1] % 2), (0, 0)], "edge")


def mines_laid_by(game: Game, cell: int) -> list[int] | None:
    """Open a cell in a merciful or strict game. Gives the mines if that laid or moved them."""
    before = game.layout
    game.open(cell)
    return None if game.layout is None or game.layout is before else list(game.layout.mines)


def _checked_rewards(rewards: object) -> dict[str, float]:
    if not isinstance(rewards, Mapping):
        raise InvalidBoardError(f"rewards are given as a dict such as {REWARDS}, not {short_repr(rewards)}")
    for name, reward in rewards.items():
        if name not in REWARDS:
            raise InvalidBoardError(
                f"unknown reward {short_repr(name)}; the rewards are {', '.join(REWARDS)}"
            )
        if not isinstance(reward, Real) or not isfinite(reward):
            raise InvalidBoardError(f"the {name} reward must be a finite number, not {short_repr(reward)}")
    return REWARDS | {name: float(reward) for name, reward in rewards.items()}
