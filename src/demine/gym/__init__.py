"""Gymnasium environments, single and vector. Importing this registers them as `demine/Minesweeper-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    from demine.shell import how_to_install

    raise ModuleNotFoundError(
        f"demine.gym needs Gymnasium; {how_to_install('gymnasium')}", name=error.name
    ) from error

from demine.gym.environment import MinesweeperEnv
from demine.gym.observations import observation
from demine.gym.vector import MinesweeperVectorEnv

__all__ = ["MinesweeperEnv", "MinesweeperVectorEnv", "observation"]

gymnasium.register(
    "demine/Minesweeper-v0",
    entry_point="demine.gym:MinesweeperEnv",
    vector_entry_point="demine.gym:MinesweeperVectorEnv",
)
