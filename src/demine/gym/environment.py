"""The environment. It drives a Field itself, as a Game's checks would cost more than a short episode."""

from collections.abc import Mapping
from math import isfinite
from numbers import Real
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from demine.board.board import Board, checked_board
from demine.board.checks import plural, short_repr
from demine.board.codes import COVERED, MINE
from demine.board.first_click import FirstClick, checked_first_click
from demine.board.grid import checked_cell, has_gaps
from demine.board.position import Position
from demine.board.rng import Rng
from demine.dealing.plain import check_room, deal
from demine.errors import InvalidBoardError, RefusedMoveError
from demine.game.field import Field
from demine.gym.actions import Cells
from demine.gym.labels import mine_chances
from demine.pictures.scene import Scene
from demine.pictures.themes import Mood

Observation = NDArray[np.int8]

SEEN_COVERED, SEEN_GAP, SEEN_MINE = -1, -2, -3
REWARDS = {"win": 1.0, "loss": -1.0, "progress": 1.0, "illegal": -0.1}
MOST_ILLEGAL_ACTIONS = 100
CELL_PIXELS = 24

_INT8 = np.dtype(np.int8)
_AS_SEEN = bytes.maketrans(bytes([COVERED, MINE]), bytes([SEEN_COVERED % 256, SEEN_MINE % 256]))
_AS_MASK = bytes(code == COVERED for code in range(256))


class MinesweeperEnv(gymnasium.Env[Observation, SupportsIndex]):
    """An action is the cell to open. docs/bots.md has the observations, rewards and options."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012 - Gymnasium's form

    def __init__(
        self,
        board: Board | str = "beginner",
        *,
        first_click: FirstClick | str = FirstClick.SAFE,
        probabilities: bool = False,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.board = Board.parse(board) if isinstance(board, str) else checked_board(board)
        self._first_click = checked_first_click(first_click)
        grid = self.board.grid
        most_neighbors = max(grid.neighbors.counts)
        self._safe_cells = len(grid) - check_room(self.board, self._first_click)
        if self._first_click is FirstClick.OPENING and self._safe_cells <= most_neighbors:
            raise InvalidBoardError(
                f"{self.board} has no room for an opening at every cell: "
                f"that allows at most {plural(len(grid) - 1 - most_neighbors, 'mine')}"
            )
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InvalidBoardError(f"the render modes are ansi and rgb_array, not {short_repr(render_mode)}")
        self.render_mode = render_mode
        self._rewards = _checked_rewards({} if rewards is None else rewards)
        self._labels_wanted = probabilities
        self._shape = (grid.depth, grid.height, grid.width)[grid.depth == 1 :]
        self._places = np.array(grid.places) if has_gaps(grid) else None
        self.action_space = Cells(len(grid))
        self.observation_space = gymnasium.spaces.Box(SEEN_MINE, most_neighbors, self._shape, np.int8)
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
        field, rewards = self._field, self._rewards
        terminated = False
        if field.can_open(cell):
            open_before = field.open_count
            self._open(cell)
            if field.exploded_count:
                terminated, reward = True, rewards["loss"]
            else:
                terminated = field.open_count == self._safe_cells
                reward = rewards["progress"] * int(field.open_count - open_before) / self._safe_cells
                reward += rewards["win"] if terminated else 0.0
        else:
            self._illegal_actions += 1
            reward = rewards["illegal"]
        truncated = self._illegal_actions == MOST_ILLEGAL_ACTIONS
        self._is_over = terminated or truncated
        observation, info = self._seen()
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:  # noqa: ANN401 - text or an array, by the mode
        if self.render_mode != "rgb_array":
            return str(self.position) if self.render_mode else None
        from demine.pictures.raster import raster

        field = self._field
        won = field.open_count == self._safe_cells
        mood: Mood = "lost" if field.exploded_count else "won" if won else "playing"
        frame = np.array(raster(Scene(self.board, field.codes(questions=True), mood), CELL_PIXELS))
        # Video with an odd side cannot be 4:2:0, which is all that many players show.
        return np.pad(frame, [(0, frame.shape[0] % 2), (0, frame.shape[1] % 2), (0, 0)], "edge")

    @property
    def position(self) -> Position:
        """What the agent sees, in the form that demine's players and solver take."""
        return Position.from_codes(self.board, self._field.codes(questions=True), self._first_click)

    @property
    def cells(self) -> NDArray[np.int64]:
        """In the observation's shape, the action that opens each place, and -1 in a gap."""
        cells = np.arange(len(self.board.grid), dtype=np.int64)
        return self._spread(cells, -1)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each covered cell."""
        return np.frombuffer(bytearray(self._field.codes(questions=True)).translate(_AS_MASK), np.bool_)

    def probabilities(self) -> NDArray[np.float64]:
        """Each cell's exact chance of being a mine: 0 where it is open, NaN where it cannot be counted."""
        return mine_chances(self.position, self._opened[0] if self._opened else None)

    def _begin(self, seed: int) -> None:
        self._seed = seed
        self._field = Field(self.board.grid.neighbors, True)
        self._opened: list[int] = []
        self._illegal_actions = 0
        self._is_over = False

    def _open(self, cell: int) -> None:
        if not self._opened:
            mines = deal(self.board, self._first_click, cell, Rng(self._seed))
            self._field.lay(self.board.grid.neighbors.contents(mines))
        self._opened.append(cell)
        self._field.open(cell)

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        # Translating bytes is several times faster than indexing in NumPy, and gives new arrays each time.
        codes = bytearray(self._field.codes(questions=True))
        info = {
            "action_mask": np.frombuffer(codes.translate(_AS_MASK), _INT8),
            "is_success": self._field.open_count == self._safe_cells,
        }
        if self._labels_wanted:
            chances = self.probabilities()
            info |= {"probabilities": chances, "exact": not np.isnan(chances).any()}
        return self._spread(np.frombuffer(codes.translate(_AS_SEEN), _INT8), SEEN_GAP), info

    def _spread(self, by_cell: NDArray[Any], in_gaps: int) -> NDArray[Any]:
        if self._places is None:
            return by_cell.reshape(self._shape)
        spread = np.full(self._shape, in_gaps, by_cell.dtype)
        spread.put(self._places, by_cell)
        return spread

    # The compiled field cannot be pickled or copied, so a copy plays the moves again.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_field": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _field=Field(state["board"].grid.neighbors, True), _opened=[])
        for cell in state["_opened"]:
            self._open(cell)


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
