"""A player that was named on the command line, in the computer's seat."""

import asyncio
from dataclasses import dataclass
from functools import lru_cache

from demine.board.codes import COVERED
from demine.board.first_click import FirstClick
from demine.board.position import Position
from demine.errors import InvalidPlayerError, ServingError
from demine.game.record import MoveKind
from demine.game.replay import plain_text
from demine.players import Player
from demine.players.loading import check_player, is_bot, load_player
from demine.players.referee import (
    LEAST_SECONDS_TO_LOAD,
    TIME_LIMIT,
    ForfeitError,
    move_of,
    seed_random_module,
    takes_rng,
    with_rng,
)
from demine.solver.prior import UNIFORM, Prior, analyze_given
from demine.table.computer import Decision, Odds, Thought
from demine.table.worker import Worker


@dataclass(frozen=True)
class Bot:
    name: str
    time_limit: float = TIME_LIMIT
    may_print: bool = True
    """False where the game is drawn in the terminal."""

    @property
    def shown_name(self) -> str:
        return plain_text(self.name)

    def check(self) -> None:
        """Refuse a bot that cannot be loaded, before any game is set up."""

        async def load() -> None:
            seat = BotSeat(self)
            try:
                await seat.load()
            finally:
                await seat.close()

        check_player(self.name)
        if is_bot(self.name):
            asyncio.run(load())


class BotSeat:
    """The bot's own process, so that neither hints nor the game wait for it or fall with it."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._worker = Worker(may_print=bot.may_print)

    async def close(self) -> None:
        await self._worker.close()

    async def load(self) -> None:
        name, seconds = self._bot.name, max(self._bot.time_limit, LEAST_SECONDS_TO_LOAD)
        try:
            await asyncio.wait_for(self._worker.call(_load, name), seconds)
        except TimeoutError:
            raise InvalidPlayerError(f"cannot load {name}: it took more than {seconds:g} s") from None
        except ServingError:
            raise InvalidPlayerError(f"cannot load {name}: it ended or crashed its process") from None

    async def think(self, position: Position, game_id: str, seed: int | None, prior: Prior) -> Thought:
        name, seconds = self._bot.name, self._bot.time_limit
        await self.load()
        try:
            work = self._worker.call(ask, name, position, game_id, seed, prior)
            # A built-in player always answers, however large the board.
            return await asyncio.wait_for(work, seconds if is_bot(name) else None)
        except TimeoutError:
            raise InvalidPlayerError(
                f"the bot {name} did not return within {seconds:g} s (--time-limit)"
            ) from None
        except ServingError:
            raise InvalidPlayerError(f"the bot {name} ended or crashed its process") from None


def ask(name: str, position: Position, game_id: str, seed: int | None, prior: Prior = UNIFORM) -> Thought:
    """The bot's move, with the risk that it really runs."""
    try:
        cell = move_of(_seated(name, game_id, seed), position)
    except ForfeitError as forfeit:
        raise InvalidPlayerError(plain_text(f"the bot {name} {forfeit.message}")) from None
    odds = None
    if position.first_click is FirstClick.ANY or min(position._codes) < COVERED:
        analysis = analyze_given(position, prior)
        if cell not in analysis.safe:
            odds = Odds(analysis.probabilities[cell], analysis.exact)
    return Thought(position, frozenset(), frozenset(), Decision(MoveKind.OPEN, cell, odds))


def _load(name: str) -> None:
    load_player(name)


@lru_cache(maxsize=1)
def _seated(name: str, game_id: str, seed: int | None) -> Player:
    """One generator lasts a game, as in `bench`, so a seed shows the game that was measured."""
    player = load_player(name)
    seed_random_module(seed)
    return with_rng(player, seed) if takes_rng(player) else player
