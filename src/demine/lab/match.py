"""Playing numbered games. A game depends only on the run's seed and its own number."""

import inspect
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.grid import label
from demine.board.rng import Rng
from demine.dealing.plain import deal
from demine.errors import InvalidCellError, InvalidPlayerError
from demine.game.game import Game, Status
from demine.lab.loading import load_player
from demine.lab.result import Standing
from demine.players import BuiltInPlayer, Player, strategy_for
from demine.players.self_play import SelfPlay

GAMES_PER_SEED = 1 << 40


def game_seed(seed: int, number: int) -> int:
    return seed * GAMES_PER_SEED + number


@dataclass(frozen=True)
class Match:
    """Who plays what. A player that is given by name is loaded in the process that plays."""

    player: Player | str
    board: Board
    seed: int
    first_click: FirstClick
    rival: Player | str | None = None

    def play(self, numbers: range) -> Standing:
        won, cpu_seconds = self._play(self.player, numbers)
        rival_won, rival_seconds = (set(), 0.0) if self.rival is None else self._play(self.rival, numbers)
        return Standing(
            len(numbers), len(won), cpu_seconds, len(rival_won), rival_seconds, len(won & rival_won)
        )

    def _play(self, given: Player | str, numbers: range) -> tuple[set[int], float]:
        player = load_player(given) if isinstance(given, str) else given
        started = time.process_time()
        wins = self._referee(player)
        won = {number for number in numbers if wins(game_seed(self.seed, number))}
        return won, time.process_time() - started

    def _referee(self, player: Player) -> Callable[[int], bool]:
        if not isinstance(player, BuiltInPlayer):
            return partial(self._bot_wins, player, _takes_rng(player))
        start = player(Game(self.board, first_click=self.first_click).position)
        strategy = strategy_for(player.name, self.board)
        return lambda seed: self.self_play(seed, start).play(strategy, start)

    def self_play(self, seed: int, start: int) -> SelfPlay:
        return SelfPlay(self.board.grid.neighbors, deal(self.board, self.first_click, start, Rng(seed)))

    def _bot_wins(self, player: Player, takes_rng: bool, seed: int) -> bool:
        game = Game(self.board, seed=seed, first_click=self.first_click)
        keywords = {"rng": random.Random(f"player {seed}")} if takes_rng else {}
        where = f"in the game with seed {seed}, the player"
        while not game.is_over:
            try:
                cell = player(game.position, **keywords)
            except Exception as error:
                raise InvalidPlayerError(f"{where} raised {type(error).__name__}: {error}") from error
            try:
                opened = game.open(cell)
            except InvalidCellError as error:
                raise InvalidPlayerError(f"{where} made an illegal move: {error}") from None
            if not opened:
                raise InvalidPlayerError(
                    f"{where} chose {label(self.board.grid, cell)}, which is already open"
                )
        return game.status is Status.WON


def _takes_rng(player: Player) -> bool:
    try:
        return "rng" in inspect.signature(player).parameters
    except (TypeError, ValueError):
        return False
