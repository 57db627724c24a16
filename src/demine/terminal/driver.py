"""The session as the terminal drives it: commands in order, the computer's pace and the review."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from math import inf
from typing import Any

from demine.app.classic.session import ClassicSession
from demine.app.classic.settings import Settings
from demine.app.registry import Refusal, Reply
from demine.app.session import NOTHING, Action, Change
from demine.errors import DemineError
from demine.game.game import Status
from demine.game.usual import UsualSettings
from demine.terminal.game_report import GameReport, report_on
from demine.terminal.lattice import Lattice

MOVES_A_SECOND = 0.5, 1, 2, 3, 5, 10, 20, 50, inf
Job = asyncio.Task[None]


def drawable_usual(session: ClassicSession) -> UsualSettings:
    """The board may have been chosen in the browser, which has more shapes."""
    usual = session.usual
    return usual if Lattice.find(usual.board.grid) else replace(usual, board=session.board)


async def another_game(session: ClassicSession) -> Change:
    return await session.start(Settings(drawable_usual(session).board))


class Driver:
    """Make it inside the loop. No method waits: `show` hears of each change, and `refuse` of each error."""

    def __init__(
        self,
        session: ClassicSession,
        show: Callable[[Change], None],
        refuse: Callable[[str], None],
        crash: Callable[[BaseException], None],
    ) -> None:
        self.session = session
        self._show, self._refuse, self._crash = show, refuse, crash
        session.tell = self._tell
        self._jobs: set[Job] = set()
        self._commands: set[Job] = set()
        self._steps: set[Job] = set()
        self._computers_turn = asyncio.Lock()
        self._beginning: Job | None = None
        self._watching: Job | None = None
        self._reviewing: tuple[int, Job] | None = None
        self.report: GameReport | str | None = None
        """Of the game that has just ended, or why there is none."""
        self.speed = MOVES_A_SECOND.index(3)

    async def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)

    @property
    def is_busy(self) -> bool:
        """Whether a command is waiting, as for the dealer."""
        return any(not job.done() for job in self._commands)

    @property
    def is_watching(self) -> bool:
        return self._watching is not None and not self._watching.done()

    @property
    def is_computer_playing(self) -> bool:
        return any(not job.done() for job in self._steps)

    @property
    def is_beginning(self) -> bool:
        """Whether another game has been asked for, and has yet to come."""
        return self._beginning is not None and not self._beginning.done()

    @property
    def can_give_up(self) -> bool:
        """Later in a game, giving up would take back a click that the dealer was about to judge."""
        return self.is_busy and (self.is_beginning or self.session.status is not Status.PLAYING)

    def do(self, command: Action) -> Job:
        async def run() -> None:
            self._changed(await self.session.do(command))

        return self._start(run(), self._commands)

    def move(self, play: Callable[[int], Awaitable[Change] | Change], cell: int) -> None:
        """A move of the player's, which takes the game back from the computer."""
        self.stop_watching()
        board = self.session.board
        self.do(lambda: play(cell) if self.session.board == board else NOTHING)

    def begin(self, command: Action) -> None:
        """Start another game, without waiting for a first click that is still being dealt."""
        self.stop_watching()
        self.give_up_waiting()
        self._beginning = self.do(command)

    def give_up_waiting(self) -> None:
        if self.can_give_up:
            for job in self._commands:
                job.cancel()

    def step(self) -> None:
        if self.is_watching:
            self.stop_watching()
        self._make_ready()
        self._start(self._step(), self._steps)

    def watch(self) -> None:
        self._make_ready()
        self._watching = self._start(self._watch(), self._steps)

    def stop_watching(self) -> None:
        for job in self._steps:
            job.cancel()
        self._watching = None

    def change_speed(self, by: int) -> None:
        self.speed = min(max(self.speed + by, 0), len(MOVES_A_SECOND) - 1)

    def review(self) -> None:
        """Have the game that has ended reviewed, unless that is under way."""
        result = self.session.state.result
        if result and result.id is None:
            self.report = "The game could not be saved, so it cannot be reviewed."
        elif result and result.id is not None and self._reviewing is None:
            self._reviewing = result.id, self._start(self._review(result.id))

    def _make_ready(self) -> None:
        session = self.session
        self.do(lambda: another_game(session) if session.state.result else session.resume())

    async def _step(self) -> None:
        async with self._computers_turn:
            if self._commands:
                await asyncio.wait(self._commands)
            await self.session.think()
            self._changed(await self.session.do(self.session.step))

    async def _watch(self) -> None:
        now = asyncio.get_running_loop().time
        while True:
            began = now()
            await self._step()
            if self.session.state.result:
                return
            # Even at full speed, keys and the screen get their turn.
            await asyncio.sleep(0.001)
            while (wait := began + 1 / MOVES_A_SECOND[self.speed] - now()) > 0 or self.session.state.paused:
                await asyncio.sleep(min(wait, 0.05) if wait > 0 else 0.05)

    async def _review(self, game: int) -> None:
        try:
            player = self.session.player
            self.report = await player.run("review", report_on, player.store.history.game(game))
        except DemineError as error:
            self.report = f"No review: {error}."
        self._show(NOTHING)

    def _changed(self, change: Change) -> None:
        result = self.session.state.result
        if self._reviewing and (result is None or result.id != self._reviewing[0]):
            self._reviewing[1].cancel()
            self._reviewing = None
        if self._reviewing is None:
            self.report = None
        self._show(change)

    def _tell(self, news: Reply) -> None:
        if isinstance(news, Refusal):
            self._refuse(news.message)
        else:
            self._show(NOTHING)

    def _start(self, work: Coroutine[Any, Any, None], *kinds: set[Job]) -> Job:
        job = asyncio.create_task(work)
        for jobs in self._jobs, *kinds:
            jobs.add(job)
            job.add_done_callback(jobs.discard)
        job.add_done_callback(self._finish)
        return job

    def _finish(self, job: Job) -> None:
        error = None if job.cancelled() else job.exception()
        if isinstance(error, DemineError):
            self._refuse(str(error))
        elif error:
            self._crash(error)
