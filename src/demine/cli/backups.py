"""What `backup` and `restore` share: running the application's steps in this process, under a bar."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import closing
from typing import TypeVar

from demine.app.backup.steps import Progress
from demine.app.host import Answer
from demine.app.player import Host, Player
from demine.cli.reports.output import report
from demine.cli.reports.progress import ProgressLines, progress_bar
from demine.storage.profiles import OWNER
from demine.storage.store import Store

Result = TypeVar("Result")


class _JobsHere:
    async def run(
        self, guest: int | None, work: str, function: Callable[..., Answer], *arguments: object
    ) -> Answer:
        await asyncio.sleep(0)  # Ctrl-C is noticed only at an await.
        return function(*arguments)


def result_of(steps: Callable[[Player], AsyncIterator[Progress | Result]]) -> Result:
    async def follow(player: Player) -> Result:
        with progress_bar() as bar:
            task, lines, states = bar.add_task("", total=None), ProgressLines(bar), steps(player)
            while isinstance(state := await anext(states), Progress):
                bar.update(task, description=state.doing, completed=state.done, total=state.total)
                lines.tell(f"{state.doing.lower()}: {state.done:,} of {state.total:,}")
            return state

    with closing(Store()) as store:
        return asyncio.run(follow(Player(Host(store, _JobsHere(), report), OWNER)))
