"""Hints, odds and the computer's thoughts, worked out off the event loop."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any, Generic

from demine.board.position import Position
from demine.coach.hints import Hint, Kind, hint
from demine.errors import DemineError
from demine.game.modes import Mode, redraws
from demine.game.record import MoveKind
from demine.solver.prior import Prior
from demine.table.bot import BotSeat
from demine.table.computer import Thought, think
from demine.table.overlay import Overlay, overlay_of
from demine.table.table import Table
from demine.table.view import Change
from demine.table.worker import Answer, Caller, Worker

News = Hint | Overlay | DemineError
"""What arrives after the command that asked for it: an answer, or why there will be none."""


class _Question(Generic[Answer]):
    """Work on one position of one game."""

    def __init__(self, game_id: str, position: Position, work: Coroutine[Any, Any, Answer]) -> None:
        self.about = game_id, position
        self.task = asyncio.create_task(work)
        # Marks a failure as seen, in case nobody is waiting any more.
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())


class Adviser:
    """Works on a position once, however many wait, and drops the work and its answer when it is gone."""

    def __init__(self, table: Table, tell: Callable[[News], None], worker: Caller | None = None) -> None:
        self._table = table
        self._tell = tell
        self._worker = worker or Worker()
        self._bot = None if table.bot is None else BotSeat(table.bot)
        self._thinking: _Question[Thought] | None = None
        self._hinting: _Question[None] | None = None
        self._counting: _Question[None] | None = None
        self._hint: Hint | None = None
        self._stage = 0
        self.overlay: Overlay | None = None
        """The odds of the present position, if they are on and known."""

    async def close(self) -> None:
        for question in self._thinking, self._hinting, self._counting:
            if question:
                question.task.cancel()
        await self._worker.close()
        if self._bot:
            await self._bot.close()

    @property
    def hint(self) -> dict[str, object] | None:
        """The stage that is on show, and nothing of those after it."""
        return self._hint.stage(min(self._stage, len(self._hint.texts))) if self._hint else None

    @property
    def is_finding_hint(self) -> bool:
        return self._hinting is not None and self._hint is None

    def next_hint(self) -> Change:
        """Ask for a hint, or for its next stage."""
        table, state = self._table, self._table.state
        if state.result is None and not state.paused:
            self._stage += 1
            if self._hinting is None:
                position = table.flagged_position
                self._hinting = _Question(table.game_id, position, self._find_hint(position))
        return Change([])

    def dismiss_hint(self) -> Change:
        if self._hinting:
            self._hinting.task.cancel()
        self._hinting, self._hint, self._stage = None, None, 0
        return Change([])

    async def thought(self) -> Thought | None:
        """What the computer's next step needs. None if it needs nothing, or the position changes first."""
        position = self._table.position_to_solve()
        if position is None:
            return None
        if self._thinking is None or self._thinking.task.done():
            self._thinking = _Question(self._table.game_id, position, self._think(position))
        task = self._thinking.task
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    def follow(self) -> None:
        """Catch up with the table, after any command."""
        table, wants_odds = self._table, self._table.wants_odds
        if self._hinting and self._hinting.about != (table.game_id, table.flagged_position):
            self.dismiss_hint()
        if self._thinking and self._thinking.about != (table.game_id, table.position):
            self._thinking.task.cancel()
            self._thinking = None
        if self._counting and not (wants_odds and self._counting.about == (table.game_id, table.position)):
            self._counting.task.cancel()
            self._counting = self.overlay = None
        if wants_odds and self._counting is None:
            self._counting = _Question(table.game_id, table.position, self._count(table.position))

    @property
    def _prior(self) -> Prior:
        return Prior(self._table.state.relocated_from, self._table.setup.mode is Mode.NO_GUESS)

    async def _think(self, position: Position) -> Thought:
        if self._bot is None:
            return await self._worker.call(think, position, self._prior)
        return await self._bot.think(position, self._table.game_id, self._table.bot_seed, self._prior)

    async def _find_hint(self, position: Position) -> None:
        table = self._table
        try:
            self._hint = await self._worker.call(
                _hint_for, position, table.last_cell, table.state.start, table.setup.mode, self._prior
            )
        except DemineError as error:
            self._hinting, self._stage = None, 0
            self._tell(error)
        else:
            self._table.note_help(MoveKind.HINT)
            self._tell(self._hint)

    async def _count(self, position: Position) -> None:
        try:
            self.overlay = await self._worker.call(overlay_of, position, self._prior)
        except DemineError as error:
            self._tell(error)
        else:
            self._tell(self.overlay)


def _hint_for(position: Position, near: int, start: int | None, mode: Mode, prior: Prior) -> Hint:
    if start is not None:
        return Hint(
            Kind.START,
            ("Start on the marked cell. It is safe.",),
            move=start,
            risk=None if prior.no_guess else 0.0,
        )
    found = hint(position, near, prior=prior)
    if found.kind is Kind.GUESS and found.exact and redraws(mode):
        first, *middle, last = found.texts
        spared = " In this mode a guess that is forced never kills."
        return replace(found, texts=(first + spared, *middle, last + spared))
    return found
