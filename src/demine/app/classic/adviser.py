"""Hints, odds and the computer's thoughts, worked out in jobs so that they never delay a click."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from typing import Any, Literal

from demine.app.player import Player
from demine.board.position import Position
from demine.coach.computer import Thought, think, weigh, without_flags
from demine.coach.hints import Hint, HintStage, Kind, hint
from demine.coach.overlay import Overlay, overlay_of
from demine.errors import DemineError
from demine.game.modes import Mode, redraws
from demine.solver.prior import Prior

Topic = Literal["hint", "odds", "thought"]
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


class Adviser:
    """Works on a position once, however many wait, and drops the work and its answer when it is gone."""

    def __init__(
        self, player: Player, situation: Callable[[], Situation], tell: Callable[[News], None]
    ) -> None:
        self._player = player
        self._situation = situation
        self._tell = tell
        self._work: dict[Topic, tuple[object, asyncio.Task[Any]]] = {}
        """What each task is about, and the task."""
        self._answers: dict[Topic, Any] = {}
        self._stage = 0

    def close(self) -> None:
        for topic in list(self._work):
            self.drop(topic)

    @property
    def overlay(self) -> Overlay | None:
        """The odds of the present position, if they are on and known."""
        return self._answers.get("odds")

    @property
    def hint(self) -> HintStage | None:
        """The stage that is on show, and nothing of those after it."""
        found: Hint | None = self._answers.get("hint")
        return found.stage(min(self._stage, len(found.words))) if found else None

    @property
    def is_finding_hint(self) -> bool:
        return "hint" in self._work and "hint" not in self._answers

    def next_hint(self) -> None:
        self._stage = self._stage + 1 if "hint" in self._work else 1
        if "hint" not in self._work:
            self._start("hint", self._announce("hint", _hint_for, self._situation()))

    async def thought(self, bot_seed: int | None) -> Thought | None:
        """What the computer makes of the position, or None if that changes first."""
        if "thought" not in self._work or self._work["thought"][1].done():
            self._start("thought", self._think(self._situation(), bot_seed))
        _, task = self._work["thought"]
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    def follow(self, wants_odds: bool) -> None:
        """Catch up with the game, after any command."""
        for topic, (subject, _) in list(self._work.items()):
            if (topic == "odds" and not wants_odds) or subject != self._subject(topic):
                self.drop(topic)
        if wants_odds and "odds" not in self._work:
            now = self._situation()
            self._start("odds", self._announce("odds", overlay_of, without_flags(now.position), now.prior))

    def drop(self, topic: Topic) -> None:
        self._answers.pop(topic, None)
        if topic in self._work:
            self._work.pop(topic)[1].cancel()

    def _subject(self, topic: Topic) -> tuple[str, Position]:
        """Only a hint takes notice of the player's flags."""
        now = self._situation()
        return now.game_id, now.position if topic == "hint" else without_flags(now.position)

    def _start(self, topic: Topic, work: Coroutine[Any, Any, object]) -> None:
        self._work[topic] = self._subject(topic), (task := asyncio.create_task(work))
        # Marks a failure as seen, in case nobody is waiting any more.
        task.add_done_callback(lambda _: task.cancelled() or task.exception())

    async def _think(self, now: Situation, bot_seed: int | None) -> Thought:
        position = without_flags(now.position)
        if (bot := self._player.host.bot) is None or self._player.is_guest:
            return await self._player.run("advice", think, position, now.prior)
        cell = await bot.move(position, now.game_id, bot_seed)
        return await self._player.run("advice", weigh, position, now.prior, cell)

    async def _announce(self, topic: Topic, function: Callable[..., News], *arguments: object) -> None:
        try:
            news = self._answers[topic] = await self._player.run("advice", function, *arguments)
        except DemineError as error:
            news = error
            if topic == "hint":  # It can be asked for again, while odds would be asked for without end.
                del self._work[topic]
        self._tell(news)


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
