"""Work that is too long for one call. The page asks for a step at a time, and so can show it and stop it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass

from demine.app.player import Player
from demine.errors import DemineError, ServingError

KEPT_SECONDS = 120
MOST_OF_GUESTS = 4
"""Each may hold a whole file in memory."""


@dataclass
class _Task:
    key: str
    steps: AsyncIterator[object]
    expiry: asyncio.TimerHandle | None = None
    """None while a step runs."""


class LongTasks:
    """Each player has one at most. One that nobody asks about any more is forgotten."""

    def __init__(self) -> None:
        self._tasks: dict[Player, _Task] = {}

    def begin(self, player: Player, steps: AsyncIterator[object]) -> str:
        """It replaces the player's last."""
        self.end(player)
        if player.is_guest and sum(other.is_guest for other in self._tasks) >= MOST_OF_GUESTS:
            raise ServingError("the server is busy with other players' backups; try again in a minute")
        self._tasks[player] = task = _Task(secrets.token_hex(8), steps)
        self._wait(player, task)
        return task.key

    async def step(self, player: Player, key: str) -> object:
        """One that fails or is cancelled ends the task."""
        task = self._tasks.get(player)
        if task is None or task.key != key or task.expiry is None:
            raise DemineError("the backup or restore was interrupted; start it again")
        task.expiry.cancel()
        task.expiry = None
        try:
            result = await anext(task.steps, None)
        except BaseException:
            self.end(player, key)
            raise
        self._wait(player, task)
        return result

    def end(self, player: Player, key: str | None = None) -> None:
        if (task := self._tasks.get(player)) and key in (None, task.key):
            del self._tasks[player]
            if task.expiry:
                task.expiry.cancel()

    def _wait(self, player: Player, task: _Task) -> None:
        task.expiry = asyncio.get_running_loop().call_later(KEPT_SECONDS, self.end, player, task.key)
