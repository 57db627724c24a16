"""Playing numbered games. A game depends only on the run's seed and its own number."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from math import inf

from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.dealing.difficulty import Difficulty
from demine.game.conditions import Conditions
from demine.game.game import Game
from demine.game.modes import Mode, redraws
from demine.lab.bot_game import Observer, Outcome, given_start, outcomes
from demine.lab.bot_process import guarded_outcomes
from demine.lab.packed_bot import PackedBot
from demine.lab.program_game import program_outcomes
from demine.lab.result import Fault, Standing, merged
from demine.players import BuiltInPlayer, Player
from demine.players.classic import ClassicPlayer
from demine.players.loading import is_bot, is_program, load_player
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
    games: int = 0
    won: set[int] = field(default_factory=set)
    cpu_seconds: float = 0.0
    forfeits: int = 0
    faults: tuple[Fault, ...] = ()
    losses: list[Loss] = field(default_factory=list)
    wasted_seconds: float = 0.0
    batched_games: int = 0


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
    mode: Mode = Mode.PLAIN
    difficulty: Difficulty | None = None
    notes_results: bool = False
    """Whether a standing says which games were won."""
    patience: float = inf
    """The player stops early once its hangs and restarts have cost more seconds than this."""

    @classmethod
    def under(cls, conditions: Conditions, player: AnyPlayer, seed: int, time_limit: float) -> "Match":
        return cls(player, seed=seed, time_limit=time_limit, **vars(conditions))

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.board, self.first_click, self.mode, self.difficulty)

    def play(self, numbers: range) -> Standing:
        return self.play_keeping(numbers, 0)[0]

    def play_keeping(self, numbers: range, keep: int) -> tuple[Standing, list[Loss]]:
        """Also gives the first `keep` games that the player lost."""
        started, first = time.monotonic(), game_seed(self.seed, self.first_game)
        seeds = range(first + numbers.start, first + numbers.stop)
        own = self._score(self.player, seeds, keep)
        seeds = seeds[: own.games]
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
            wasted_seconds=own.wasted_seconds,
            batched_games=own.batched_games + rival.batched_games,
            results="".join("01"[seed in own.won] for seed in seeds) if self.notes_results else "",
        )
        return standing, own.losses

    def _score(self, player: AnyPlayer, seeds: range, keep: int) -> _Score:
        if isinstance(player, str):
            player = PackedBot(player) if is_bot(player) else load_player(player)
        # The fast loop cannot move mines.
        if isinstance(player, OwnPlayer) and not redraws(self.mode):
            return self._built_in_score(player, seeds, keep)
        score, observer, began = _Score(), Observer(), time.monotonic()
        with closing(self._outcomes(player, seeds, keep, observer)) as played:
            for seed, outcome in zip(seeds, played, strict=True):
                score.games += 1
                score.batched_games += outcome.batched
                score.cpu_seconds += outcome.cpu_seconds
                if outcome.won:
                    score.won.add(seed)
                elif len(score.losses) < keep:
                    forfeit = outcome.forfeit[1] if outcome.forfeit else ""
                    score.losses.append(Loss(seed, tuple(observer.cells), forfeit))
                if outcome.forfeit:
                    fault = Fault(*outcome.forfeit, game=seed - game_seed(self.seed, 0), seed=seed)
                    score.forfeits, score.faults = score.forfeits + 1, merged(score.faults, (fault,))
                if outcome.lost_process:
                    score.wasted_seconds += time.monotonic() - began
                    if score.wasted_seconds > self.patience:
                        break
                observer.cells.clear()
                began = time.monotonic()
        return score

    def _outcomes(
        self, player: Player | PackedBot, seeds: range, keep: int, observer: Observer
    ) -> Generator[Outcome, None, None]:
        if not isinstance(player, PackedBot):
            return outcomes(player, self.conditions, seeds, observer)
        if is_program(player.name) and not player.pickled:
            return program_outcomes(player.name, self.conditions, seeds, self.time_limit, observer)
        return guarded_outcomes(player, self.conditions, seeds, self.time_limit, keep, observer)

    def _built_in_score(self, player: OwnPlayer, seeds: range, keep: int) -> _Score:
        score, conditions = _Score(len(seeds)), self.conditions

        def dealt_off_the_clock(seed: int, start: int) -> list[int]:
            score.cpu_seconds += time.thread_time()
            mines = conditions.mines(seed, start)
            score.cpu_seconds -= time.thread_time()
            return mines

        # A cluster's worker may play in several threads.
        score.cpu_seconds -= time.thread_time()
        wins = self._referee(player, conditions.mines if self.mode is Mode.PLAIN else dealt_off_the_clock)
        score.won = set(filter(wins, seeds))
        score.cpu_seconds += time.thread_time()
        if keep > 0:
            # The fast loop notes no clicks, so these few games are played again, move by move.
            for seed in [seed for seed in seeds if seed not in score.won][:keep]:
                score.losses += self._score(player.__call__, range(seed, seed + 1), 1).losses
        return score

    def _referee(self, player: OwnPlayer, mines: Callable[[int, int], list[int]]) -> Callable[[int], bool]:
        board, rule, given = self.board, self.first_click, given_start(self.board, self.mode)
        if isinstance(player, ClassicPlayer):
            return lambda seed: (
                not player.play_out(board, rule, partial(mines, seed), rng_for(seed), given).safe_left
            )
        start = player(Game(board, first_click=rule).position) if given is None else given
        wins = player.playing(board, rule, start)
        return lambda seed: wins(SelfPlay(board.grid.neighbors, mines(seed, start)))

    def self_play(self, seed: int, start: int) -> SelfPlay:
        return SelfPlay(self.board.grid.neighbors, self.conditions.mines(seed, start))
