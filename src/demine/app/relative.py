"""A related game in progress, with its best scores."""

from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec

from demine.app.player import Player
from demine.app.registry import InvalidMessageError, Reply, command, explaining
from demine.app.session import NOTHING, TICK_SECONDS, Change, Receipts, Session, seed_of
from demine.board.rng import fresh_seed
from demine.errors import RefusedMoveError, StorageError
from demine.relatives.relative import AnyRelative, options_and_moves, refusing_faults, rules_of, try_showing
from demine.storage.relatives import SavedRelative


class RelativeOutcome(msgspec.Struct):
    won: bool
    title: str
    text: str
    place: int | None
    """Among the best scores, from 1."""


class RelativeView(Reply, tag="view"):
    game: str
    player: str
    options: Any
    seed: str | None
    view: Any
    """What the rules let the player see."""
    started: bool
    running: bool
    paused: bool
    ms: int
    deadline_ms: int | None
    ranked: bool
    category: str | None
    outcome: RelativeOutcome | None
    trouble: str | None


@cache
def _kinds_of(name: str) -> dict[str, dict[object, Any]]:
    """The dataclasses of a game's options and moves, by the `kind` that names each."""
    options, moves = options_and_moves(rules_of(name))
    if len(moves) == 1:
        return {"options": {None: options}, "move": {None: moves[0]}}
    by_kind = {kind: each for each in moves for kind in get_args(get_type_hints(each)["kind"])}
    return {"options": {None: options}, "move": by_kind}


def read_part(name: str, part: str, data: dict[str, Any]) -> object:
    """A game's `options` or one `move`, with its types checked but not its values."""
    kinds = _kinds_of(name)[part]
    kind = kinds.get(None) or kinds.get(str(data.get("kind")))
    if kind is None:
        raise InvalidMessageError(f"malformed {part}: 'kind' is of no known kind")
    with explaining(f"malformed {part}: "):
        for unknown in data.keys() - {field.name for field in fields(kind)}:
            raise msgspec.ValidationError(f"Object contains unknown field `{unknown}`")
        # msgspec leaves the defaults on the class, and would then leave them out of the page's view.
        return replace(msgspec.convert(data, kind))


def _played(game: AnyRelative, move: object, ms: int) -> AnyRelative:
    game.play(move, ms)
    return game


def _played_warily(game: AnyRelative, move: object, ms: int) -> AnyRelative:
    """Nothing proves that play led to a restored game. The job has a copy, so a fault spoils nothing."""
    with refusing_faults():
        game.play(move, ms)
    try_showing(game)
    return game


class RelativeSession(Session):
    def __init__(self, player: Player, name: str) -> None:
        super().__init__(player)
        self._name = name
        self._store = player.store.relatives
        self._replaced: list[SavedRelative] = []
        self._place: int | None = None

    async def load(self) -> None:
        self._take_up(self._store.latest(self._name) or await self._deal({}, None))
        self.receipts, self.is_loaded = Receipts(self._saved.receipts), True

    @command("player")
    async def new(self, options: dict[str, Any] | None = None, seed: str | None = None) -> None:
        """With no options, those of the last game."""
        last = msgspec.to_builtins(self._saved.game.options)
        with self.clock.held():
            dealt = await self._deal(last if options is None else options, seed_of(seed))
        self._replaced.append(self._saved)
        self._take_up(dealt)

    @command()
    async def move(self, move: dict[str, Any]) -> None:
        checked, saved = read_part(self._name, "move", move), self._saved
        self._keep_deadline()
        if saved.game.outcome:
            return
        if self.is_paused:
            raise RefusedMoveError("the game is paused")
        ms = self.clock.ms
        if saved.is_restored:
            with self.clock.held():
                saved.game = await self.player.run("deal", _played_warily, saved.game, checked, ms)
        elif saved.game.is_slow(checked):
            with self.clock.held():
                saved.game = await self.player.run("deal", _played, saved.game, checked, ms)
        else:
            saved.game.play(checked, ms)
        self.clock.run()
        self._take_stock(ms)

    def tick(self) -> None:
        if not self._turn.locked() and self._keep_deadline():
            self._settle()
            self.tell(self.update(NOTHING))
        super().tick()

    @property
    def seconds_to_tick(self) -> float:
        left = self._ms_left if self.is_loaded and not self._turn.locked() else None
        return TICK_SECONDS if left is None else min(TICK_SECONDS, left / 1000)

    def update(self, change: Change) -> RelativeView:
        saved, game = self._saved, self._saved.game
        outcome = game.outcome
        shown = RelativeOutcome(outcome.won, outcome.title, outcome.text, self._place) if outcome else None
        return RelativeView(
            game=self.game_id,
            player=self.player.name,
            options=game.options,
            # The seed gives every secret away.
            seed=saved.seed if outcome or saved.is_seed_given else None,
            view=game.view(),
            started=self.clock.has_started and not game.is_being_studied,
            running=self.clock.is_running,
            paused=self.is_paused,
            ms=self.clock.ms,
            deadline_ms=game.deadline_ms,
            ranked=not (saved.is_seed_given or game.is_assisted),
            category=saved.score.category if saved.score else None,
            outcome=shown,
            trouble=self.trouble,
        )

    @property
    def _is_timed(self) -> bool:
        return self._can_pause and (self.clock.has_started or self._saved.game.is_being_studied)

    @property
    def _can_pause(self) -> bool:
        return not self._saved.game.outcome

    @property
    def _ms_left(self) -> int | None:
        """Until the deadline, while the clock runs towards one."""
        deadline = self._saved.game.deadline_ms
        return deadline - self.clock.ms if deadline is not None and self.clock.is_running else None

    async def _deal(self, options: dict[str, Any], seed: int | None) -> SavedRelative:
        chosen, checked = fresh_seed() if seed is None else seed, read_part(self._name, "options", options)
        game = await self.player.run("deal", rules_of(self._name).start, checked, chosen)
        return SavedRelative(game, str(chosen), seed is not None)

    def _take_up(self, saved: SavedRelative) -> None:
        # The game's id stays the same even if the saved game has to take another.
        self._reset(saved.id, saved.clock_ms)
        self._saved, self._place = saved, None

    def _keep_deadline(self) -> bool:
        """Says whether that ended the game."""
        if (left := self._ms_left) is None or left > 0:
            return False
        deadline = self._saved.game.deadline_ms or 0
        self._saved.game.time_up()
        self._take_stock(deadline)
        return True

    def _take_stock(self, ms: int) -> None:
        saved, game = self._saved, self._saved.game
        if not (saved.is_seed_given or game.is_assisted):
            saved.score, saved.player = game.score, self.player.name
        if game.outcome:
            self.clock.stop_at(ms)
            self._needs_sync = True

    def _take_up_restored(self) -> bool:
        latest, saved = self._store.latest(self._name), self._saved
        if (
            latest is None
            or not latest.is_restored
            or (latest.id, latest.revision) == (saved.id, saved.revision)
        ):
            return False
        self._take_up(latest)
        return True

    def _sign_result(self) -> None:
        self._saved.player = self.player.name

    def _write(self, patience: float) -> None:
        saved = self._saved
        saved.clock_ms = self.clock.ms if self.clock.has_started else None
        saved.receipts = str(self.receipts)
        with self.player.host.store.transaction(patience):
            for old in self._replaced:
                if old.score is None:
                    self._store.forget(old)
                elif self.trouble:
                    self._store.save(self._name, old)
            saved_id = self._store.save(self._name, saved)
        saved.id, saved.revision, self._replaced = saved_id, saved.revision + 1, []
        if saved.game.outcome and saved.score:
            with suppress(StorageError):  # The next save reports what is wrong with the file.
                ids = [best.id for best in self._store.best_in(self._name, saved.score.category)]
                self._place = ids.index(saved.id) + 1 if saved.id in ids else None
