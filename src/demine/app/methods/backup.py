"""Backups. `make` and `restore` each give a task, which the page takes through `step` until it is over."""

from collections.abc import AsyncIterator

from msgspec import Struct

from demine.app.application import Caller
from demine.app.backup.steps import Backup, Progress, backing_up, restoring, sentences
from demine.app.registry import InvalidMessageError, method
from demine.board.checks import plural
from demine.storage.backup.file import EXTENSION


class BackupStep(Struct):
    progress: Progress | None = None
    """None at the end."""
    told: list[str] = []
    """What was done, in sentences."""
    file_name: str | None = None
    """Given once `file` can be fetched."""
    has_more: bool = False
    """Whether the task goes on after that file."""


@method
def make(player: Caller) -> str:
    async def steps() -> AsyncIterator[BackupStep | Backup]:
        first_name, games = f"backup-{player.host.clock.today()}{EXTENSION}", 0
        async for state in backing_up(player):
            if isinstance(state, Backup):
                games += state.games
                told = _contents(games, state.number, player.is_guest)
                yield BackupStep(None, told, state.name(first_name), not state.is_last)
                yield state
            else:
                yield BackupStep(state)

    return player.application.long_tasks.begin(player, steps())


def _contents(games: int, files: int, is_guest: bool) -> list[str]:
    rest = "the rest of your data" + (", except your games in progress" if is_guest else "")
    several = [f"It needs {files} files. Keep them all, and restore each one."] if files > 1 else []
    return [f"The backup holds {plural(games, 'game')} and {rest}.", *several]


@method
def restore(player: Caller, data: bytes) -> str:
    steps = (
        BackupStep(state) if isinstance(state, Progress) else BackupStep(None, sentences(state))
        async for state in restoring(player, data)
    )
    return player.application.long_tasks.begin(player, steps)


@method
async def step(player: Caller, task: str) -> BackupStep:
    state = await player.application.long_tasks.step(player, task)
    if not isinstance(state, BackupStep):
        raise InvalidMessageError("that task is over")
    if not (state.progress or state.file_name):
        stop(player, task)
    return state


@method
async def file(player: Caller, task: str) -> bytes:
    made = await player.application.long_tasks.step(player, task)
    if not isinstance(made, Backup) or made.is_last:
        stop(player, task)
    if not isinstance(made, Backup):
        raise InvalidMessageError("that task has no file")
    return made.data


@method
def stop(player: Caller, task: str) -> None:
    player.application.long_tasks.end(player, task)
