"""Many games in one call, with the episodes that Gymnasium's SyncVectorEnv gives over `MinesweeperEnv`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from demine.board.board import Board
from demine.board.checks import short_repr, whole_number
from demine.board.codes import COVERED, MINE
from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.board.position import Position
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError, InvalidCellError, RefusedMoveError
from demine.game.field_batch import EXPLODED, HIDDEN, HIT_A_MINE, NO_CELL, FieldBatch
from demine.game.game import Game
from demine.game.modes import Mode, redraws
from demine.gym.observations import SEEN_COVERED, SEEN_GAP, Observation
from demine.gym.task import METADATA, MOST_ILLEGAL_ACTIONS, Task, mines_laid_by

Flags = NDArray[np.bool_]
Info = dict[str, Any]

MOST_CELLS = 1 << 27

_AS_CODES = bytes.maketrans(bytes([HIDDEN, EXPLODED]), bytes([COVERED, MINE]))


class MinesweeperVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Takes the options of `MinesweeperEnv`. docs/bots.md has the rest."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        board: Board | str = "beginner",
        *,
        first_click: FirstClick | str | None = None,
        probabilities: bool = False,
        rewards: Mapping[str, float] | None = None,
        render_mode: str | None = None,
        mode: Mode | str = Mode.PLAIN,
        difficulty: Difficulty | str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        self._task = task = Task(board, first_click, mode, difficulty, rewards, render_mode)
        self.board, self.render_mode = task.board, render_mode
        self.num_envs = count = whole_number(num_envs, "num_envs")
        most = MOST_CELLS // len(self.board.grid)
        if not 1 <= count <= most:
            raise InvalidBoardError(f"on {self.board}, num_envs is from 1 to {most:,}, not {count}")
        self._labels_wanted = probabilities
        self._most_steps = _checked_step_limit(max_episode_steps)
        self.autoreset_mode = _checked_autoreset(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.single_action_space, self.single_observation_space = task.spaces()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)

        # By how many cells a click opened. A mine, being -1, gets the last.
        self._rewards = task.rewards["progress"] * np.arange(task.safe_cells + 2) / task.safe_cells
        self._rewards[[0, HIT_A_MINE]] = task.rewards["illegal"], task.rewards["loss"]
        self._generators: dict[int, np.random.BitGenerator] = {}
        self._games: dict[int, Game] = {}
        """Only in the modes that move mines, which is left to a Game."""
        self._mines_move = redraws(task.conditions.mode)
        self._steps, self._illegal_actions = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self._is_over = np.zeros(count, np.bool_)
        self._make_fields()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """One seed is the first game's, and the others count on from it."""
        chosen = self._chosen_by(options or {})
        seeds = self._seeds_from(seed)
        games = chosen.nonzero()[0].tolist()
        # Gymnasium refuses a bad seed here, before any game has changed.
        self._generators |= {
            game: seeding.np_random(seeds[game])[0].bit_generator
            for game in games
            if seeds[game] is not None or game not in self._generators
        }
        super().reset(seed=seeds[0])
        self._restart(chosen, seeds)
        return self._observations(), self._info(chosen)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        idle = self._is_over
        if len(self._generators) < self.num_envs:
            raise RefusedMoveError("no episode is under way: call reset() first")
        if self.autoreset_mode is AutoresetMode.DISABLED and idle.any():
            raise RefusedMoveError(f"environment {idle.argmax()} has ended: reset it first, by a reset_mask")
        cells = self._cells_from(actions, idle)
        if self._task.conditions.mode is not Mode.PLAIN:
            self._lay_mines_for(cells)
        self._fields.click(cells)

        won = self._open_counts == self._task.safe_cells
        rewards = self._rewards[self._opened]
        rewards[won] += self._task.rewards["win"]
        terminated = won | (self._opened == HIT_A_MINE)
        self._illegal_actions += self._opened == 0
        truncated = self._illegal_actions == MOST_ILLEGAL_ACTIONS
        if self._most_steps is not None:
            self._steps += 1
            truncated |= self._steps >= self._most_steps
        rewards[idle], terminated[idle], truncated[idle] = 0.0, False, False

        ended = self._is_over = terminated | truncated
        final = {}
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            self._restart(idle)
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and ended.any():
            final = self._final(ended)
            self._restart(ended)
        return self._observations(), rewards, terminated, truncated, final | self._info()

    def render(self) -> tuple[Any, ...]:
        return tuple(self._task.rendered(position, self.render_mode) for position in self.positions)

    @property
    def positions(self) -> list[Position]:
        """What the agent sees in each game, in the form that demine's players and solver take."""
        return [self._position(game) for game in range(self.num_envs)]

    @property
    def cells(self) -> NDArray[np.int64]:
        """In the shape of one game's observation, the action that opens each place, and -1 in a gap."""
        return self._task.cells()

    def action_masks(self) -> Flags:
        """For each game, True for each covered cell."""
        return np.equal(self._shown, SEEN_COVERED)  # type: ignore[no-any-return]

    def probabilities(self) -> NDArray[np.float64]:
        """For each game, each cell's exact chance of being a mine."""
        return self._labels(np.ones(self.num_envs, np.bool_))

    def _make_fields(self) -> None:
        self._fields = fields = FieldBatch(self.board, self._task.conditions.first_click, self.num_envs)
        # These are views, which change as the games do. NumPy's types do not list a vec as a buffer.
        view: Any = np.frombuffer
        self._shown = view(fields.shown, np.int8).reshape(self.num_envs, -1)
        self._opened = view(fields.opened, np.int64)
        self._open_counts = view(fields.open_counts, np.int64)

    def _chosen_by(self, options: dict[str, Any]) -> Flags:
        if options.keys() - {"reset_mask"}:
            raise InvalidBoardError(
                f"reset's only option is reset_mask, but it was given {short_repr(options)}"
            )
        chosen = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise InvalidBoardError(f"a reset_mask is {self.num_envs} booleans, not {short_repr(chosen)}")
        return chosen

    def _seeds_from(self, seed: object) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence | np.ndarray):
            first = whole_number(seed, "a seed")
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise InvalidBoardError(f"expected one seed, or {self.num_envs}, but {len(seed)} are given")
        return [None if each is None else whole_number(each, "a seed") for each in seed]

    def _cells_from(self, actions: ArrayLike, idle: Flags) -> list[int]:
        """The action for a game that is about to restart is ignored, whatever it is."""
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InvalidCellError(
                f"the actions are {self.num_envs} whole numbers, one for each environment, "
                f"not {given.dtype} of shape {given.shape}"
            )
        cells = given.astype(np.int64)
        cells[idle] = 0
        # Without its sign, a negative number is a huge one.
        if cells[worst := cells.view(np.uint64).argmax()].view(np.uint64) >= self._shown.shape[1]:
            checked_cell(self.board.grid, given[worst])
        cells[idle] = NO_CELL
        return cells.tolist()  # type: ignore[no-any-return]

    def _lay_mines_for(self, cells: list[int]) -> None:
        fields = self._fields
        for game, twin in self._games.items():
            if cells[game] != NO_CELL and (mines := mines_laid_by(twin, cells[game])) is not None:
                fields.lay(game, mines)
        if not self._mines_move:
            for game in (self._open_counts == 0).nonzero()[0].tolist():
                if cells[game] != NO_CELL:
                    fields.lay(game, self._task.conditions.mines(fields.seeds[game], cells[game]))

    def _restart(self, chosen: Flags, seeds: list[int | None] | None = None) -> None:
        restart, generators = self._fields.restart, self._generators
        for game in chosen.nonzero()[0].tolist():
            seed = None if seeds is None else seeds[game]
            if seed is None:
                seed = generators[game].random_raw()
            restart(game, seed)
            if self._mines_move:
                self._games[game] = self._task.conditions.game(seed)
        self._steps[chosen] = self._illegal_actions[chosen] = 0
        self._is_over = self._is_over & ~chosen

    def _position(self, game: int) -> Position:
        return self._task.position(self._shown[game].tobytes().translate(_AS_CODES))

    def _observations(self) -> Observation:
        return self._task.arrangement.spread(self._shown.copy(), SEEN_GAP)

    def _labels(self, chosen: Flags) -> NDArray[np.float64]:
        labels = np.zeros(self._shown.shape)
        for game in chosen.nonzero()[0].tolist():
            start = self._fields.starts[game]
            labels[game] = self._task.labels(self._position(game), None if start == NO_CELL else start)
        return labels

    def _info(self, chosen: Flags | None = None) -> Info:
        """In Gymnasium's form: `_key` says which games have an entry, and the others have zeros."""
        present = np.ones(self.num_envs, np.bool_) if chosen is None else chosen
        info: Info = {
            "action_mask": self.action_masks().view(np.int8),
            "is_success": self._open_counts == self._task.safe_cells,
        }
        if self._labels_wanted:
            labels = self._labels(present)
            info |= {"probabilities": labels, "exact": ~np.isnan(labels).any(axis=1)}
        if chosen is not None:
            for values in info.values():
                values[~chosen] = 0
        return info | {f"_{key}": present.copy() for key in info}

    def _final(self, ended: Flags) -> Info:
        last = np.full(self.num_envs, None, object)
        for game, seen in zip(ended.nonzero()[0], self._observations()[ended], strict=True):
            last[game] = seen
        final = {"final_obs": last, "final_info": self._info(ended)}
        return final | {f"_{key}": ended.copy() for key in final}

    # The compiled fields cannot be pickled or copied, so a copy fills new ones.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_fields": self._fields.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_fields()
        self._fields.restore(state["_fields"])


def _checked_step_limit(steps: object) -> int | None:
    """As in `gymnasium.make`, -1 is no limit."""
    limit = -1 if steps is None else whole_number(steps, "max_episode_steps")
    if limit < 1 and limit != -1:
        raise InvalidBoardError(f"max_episode_steps must be at least 1, not {limit}")
    return None if limit == -1 else limit


def _checked_autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = ", ".join(each.value for each in AutoresetMode)
        raise InvalidBoardError(f"unknown autoreset mode {short_repr(mode)}; the modes are {modes}") from None
