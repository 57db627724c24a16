"""The environment. It drives a Field itself, as a Game's checks would cost more than a short episode."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from demine.board.board import Board
from demine.board.checks import short_repr
from demine.board.codes import COVERED
from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.board.position import Position
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError, RefusedMoveError
from demine.game.field import Field
from demine.game.modes import Mode, redraws
from demine.gym.observations import Observation
from demine.gym.task import METADATA, MOST_ILLEGAL_ACTIONS, Task, mines_laid_by

_INT8 = np.dtype(np.int8)
_AS_MASK = bytes(code == COVERED for code in range(256))


class MinesweeperEnv(gymnasium.Env[Observation, SupportsIndex]):
    """An action is the cell to open. docs/bots.md has the observations, rewards and options."""

    metadata = METADATA.copy()

    def __init__(
        self,
        board: Board | str = "beginner",
        *,
        first_click: FirstClick | str | None = None,
        probabilities: bool = False,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        mode: Mode | str = Mode.PLAIN,
        difficulty: Difficulty | str | None = None,
    ) -> None:
        self._task = task = Task(board, first_click, mode, difficulty, rewards, render_mode)
        self.board, self.render_mode = task.board, render_mode
        self._labels_wanted = probabilities
        self._mines_move = redraws(task.conditions.mode)
        self.action_space, self.observation_space = task.spaces()
        self._begin(0)
        self._is_over = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options:
            raise InvalidBoardError(f"reset takes no options, but was given {short_repr(options)}")
        super().reset(seed=seed)
        self._begin(int(self.np_random.bit_generator.random_raw()) if seed is None else seed)
        return self._seen()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise RefusedMoveError("no episode is under way: call reset() first")
        cell = checked_cell(self.board.grid, int(action) if type(action) is np.int64 else action)
        field, rewards, safe_cells = self._field, self._task.rewards, self._task.safe_cells
        terminated = False
        if field.can_open(cell):
            open_before = field.open_count
            self._open(cell)
            if field.exploded_count:
                terminated, reward = True, rewards["loss"]
            else:
                terminated = field.open_count == safe_cells
                reward = rewards["progress"] * int(field.open_count - open_before) / safe_cells
                reward += rewards["win"] if terminated else 0.0
        else:
            self._illegal_actions += 1
            reward = rewards["illegal"]
        truncated = self._illegal_actions == MOST_ILLEGAL_ACTIONS
        self._is_over = terminated or truncated
        observation, info = self._seen()
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:  # noqa: ANN401 - text or an array, by the mode
        return self._task.rendered(self.position, self.render_mode)

    @property
    def position(self) -> Position:
        """What the agent sees, in the form that demine's players and solver take."""
        return self._task.position(self._field.codes(questions=True))

    @property
    def cells(self) -> NDArray[np.int64]:
        """In the observation's shape, the action that opens each place, and -1 in a gap."""
        return self._task.cells()

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each covered cell."""
        return np.frombuffer(bytearray(self._field.codes(questions=True)).translate(_AS_MASK), np.bool_)

    def probabilities(self) -> NDArray[np.float64]:
        """Each cell's exact chance of being a mine: 0 where it is open, NaN where it cannot be counted."""
        return self._task.labels(self.position, self._opened[0] if self._opened else None)

    def _begin(self, seed: int) -> None:
        self._seed = seed
        self._field = Field(self.board.grid.neighbors, True)
        self._game = self._task.conditions.game(seed) if self._mines_move else None
        self._opened: list[int] = []
        self._illegal_actions = 0
        self._is_over = False

    def _open(self, cell: int) -> None:
        if self._game is not None:
            mines = mines_laid_by(self._game, cell)
        else:
            mines = None if self._opened else self._task.conditions.mines(self._seed, cell)
        if mines is not None:
            self._field.lay(self.board.grid.neighbors.contents(mines))
        self._opened.append(cell)
        self._field.open(cell)

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        codes = bytearray(self._field.codes(questions=True))
        info = {
            "action_mask": np.frombuffer(codes.translate(_AS_MASK), _INT8),
            "is_success": self._field.open_count == self._task.safe_cells,
        }
        if self._labels_wanted:
            chances = self.probabilities()
            info |= {"probabilities": chances, "exact": not np.isnan(chances).any()}
        return self._task.arrangement.observation(codes), info

    # The compiled field cannot be pickled or copied, so a copy plays the moves again.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_field": None, "_game": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._begin(self._seed)
        for cell in state["_opened"]:
            self._open(cell)
        self._illegal_actions, self._is_over = state["_illegal_actions"], state["_is_over"]
