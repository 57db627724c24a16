"""Playing numbered games. A game depends only on the run's seed and its own number."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.rng import Rng
from demine.dealing.plain import deal
from demine.game.game import Game
from demine.lab.bot_game import Outcome, outcomes
from demine.lab.bot_process import guarded_outcomes
from demine.lab.packed_bot import PackedBot
from demine.lab.result import Fault, Standing, merged
from demine.players import BuiltInPlayer, Player, strategy_for
from demine.players.classic import ClassicPlayer
from demine.players.loading import is_bot, load_player
from demine.players.referee import TIME_LIMIT, rng_for
from demine.players.self_play import SelfPlay

GAMES_PER_SEED = 1 << 40

OwnPlayer = BuiltInPlayer | ClassicPlayer
AnyPlayer = Player | PackedBot | str


def game_seed(seed: int, number: int) -> int:
    return seed * GAMES_PER_SEED + number


@dataclass(frozen=True)
class Loss:
    seed: int
    cells: tuple[int, ...]
    """Those that were clicked, in order."""
    forfeit: str


@dataclass
class _Score:
    won: set[int] = field(default_factory=set)
    cpu_seconds: float = 0.0
    forfeits: int = 0
    faults: tuple[Fault, ...] = ()
    losses: list[Loss] = field(default_factory=list)


@dataclass(frozen=True)
class Match:
    """Who plays what. A bot that is named or packed gets a process of its own, and a function does not."""

    player: AnyPlayer
    board: Board
    seed: int
    first_click: FirstClick
    rival: AnyPlayer | None = None
    time_limit: float = TIME_LIMIT
    first_game: int = 0
    """Is added to every game's number."""

    def play(self, numbers: range) -> Standing:
        return self.play_keeping(numbers, 0)[0]

    def play_keeping(self, numbers: range, keep: int) -> tuple[Standing, list[Loss]]:
        """Also gives the first `keep` games that the player lost."""
        started, first = time.monotonic(), game_seed(self.seed, self.first_game)
        seeds = range(first + numbers.start, first + numbers.stop)
        own = self._score(self.player, seeds, keep)
        rival = _Score() if self.rival is None else self._score(self.rival, seeds, 0)
        standing = Standing(
            games=len(seeds),
            wins=len(own.won),
            cpu_seconds=own.cpu_seconds,
            rival_wins=len(rival.won),
            rival_cpu_seconds=rival.cpu_seconds,
            shared_wins=len(own.won & rival.won),
            forfeits=own.forfeits,
            faults=own.faults,
            rival_forfeits=rival.forfeits,
            rival_faults=rival.faults,
            seconds=time.monotonic() - started,
        )
        return standing, own.losses

    def _score(self, player: AnyPlayer, seeds: range, keep: int) -> _Score:
        if isinstance(player, str):
            player = PackedBot(player) if is_bot(player) else load_player(player)
        if isinstance(player, OwnPlayer):
            return self._built_in_score(player, seeds, keep)
        score, cells = _Score(), list[int]()
        for seed, outcome in zip(seeds, self._outcomes(player, seeds, keep, cells.append), strict=True):
            score.cpu_seconds += outcome.cpu_seconds
            if outcome.won:
                score.won.add(seed)
            elif len(score.losses) < keep:
                score.losses.append(Loss(seed, tuple(cells), outcome.forfeit[1] if outcome.forfeit else ""))
            if outcome.forfeit:
                fault = Fault(*outcome.forfeit, game=seed - game_seed(self.seed, 0), seed=seed)
                score.forfeits, score.faults = score.forfeits + 1, merged(score.faults, (fault,))
            cells.clear()
        return score

    def _outcomes(
        self, player: Player | PackedBot, seeds: range, keep: int, moved: Callable[[int], None]
    ) -> Iterator[Outcome]:
        if isinstance(player, PackedBot):
            return guarded_outcomes(player, self.board, self.first_click, seeds, self.time_limit, keep, moved)
        return outcomes(player, self.board, self.first_click, seeds, moved)

    def _built_in_score(self, player: OwnPlayer, seeds: range, keep: int) -> _Score:
        # A cluster's worker may play in several threads.
        started = time.thread_time()
        won = set(filter(self._referee(player), seeds))
        score = _Score(won, time.thread_time() - started)
        if keep > 0:
            # The fast loop notes no clicks, so these few games are played again, move by move.
            for seed in [seed for seed in seeds if seed not in won][:keep]:
                score.losses += self._score(player.__call__, range(seed, seed + 1), 1).losses
        return score

    def _referee(self, player: OwnPlayer) -> Callable[[int], bool]:
        if isinstance(player, ClassicPlayer):
            return lambda seed: player.wins(self.board, self.first_click, seed, rng_for(seed))
        start = player(Game(self.board, first_click=self.first_click).position)
        strategy = strategy_for(player.name, self.board)
        return lambda seed: self.self_play(seed, start).play(strategy, start)

    def self_play(self, seed: int, start: int) -> SelfPlay:
        return SelfPlay(self.board.grid.neighbors, deal(self.board, self.first_click, start, Rng(seed)))
