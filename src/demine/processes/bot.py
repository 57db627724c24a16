"""A player that was named on the command line, which moves in place of the computer."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from demine.board.position import Position
from demine.errors import InvalidPlayerError, ServingError
from demine.game.replay import plain_text
from demine.players import Player
from demine.players.loading import check_player, is_bot, is_program, load_player
from demine.players.referee import (
    LEAST_SECONDS_TO_LOAD,
    TIME_LIMIT,
    ForfeitError,
    move_of,
    seating,
    seed_random_module,
)
from demine.processes.program import ProgramBot
from demine.processes.worker import Worker


class WatchedBot:
    """It has a process of its own, so that neither hints nor the game wait for it or fall with it."""

    def __init__(self, name: str, time_limit: float = TIME_LIMIT, may_print: bool = True) -> None:
        self.name = name
        self._time_limit = time_limit
        self._worker = Worker(may_print)
        self._program = _WatchedProgram(name, time_limit, may_print) if is_program(name) else None

    async def close(self) -> None:
        await self._worker.close()
        if self._program:
            self._program.close()

    async def check(self) -> None:
        """Refuse a bot that cannot be loaded."""
        check_player(self.name)
        if self._program:
            await self._program.load()
        if self._program or not is_bot(self.name):
            return
        seconds = max(self._time_limit, LEAST_SECONDS_TO_LOAD)
        try:
            await asyncio.wait_for(self._worker.call(_load, self.name), seconds)
        except TimeoutError:
            raise InvalidPlayerError(f"cannot load {self.name}: it took more than {seconds:g} s") from None
        except ServingError:
            raise InvalidPlayerError(f"cannot load {self.name}: it ended or crashed its process") from None

    async def move(self, position: Position, game_id: str, seed: int | None) -> int:
        if self._program:
            return await self._program.move(position, game_id, seed)
        name, seconds = self.name, self._time_limit
        await self.check()
        try:
            work = self._worker.call(_move, name, position, game_id, seed)
            # A built-in player always answers, however large the board.
            return await asyncio.wait_for(work, seconds if is_bot(name) else None)
        except TimeoutError:
            complaint = f"did not return within {seconds:g} s (--time-limit)"
        except ServingError:
            complaint = "ended or crashed its process"
        raise InvalidPlayerError(f"the bot {name} {complaint}")


class _WatchedProgram:
    """An `exec:` bot is in a process of its own already. One thread waits for it, a request at a time."""

    def __init__(self, name: str, time_limit: float, may_print: bool) -> None:
        self._bot = ProgramBot(name, time_limit, may_print)
        self._thread = ThreadPoolExecutor(1)
        self._game_id: str | None = None

    def close(self) -> None:
        self._bot.close()

    async def load(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._bot.load))

    async def move(self, position: Position, game_id: str, seed: int | None) -> int:
        return await asyncio.wrap_future(self._thread.submit(self._move, position, game_id, seed))

    def _move(self, position: Position, game_id: str, seed: int | None) -> int:
        # After a failure the game is announced again, which puts the program back in step.
        is_known, self._game_id = game_id == self._game_id, None
        try:
            if not is_known:
                self._bot.begin_game(position.board, position.first_click, seed)
            cell = move_of(self._bot, position)
        except ForfeitError as forfeit:
            raise InvalidPlayerError(plain_text(f"the bot {self._bot.name} {forfeit.message}")) from None
        self._game_id = game_id
        return cell


def _load(name: str) -> None:
    load_player(name)


def _move(name: str, position: Position, game_id: str, seed: int | None) -> int:
    try:
        return move_of(_player_for(name, game_id, seed), position)
    except ForfeitError as forfeit:
        raise InvalidPlayerError(plain_text(f"the bot {name} {forfeit.message}")) from None


@lru_cache(maxsize=1)
def _player_for(name: str, game_id: str, seed: int | None) -> Player:
    """One generator lasts a game, as in `bench`, so a seed shows the game that was measured."""
    player = load_player(name)
    seed_random_module(seed)
    return seating(player)(seed)
