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
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass
from typing import Any, TextIO, cast

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.errors import DemineError, InvalidPlayerError
from demine.game.game import Game, Status
from demine.players import Player
from demine.players.loading import load_player
from demine.players.referee import (
    LEAST_SECONDS_TO_LOAD,
    ForfeitError,
    described,
    move_of,
    seed_random_module,
    takes_rng,
    with_rng,
)
from demine.processes.child import take_pipes

# Setting the watchdog starts a thread, so it is set at most once in this share of the time limit.
SLACK = 0.05


@dataclass(frozen=True)
class Outcome:
    won: bool
    cpu_seconds: float
    forfeit: tuple[str, str, str] | None = None
    """The kind, message and trace of a ForfeitError."""


def outcomes(
    player: Player, board: Board, first_click: FirstClick, seeds: Iterable[int], moved: Callable[[int], None]
) -> Iterator[Outcome]:
    """Play a game for each seed, telling `moved` of each cell that is opened."""
    wants_rng = takes_rng(player)
    for seed in seeds:
        started, forfeit = time.process_time(), None
        game = Game(board, seed=seed, first_click=first_click)
        seated = with_rng(player, seed) if wants_rng else player
        try:
            while not game.is_over:
                cell = move_of(seated, game.position)
                game.open(cell)
                moved(cell)
        except ForfeitError as error:
            forfeit = error.kind, error.message, error.trace
        yield Outcome(game.status is Status.WON, time.process_time() - started, forfeit)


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

    def rest(self) -> None:
        self._limit = 0.0
        faulthandler.cancel_dump_traceback_later()
        self.say("ready")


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


def _play(
    link: _Link, player: Player, board: Board, rule: FirstClick, seeds: range, limit: float, keep: int
) -> None:
    def moved(cell: int) -> None:
        if keep > 0:
            link.say("move", cell)
        link.allow(limit)

    def announced() -> Iterator[int]:
        for seed in seeds:
            seed_random_module(seed)
            yield seed

    board.grid.neighbors  # noqa: B018 - working these out is not on the bot's time
    link.allow(limit)
    for outcome in outcomes(player, board, rule, announced(), moved):
        link.say("end", *astuple(outcome))
        keep -= not outcome.won
        link.allow(limit)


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
        link.rest()
        _play(link, player, *pickle.load(requests))


def main() -> None:
    with suppress(EOFError, BrokenPipeError):
        _serve()
