"""Hints, odds and the computer's thoughts, worked out in jobs so that they never delay a click."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from typing import Any, Generic

from demine.app.classic.computer import Thought, think, weigh, without_flags
from demine.app.classic.overlay import Overlay, overlay_of
from demine.app.host import Answer
from demine.app.player import Player
from demine.board.position import Position
from demine.coach.hints import Hint, HintStage, Kind, hint
from demine.errors import DemineError
from demine.game.modes import Mode, redraws
from demine.solver.prior import Prior

News = Hint | Overlay | DemineError
"""What arrives after the command that asked for it: an answer, or why there will be none."""


@dataclass(frozen=True)
class Situation:
    """What the player knows. Advice depends on nothing else."""

    game_id: str
    position: Position
    prior: Prior
    mode: Mode
    last_cell: int
    start: int | None


class _Question(Generic[Answer]):
    """Work on one position of one game."""

    def __init__(self, game_id: str, position: Position, work: Coroutine[Any, Any, Answer]) -> None:
        self.about = game_id, position
        self.task = asyncio.create_task(work)
        # Marks a failure as seen, in case nobody is waiting any more.
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())


class Adviser:
    """Works on a position once, however many wait, and drops the work and its answer when it is gone."""

    def __init__(
        self, player: Player, situation: Callable[[], Situation], tell: Callable[[News], None]
    ) -> None:
        self._player = player
        self._situation = situation
        self._tell = tell
        self._thinking: _Question[Thought] | None = None
        self._hinting: _Question[None] | None = None
        self._counting: _Question[None] | None = None
        self._hint: Hint | None = None
        self._stage = 0
        self.overlay: Overlay | None = None
        """The odds of the present position, if they are on and known."""

    def close(self) -> None:
        for question in self._thinking, self._hinting, self._counting:
            if question:
                question.task.cancel()

    @property
    def hint(self) -> HintStage | None:
        """The stage that is on show, and nothing of those after it."""
        return self._hint.stage(min(self._stage, len(self._hint.words))) if self._hint else None

    @property
    def is_finding_hint(self) -> bool:
        return self._hinting is not None and self._hint is None

    def next_hint(self) -> None:
        self._stage += 1
        if self._hinting is None:
            now = self._situation()
            self._hinting = _Question(now.game_id, now.position, self._find_hint(now))

    def dismiss_hint(self) -> None:
        if self._hinting:
            self._hinting.task.cancel()
        self._hinting, self._hint, self._stage = None, None, 0

    async def thought(self, bot_seed: int | None) -> Thought | None:
        """What the computer makes of the position, or None if that changes first."""
        if self._thinking is None or self._thinking.task.done():
            now = self._situation()
            facts = without_flags(now.position)
            self._thinking = _Question(now.game_id, facts, self._think(facts, now, bot_seed))
        task = self._thinking.task
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    def follow(self, wants_odds: bool) -> None:
        """Catch up with the game, after any command."""
        if not (wants_odds or self._hinting or self._thinking or self._counting):
            return
        now = self._situation()
        facts = without_flags(now.position)
        if self._hinting and self._hinting.about != (now.game_id, now.position):
            self.dismiss_hint()
        if self._thinking and self._thinking.about != (now.game_id, facts):
            self._thinking.task.cancel()
            self._thinking = None
        if self._counting and not (wants_odds and self._counting.about == (now.game_id, facts)):
            self._counting.task.cancel()
            self._counting = self.overlay = None
        if wants_odds and self._counting is None:
            self._counting = _Question(now.game_id, facts, self._count(facts, now.prior))

    async def _think(self, position: Position, now: Situation, bot_seed: int | None) -> Thought:
        if (bot := self._player.host.bot) is None or self._player.is_guest:
            return await self._player.run("advice", think, position, now.prior)
        cell = await bot.move(position, now.game_id, bot_seed)
        return await self._player.run("advice", weigh, position, now.prior, cell)

    async def _find_hint(self, now: Situation) -> None:
        try:
            self._hint = await self._player.run("advice", _hint_for, now)
        except DemineError as error:
            self._hinting, self._stage = None, 0
            self._tell(error)
        else:
            self._tell(self._hint)

    async def _count(self, position: Position, prior: Prior) -> None:
        try:
            self.overlay = await self._player.run("advice", overlay_of, position, prior)
        except DemineError as error:
            self._tell(error)
        else:
            self._tell(self.overlay)


def _hint_for(now: Situation) -> Hint:
    if now.start is not None:
        risk = None if now.prior.no_guess else 0.0
        return Hint(Kind.START, ("Start on the marked cell. It is safe.",), move=now.start, risk=risk)
    found = hint(now.position, now.last_cell, prior=now.prior)
    if found.kind is Kind.GUESS and found.exact and redraws(now.mode):
        first, *middle, last = found.words
        spared = " In this mode a guess that is forced never kills."
        return replace(found, words=(first + spared, *middle, last + spared))
    return found
