"""One player's game in progress: what every kind of game does with its clock, its commands and its saving."""

import asyncio
import inspect
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import ClassVar

from demine.app.player import Player
from demine.app.registry import InvalidMessageError, Reply, Request, command
from demine.app.stopwatch import Stopwatch
from demine.coach.computer import Odds
from demine.errors import DemineError, StorageError, UnusableFileError
from demine.game.record import Move
from demine.players.automaton import Generation

TICK_SECONDS = 0.5
"""How often the clock is saved, so that a crash gives back no more than this."""
# How long play may stand still for another writer: once, and then at each retry.
MOVE_PATIENCE_SECONDS = 1.0
RETRY_PATIENCE_SECONDS = 0.005
REMEMBERED_CLIENTS = 1000
SAVED_CLIENTS = 8
SEED_DIGITS = 40


def seed_of(text: str | None) -> int | None:
    """A seed travels as text, since JavaScript's numbers would round it."""
    if text is None:
        return None
    digits = text.strip().removeprefix("-")
    if not (digits.isdecimal() and len(digits) <= SEED_DIGITS):
        raise InvalidMessageError(f"a seed is a whole number of at most {SEED_DIGITS} digits")
    return int(text)


class Receipts:
    """The number of each client's last message, so that one that is sent again does nothing.

    Its text is saved with the move, in case a crash comes before the acknowledgement.
    """

    def __init__(self, text: str = "") -> None:
        notes = (note.rpartition(":") for note in text.split())
        self._applied = {client: int(seq) for client, _, seq in notes if seq.isdecimal()}

    def __str__(self) -> str:
        return " ".join(
            f"{client}:{self._applied[client]}" for client in list(self._applied)[-SAVED_CLIENTS:]
        )

    def last(self, client: str) -> int:
        return self._applied.get(client, 0)

    def note(self, client: str, seq: int) -> None:
        self._applied.pop(client, None)
        self._applied[client] = seq
        if len(self._applied) > REMEMBERED_CLIENTS:
            del self._applied[next(iter(self._applied))]


@dataclass(frozen=True)
class Change:
    """What a command did. `cells` are those to draw again, or None for all of them."""

    cells: list[int] | None
    move: Move | None = None
    is_new_game: bool = False
    odds: Odds | None = None
    """Given when the computer guessed."""
    wave: Generation | None = None
    """Given when the automaton made all these moves at once, of which `move` is the last."""
    code: str | None = None
    """The board's code, when it was asked for."""


NOTHING = Change([])
Action = Callable[[], Change | Awaitable[Change | None] | None]


class Session(ABC):
    """Give it every command through `do`, the first being `load`, and call `tick` every TICK_SECONDS.

    A command that has no meaning at the moment, such as a move while paused, changes nothing, and so does one
    that raises a DemineError. A command changes the game only after the last thing that it awaits.
    """

    KEPT_SECONDS: ClassVar[float] = 0
    """How long it stays open without a page."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.is_loaded = False
        self.receipts = Receipts()
        self.trouble: str | None = None
        """Why the game is not being saved. It is kept in memory until it can be."""
        self.tell: Callable[[Reply], None] = lambda reply: None
        """Hears of what happens without a command, or long after one."""
        self._turn = asyncio.Lock()
        self._is_watched = self._needs_sync = False
        self._reset("", None)
        player.on_rename.append(self._renamed)
        player.on_restore.append(self._restored)

    async def do(self, action: Action, receipt: tuple[str, int] | None = None) -> Change:
        """Run a command once those before it are done, and save it, unless its receipt is already there."""
        async with self._turn:
            if receipt and receipt[1] <= self.receipts.last(receipt[0]):
                return NOTHING
            try:
                outcome = action()
                change = (await outcome if inspect.isawaitable(outcome) else outcome) or NOTHING
            except DemineError:
                if receipt:
                    self.receipts.note(*receipt)
                raise
            if receipt:
                self.receipts.note(*receipt)
            self._settle()
            return change

    @property
    def is_paused(self) -> bool:
        return self._can_pause and (self._is_paused_by_player or not self._is_watched)

    @command()
    def pause(self) -> None:
        self._is_paused_by_player |= self._can_pause

    @command()
    def resume(self) -> None:
        self._is_paused_by_player = False

    @command("player")
    def cancel(self) -> Change:
        """The room has given up the slow commands before this one. Stop whatever they left running."""
        return NOTHING

    def set_watched(self, is_watched: bool) -> None:
        """The clock runs only while somebody can see the board."""
        if is_watched != self._is_watched:
            self._is_watched = is_watched
            if self.is_loaded:
                self._settle()

    def tick(self) -> None:
        """Save the clock, and try again a save that failed."""
        trouble = self.trouble
        if trouble or self.clock.is_running:
            self._save()
        if self._needs_sync and not self.trouble:
            self.player.host.store.make_durable()
            self._needs_sync = False
        if self.trouble != trouble:
            self.tell(self.update(NOTHING))

    @property
    def seconds_to_tick(self) -> float:
        return TICK_SECONDS

    def close(self, patience: float = MOVE_PATIENCE_SECONDS) -> None:
        """Raises StorageError if anything that was played could not be saved."""
        self.player.on_rename.remove(self._renamed)
        self.player.on_restore.remove(self._restored)
        self.clock.stop()
        had_trouble = self.trouble is not None
        if self.is_loaded and (error := self._save(patience)) and had_trouble:
            raise StorageError(f"{error} {self._unsaved} could not be saved.")
        if self._needs_sync:
            self.player.host.store.make_durable()

    def patience(self, running: Request, waiting: Request | None) -> float | None:
        """How long a slow command may hold up a later one, or a page that has gone. None is for ever."""
        return None

    async def prepare(self, request: Request) -> bool:
        """Do the slow work that other commands need not wait for, and say if this one is still wanted."""
        return True

    @abstractmethod
    async def load(self) -> None:
        """Return to the saved game, or deal the first."""

    @abstractmethod
    def update(self, change: Change) -> Reply:
        """What a page is told after a command. Until the end, nothing in it depends on a secret."""

    def greeting(self) -> list[Reply]:
        return [self.update(Change(None, is_new_game=True))]

    @property
    @abstractmethod
    def _is_timed(self) -> bool:
        """Whether the clock should run, unless the game is paused."""

    @property
    def _can_pause(self) -> bool:
        return self._is_timed

    @property
    def _unsaved(self) -> str:
        return "The latest moves"

    @abstractmethod
    def _write(self, patience: float) -> None:
        """Save, in one transaction, all that the store lacks."""

    @abstractmethod
    def _sign_result(self) -> None:
        """Put the player's name on the result that is on show, since that is often why it is set."""

    @abstractmethod
    def _take_up_restored(self) -> bool:
        """Go over to a game that a backup has brought, if that costs nothing, and say whether it did."""

    def _reset(self, game_id: str, clock_ms: int | None, is_paused: bool = False) -> None:
        self.game_id = game_id
        """Tells this game from every other, and says nothing about it."""
        self.clock = Stopwatch(self.player.host.clock.steady_ns, clock_ms)
        self._is_paused_by_player = is_paused

    def _settle(self) -> None:
        """Bring the clock and the store up to date with whatever has changed."""
        if self._is_timed and not self.is_paused:
            self.clock.run()
        else:
            self.clock.stop()
        self._save()

    def _save(self, patience: float | None = None) -> StorageError | None:
        try:
            self._write(patience or (RETRY_PATIENCE_SECONDS if self.trouble else MOVE_PATIENCE_SECONDS))
        except StorageError as error:
            keep = (
                "Keep demine running: it" if self.player.host.is_installed else "Keep this tab open: demine"
            )
            advice = f"{keep} saves everything as soon as it can."
            advice = "Games played meanwhile may be lost." if isinstance(error, UnusableFileError) else advice
            self.trouble = f"Not saved: {self.player.explain(error)} {advice}"
            return error
        self.trouble = None
        return None

    def _restored(self) -> None:
        if self.is_loaded and not (self._turn.locked() or self.trouble) and self._take_up_restored():
            self._settle()
            self.tell(self.update(Change(None, is_new_game=True)))

    def _renamed(self) -> None:
        if self.is_loaded:
            self._sign_result()
            self._save()
            self.tell(self.update(NOTHING))
