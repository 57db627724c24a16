"""Hints, odds, the computer's thoughts and why a game was lost, worked out in jobs that delay no click."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Literal

from demine.app.player import Player
from demine.board.position import Position
from demine.coach.computer import Thought, think, weigh, without_flags
from demine.coach.hints import MOVE, WHY, Hint, HintStage, hint_in_game
from demine.coach.overlay import Overlay, overlay_of
from demine.coach.review.loss import Loss, LossCause, loss_of, warm_up
from demine.errors import DemineError
from demine.game.game import Status
from demine.game.recorder import Recorder

Topic = Literal["hint", "odds", "thought", "loss"]
News = Hint | Overlay | Loss | DemineError
"""What arrives after the command that asked for it: an answer, or why there will be none."""


class Adviser:
    """Works on a position once, however many wait, and drops the work and its answer when it is gone.

    Until the game is over, a job is given only what the player can see, so advice depends on nothing else.
    """

    def __init__(self, player: Player, tell: Callable[[News], None]) -> None:
        self._player = player
        self._tell = tell
        self._work: dict[Topic, tuple[object, asyncio.Task[Any]]] = {}
        """What each task is about, and the task."""
        self._answers: dict[Topic, Any] = {}
        self._stage = 0
        self._warming: asyncio.Task[None] | None = None

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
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

    @property
    def cause(self) -> LossCause | None:
        loss: Loss | None = self._answers.get("loss")
        return loss.cause if loss else None

    @property
    def explained_position(self) -> Position | None:
        """The one before the fatal move, while the reason for a loss is on show."""
        loss: Loss | None = self._answers.get("loss")
        return loss.position if loss and "hint" in self._answers else None

    def warm_up(self) -> None:
        """Start a worker during the game, so that its end need not wait for one."""
        self._warming = self._warming or asyncio.create_task(self._run_nothing())

    def explain_loss(self) -> None:
        """Show the reason as a hint: first the proofs, if there are any."""
        if loss := self._answers.get("loss"):
            self._stage = WHY if loss.reason.steps and "hint" not in self._answers else MOVE
            self._answers["hint"] = loss.reason

    def next_hint(self) -> None:
        self._stage = self._stage + 1 if "hint" in self._work else 1
        if "hint" not in self._work:
            game = self._recorder
            facts = game.position, game.last_cell, game.prior, game.game.mode, game.marked_start
            self._start("hint", self._announce("hint", hint_in_game, *facts))

    async def thought(self) -> Thought | None:
        """What the computer makes of the position, or None if that changes first."""
        if "thought" not in self._work or self._work["thought"][1].done():
            self._start("thought", self._think(*self._subject("thought")))
        _, task = self._work["thought"]
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    def follow(self, game_id: str, recorder: Recorder, wants_odds: bool) -> None:
        """Catch up with the game, after any command."""
        self._game_id, self._recorder = game_id, recorder
        for topic, (subject, _) in list(self._work.items()):
            if (topic == "odds" and not wants_odds) or subject != self._subject(topic):
                self.drop(topic)
        if wants_odds and "odds" not in self._work:
            facts = without_flags(recorder.position), recorder.prior
            self._start("odds", self._announce("odds", overlay_of, *facts))
        if recorder.game.status is Status.LOST and "loss" not in self._work:
            self._start("loss", self._announce("loss", loss_of, recorder.record))

    def drop(self, topic: Topic) -> None:
        if self._answers.pop(topic, None) and topic == "loss":
            self._answers.pop("hint", None)
        if topic in self._work:
            self._work.pop(topic)[1].cancel()

    def _subject(self, topic: Topic) -> tuple[str, Position]:
        """Only a hint takes notice of the player's flags."""
        position = self._recorder.position
        return self._game_id, position if topic == "hint" else without_flags(position)

    def _start(self, topic: Topic, work: Coroutine[Any, Any, object]) -> None:
        self._work[topic] = self._subject(topic), (task := asyncio.create_task(work))
        # Marks a failure as seen, in case nobody is waiting any more.
        task.add_done_callback(lambda _: task.cancelled() or task.exception())

    async def _run_nothing(self) -> None:
        with suppress(DemineError):  # The first real job reports any failure.
            await self._player.run("advice", warm_up)

    async def _think(self, game_id: str, position: Position) -> Thought:
        prior = self._recorder.prior
        if (bot := self._player.host.bot) is None or self._player.is_guest:
            return await self._player.run("advice", think, position, prior)
        cell = await bot.move(position, game_id, self._recorder.start.seed)
        return await self._player.run("advice", weigh, position, prior, cell)

    async def _announce(self, topic: Topic, function: Callable[..., News], *arguments: object) -> None:
        try:
            news = self._answers[topic] = await self._player.run("advice", function, *arguments)
        except DemineError as error:
            news = error
            if topic == "hint":  # It can be asked for again, while odds would be asked for without end.
                del self._work[topic]
        self._tell(news)
