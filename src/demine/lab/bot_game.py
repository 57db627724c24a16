"""A bot's games, and the program that plays them in a process of the bot's own.

That program reads pickled requests, and answers in lines of JSON. Python's fault handler, which needs neither
signals nor the GIL, ends it when a move takes too long, and writes where the bot was into the same pipe.
"""

import faulthandler
import json
import multiprocessing.spawn
import os
import pickle
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, TextIO, cast

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.errors import DemineError, InvalidPlayerError, NoFairBoardError
from demine.game.conditions import Conditions
from demine.game.game import Game, Status
from demine.game.modes import Mode
from demine.players import Player
from demine.players.batching import is_batched
from demine.players.first_cell import first_cell
from demine.players.loading import load_player
from demine.players.referee import (
    LEAST_SECONDS_TO_LOAD,
    ForfeitError,
    answers_of,
    checked_move,
    described,
    move_of,
    rng_for,
    seating,
    seed_random_module,
    takes_rng,
)
from demine.processes.child import take_pipes

# Setting the watchdog starts a thread, so it is set at most once in this share of the time limit.
SLACK = 0.05
GAMES_AT_ONCE, CELLS_AT_ONCE = 256, 1_000_000


@dataclass(frozen=True)
class Outcome:
    won: bool
    cpu_seconds: float
    forfeit: tuple[str, str, str] | None = None
    """The kind, message and trace of a ForfeitError."""
    batched: bool = False
    """Whether the bot would take many games at once."""
    lost_process: bool = False


class Observer:
    """Hears what happens in a bot's games, one game after another."""

    def __init__(self) -> None:
        self.cells: list[int] = []

    def beginning(self, seed: int) -> None:
        """A game, or a batch that starts with it, is about to be played."""

    def asking(self) -> None:
        """The bot is about to be called."""

    def dealing(self) -> None:
        """Slow work begins that is not the bot's."""

    def moved(self, cell: int) -> None:
        self.cells.append(cell)


def given_start(board: Board, mode: Mode) -> int | None:
    """The cell that is opened for every player, since a no-guess board is dealt around its first click."""
    return first_cell(board, FirstClick.OPENING) if mode is Mode.NO_GUESS else None


def games_at_once(board: Board) -> int:
    """The most positions that a batched bot is given in one call."""
    return max(1, min(GAMES_AT_ONCE, CELLS_AT_ONCE // len(board.grid)))


def outcomes(
    player: Player, conditions: Conditions, seeds: range, observer: Observer, *, alone: bool = False
) -> Generator[Outcome, None, None]:
    """Play a game for each seed. With `alone`, even a batched bot gets one position at a time."""
    if is_batched(player) and not alone:
        size = games_at_once(conditions.board)
        for first in range(0, len(seeds), size):
            yield from _outcomes_together(player, conditions, seeds[first : first + size], observer)
        return
    seated = seating(player)
    for seed in seeds:
        observer.beginning(seed)
        yield outcome_of(seated(seed), conditions.game(seed), observer)


def outcome_of(player: Player, game: Game, observer: Observer) -> Outcome:
    if (start := given_start(game.board, game.mode)) is not None:
        _open(game, start, observer)
        observer.moved(start)
    started, forfeit = time.process_time(), None
    try:
        while not game.is_over:
            observer.asking()
            cell = move_of(player, game.position)
            started += _open(game, cell, observer)
            observer.moved(cell)
    except ForfeitError as error:
        forfeit = error.args
    return Outcome(game.status is Status.WON, time.process_time() - started, forfeit)


def _open(game: Game, cell: int, observer: Observer) -> float:
    """Returns the CPU time that the mode took to deal, which is not the player's."""
    seconds = 0.0
    if work := game.deal_for("open", cell):
        observer.dealing()
        started = time.process_time()
        game.lay(work.run().layout)
        seconds = time.process_time() - started
    game.move_as_laid("open", cell)
    return seconds


def _outcomes_together(
    bot: Player, conditions: Conditions, seeds: range, observer: Observer
) -> Iterator[Outcome]:
    """A move in every unfinished game with each call. The games share the CPU time equally."""
    observer.beginning(seeds[0])
    games = {seed: conditions.game(seed) for seed in seeds}
    if (start := given_start(conditions.board, conditions.mode)) is not None:
        for game in games.values():
            _open(game, start, observer)
    started = time.process_time()
    rngs = {seed: rng_for(seed) for seed in seeds} if takes_rng(bot) else {}
    forfeits: dict[int, tuple[str, str, str]] = {}
    while playing := [seed for seed, game in games.items() if not game.is_over and seed not in forfeits]:
        positions = [games[seed].position for seed in playing]
        answers = _answers(bot, positions, [rngs[seed] for seed in playing] if rngs else None, observer)
        for seed, position, answer in zip(playing, positions, answers, strict=True):
            try:
                if isinstance(answer, ForfeitError):
                    raise answer
                started += _open(games[seed], checked_move(answer, position), observer)
            except ForfeitError as error:
                forfeits[seed] = error.args
    seconds = (time.process_time() - started) / len(seeds)
    for seed, game in games.items():
        for _, cell in game.history:
            observer.moved(cell)
        yield Outcome(game.status is Status.WON, seconds, forfeits.get(seed), batched=True)


def _answers(
    bot: Player, positions: list[Position], rngs: list[Random] | None, observer: Observer
) -> list[object]:
    """When a call fails, each half is asked again, so only a position that fails alone gets the error."""
    states = [rng.getstate() for rng in rngs or ()]
    observer.asking()
    try:
        return answers_of(bot, positions, rngs)
    except ForfeitError as error:
        if len(positions) == 1:
            return [error]
    for rng, state in zip(rngs or (), states, strict=True):
        rng.setstate(state)
    halves = slice(len(positions) // 2), slice(len(positions) // 2, None)
    return [each for half in halves for each in _answers(bot, positions[half], rngs and rngs[half], observer)]


class _Link:
    """The pipe to the supervisor, and the watchdog that writes to it."""

    def __init__(self, answers: TextIO) -> None:
        self._answers = answers
        self._set_at = self._limit = 0.0
        faulthandler.enable(answers, all_threads=False)

    def say(self, *words: object) -> None:
        print(json.dumps(words), file=self._answers, flush=True)

    def allow(self, seconds: float) -> None:
        now = time.monotonic()
        if seconds != self._limit or now > self._set_at + SLACK * seconds:
            self._set_at, self._limit = now, seconds
            faulthandler.dump_traceback_later(seconds * (1 + SLACK), file=self._answers, exit=True)

    def pause(self) -> None:
        self._limit = 0.0
        faulthandler.cancel_dump_traceback_later()


def _load(name: str, pickled: bytes, surroundings: dict[str, Any]) -> Player:
    if not pickled:
        return load_player(name)
    try:
        # As multiprocessing does, or a script with no `__main__` guard would start copies of itself for ever.
        vars(multiprocessing.current_process())["_inheriting"] = True
        multiprocessing.spawn.prepare(surroundings)
        del vars(multiprocessing.current_process())["_inheriting"]
        return cast(Player, pickle.loads(pickled))
    except (Exception, SystemExit) as error:
        raise InvalidPlayerError(f"another process cannot load {name}: {described(error)}") from None


class _Reporter(Observer):
    """Keeps the time limit, and tells the supervisor the moves while it wants more lost games."""

    def __init__(self, link: _Link, limit: float, keep: int) -> None:
        self._link, self._limit, self.keep = link, limit, keep

    def beginning(self, seed: int) -> None:
        seed_random_module(seed)

    def asking(self) -> None:
        self._link.allow(self._limit)

    def dealing(self) -> None:
        self._link.pause()

    def moved(self, cell: int) -> None:
        if self.keep > 0:
            self._link.say("move", cell)


def _play(
    link: _Link, player: Player, conditions: Conditions, seeds: range, limit: float, keep: int, alone: bool
) -> None:
    conditions.board.grid.neighbors  # noqa: B018 - working these out is not on the bot's time
    reporter = _Reporter(link, limit, keep)
    try:
        for outcome in outcomes(player, conditions, seeds, reporter, alone=alone):
            link.say("end", outcome.won, outcome.cpu_seconds, outcome.forfeit)
            reporter.keep -= not outcome.won
            reporter.asking()
    except NoFairBoardError as error:
        link.say("undealt", str(error), error.proven)


def _serve() -> None:
    incoming, outgoing = take_pipes()
    requests, link = os.fdopen(incoming, "rb"), _Link(os.fdopen(outgoing, "w"))
    name, pickled, surroundings, limit = pickle.load(requests)
    link.allow(max(limit, LEAST_SECONDS_TO_LOAD))
    try:
        player = _load(name, pickled, surroundings)
    except DemineError as error:
        link.say("refused", str(error))
        return
    while True:
        link.pause()
        link.say("ready", is_batched(player))
        _play(link, player, *pickle.load(requests))


def main() -> None:
    with suppress(EOFError, BrokenPipeError):
        _serve()
