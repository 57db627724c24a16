"""A Gymnasium environment. Importing this registers it as `demine/Minesweeper-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    from demine.shell import how_to_install

    raise ModuleNotFoundError(
        f"demine.gym needs Gymnasium; {how_to_install('gymnasium')}", name=error.name
    ) from error

from demine.gym.environment import MinesweeperEnv

__all__ = ["MinesweeperEnv"]

gymnasium.register("demine/Minesweeper-v0", entry_point="demine.gym:MinesweeperEnv")
