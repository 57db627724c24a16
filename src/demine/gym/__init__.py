"""A Gymnasium environment. Importing this registers it as `demine/Minesweeper-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'demine.gym needs Gymnasium. In demine\'s folder, run: pip install ".[gym]"', name=error.name
    ) from error

from demine.gym.environment import MinesweeperEnv

__all__ = ["MinesweeperEnv"]

gymnasium.register("demine/Minesweeper-v0", entry_point="demine.gym:MinesweeperEnv")
