"""A related game in progress, with its clock, its saving and its best scores."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from demine.board.seeds import fresh_seed
from demine.errors import RefusedMoveError, StorageError
from demine.relatives.relative import AnyRelative
from demine.table.clock import Clock
from demine.table.database import Database
from demine.table.relatives import store
from demine.table.relatives.codec import codec_of
from demine.table.relatives.store import SavedRelative
from demine.table.saver import MOVE_PATIENCE_SECONDS, RETRY_PATIENCE_SECONDS, trouble_of

Call = Callable[..., Awaitable[Any]]
"""Runs a function elsewhere, as `Worker.call` does."""


def _played(game: AnyRelative, move: object, ms: int) -> AnyRelative:
    game.play(move, ms)
    return game


class RelativeTable:
    """One player's game of one relative. Give it one command at a time, the first being `prepare`."""

    def __init__(
        self,
        name: str,
        database: Database,
        profile: int,
        call: Call,
        now_ns: Callable[[], int] = time.perf_counter_ns,
    ) -> None:
        self._name = name
        self._codec = codec_of(name)
        self._database = database
        self._profile = profile
        self._call = call
        self._now_ns = now_ns
        self._replaced: list[SavedRelative] = []
        self._is_durable = True
        self._place: int | None = None
        self._is_away = False
        self.is_paused = False
        self.trouble: str | None = None
        self.bookmark = ""
        """The front end's own note, which is saved with the game."""

    async def prepare(self) -> None:
        """Return to the saved game, or deal the first."""
        found = store.latest(self._database, self._profile, self._name)
        if found is None:
            self._seat(await self._deal({}, None))
            self._save()
        else:
            self._seat(found[0])
            self.bookmark = found[1]
            self._find_place()

    @property
    def game_id(self) -> str:
        """Stays the same when the saved game has to take another id."""
        return self._game_id

    async def new(self, options: object | None, seed: int | None, bookmark: str) -> None:
        """With no options, those of the last game."""
        with self._clock.held():
            dealt = await self._deal(
                self._codec.options_data(self._saved.game) if options is None else options, seed
            )
        self._replaced.append(self._saved)
        self._seat(dealt)
        self.arrive()
        self.bookmark = bookmark
        self._save()

    async def play(self, data: object, player: str, bookmark: str) -> None:
        move, saved = self._codec.read_move(data), self._saved
        self._check_deadline(player)
        if saved.game.outcome:
            return
        if self.is_paused:
            raise RefusedMoveError("the game is paused")
        if saved.game.is_slow(move):
            with self._clock.held():
                saved.game = await self._call(_played, saved.game, move, self._clock.ms)
        else:
            saved.game.play(move, ms := self._clock.ms)
            if saved.game.outcome:
                self._clock.start_at(ms)
        self._clock.run()
        self.bookmark = bookmark
        self._take_stock(player)

    def rename(self, player: str) -> None:
        """The score on show takes the new name."""
        if self._saved.score:
            self._saved.player = player
            self._save()

    def pause(self, *, until_arrival: bool = False) -> None:
        """A page that is hidden pauses only until a page arrives, since reloading hides it too."""
        if not (self.is_paused or self._saved.game.outcome):
            self.is_paused, self._is_away = True, until_arrival
            self.leave()

    def resume(self) -> None:
        self.is_paused = False
        self.arrive()

    def arrive(self) -> None:
        if self._is_away:
            self.is_paused = self._is_away = False
        game = self._saved.game
        if (self._clock.has_started or game.is_being_studied) and not (self.is_paused or game.outcome):
            self._clock.run()

    def leave(self) -> None:
        if self._clock.is_running:
            self._clock.stop()
            self._save()

    def tick(self, player: str) -> bool:
        """Save the clock, retry a failed save and keep the deadline. Says whether the view has changed."""
        trouble = self.trouble
        has_ended = self._check_deadline(player)
        if self.trouble or (self._clock.is_running and not has_ended):
            self._save()
        if not self._is_durable:
            self._database.make_durable()
            self._is_durable = True
        return has_ended or trouble != self.trouble

    @property
    def ms_left(self) -> int | None:
        """Until the deadline, while the clock runs towards one."""
        deadline = self._saved.game.deadline_ms
        return deadline - self._clock.ms if deadline is not None and self._clock.is_running else None

    def state(self) -> dict[str, object]:
        saved, game = self._saved, self._saved.game
        outcome = game.outcome
        return {
            "game": self._game_id,
            "options": self._codec.options_data(game),
            # The seed gives every secret away.
            "seed": saved.seed if outcome or saved.is_seed_given else None,
            "view": game.view(),
            "started": self._clock.has_started and not game.is_being_studied,
            "running": self._clock.is_running,
            "paused": self.is_paused,
            "ms": self._clock.ms,
            "deadline_ms": game.deadline_ms,
            "ranked": not (saved.is_seed_given or game.is_assisted),
            "category": saved.score and saved.score.category,
            "outcome": outcome and asdict(outcome) | {"place": self._place},
            "trouble": self.trouble,
        }

    async def _deal(self, options: object, seed: int | None) -> SavedRelative:
        chosen = fresh_seed() if seed is None else seed
        game = await self._call(self._codec.rules.start, self._codec.read_options(options), chosen)
        return SavedRelative(game, str(chosen), seed is not None)

    def _seat(self, saved: SavedRelative) -> None:
        self._saved, self._game_id = saved, saved.id
        self._clock = Clock(self._now_ns, saved.clock_ms)
        self.is_paused, self._place = False, None

    def _check_deadline(self, player: str) -> bool:
        left = self.ms_left
        if left is None or left > 0:
            return False
        self._clock.stop(at_ms=self._saved.game.deadline_ms)
        self._saved.game.time_up()
        self._take_stock(player)
        return True

    def _take_stock(self, player: str) -> None:
        saved, game = self._saved, self._saved.game
        if not (saved.is_seed_given or game.is_assisted):
            saved.score, saved.player = game.score, player
        if game.outcome:
            self._clock.start_at(self._clock.ms)
            self._is_durable = False
        self._save()

    def _save(self) -> None:
        saved, whose = self._saved, (self._profile, self._name)
        saved.clock_ms = self._clock.ms if self._clock.has_started else None
        try:
            patience = RETRY_PATIENCE_SECONDS if self.trouble else MOVE_PATIENCE_SECONDS
            with self._database.writing(patience) as connection:
                for old in self._replaced:
                    if old.score is None:
                        store.forget(connection, old)
                    elif self.trouble:
                        store.save(connection, *whose, old, "")
                saved_id = store.save(connection, *whose, saved, self.bookmark)
        except StorageError as error:
            self.trouble = trouble_of(error)
            return
        saved.id, saved.revision = saved_id, saved.revision + 1
        self._replaced, self.trouble = [], None
        self._find_place()

    def _find_place(self) -> None:
        if self._saved.game.outcome:
            # The next save reports what is wrong with the file.
            with suppress(StorageError), self._database.reading() as connection:
                self._place = store.place_of(connection, self._profile, self._name, self._saved)
