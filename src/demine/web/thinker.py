"""The solver, off the event loop."""

import asyncio

from demine.board.position import Position
from demine.table.computer import Thought, think
from demine.table.table import Table
from demine.table.worker import Worker


class Thinker:
    """Thinks about a table's position once, however many pages wait, and stops when the position is gone."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._worker = Worker()
        self._position: Position | None = None
        self._task: asyncio.Task[Thought] | None = None

    async def thought(self) -> Thought | None:
        """What the computer's next step needs. None if it needs nothing, or the position changes first."""
        position = self._table.position_to_solve()
        if position is None:
            return None
        self.drop_stale_work()
        if self._task is None or self._task.done():
            self._position, self._task = position, asyncio.create_task(self._worker.call(think, position))
            # Marks a failure as seen, in case nobody is waiting any more.
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        task = self._task
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    def drop_stale_work(self) -> None:
        if self._task and not self._task.done() and self._position != self._table.position:
            self._task.cancel()
            self._task = None

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self._worker.close()
