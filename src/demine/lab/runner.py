"""Playing a match in batches."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from demine.lab.bot_game import games_at_once
from demine.lab.executor import Executor, in_order
from demine.lab.losses import LossFolder
from demine.lab.match import AnyPlayer, Match
from demine.lab.packed_bot import PackedBot
from demine.lab.result import Standing
from demine.players.loading import is_bot

BATCH_SECONDS = 0.25


def prepared(match: Match, executor: Executor) -> Match:
    """The match with its bots' files inside, if it is to be played on other machines."""

    def packed(player: AnyPlayer) -> AnyPlayer:
        return PackedBot.with_files(player) if isinstance(player, str) and is_bot(player) else player

    if not executor.is_remote:
        return match
    return replace(match, player=packed(match.player), rival=match.rival and packed(match.rival))


def run(
    match: Match,
    games: int,
    executor: Executor,
    standing: Standing | None = None,
    folder: LossFolder | None = None,
) -> Generator[Standing, None, None]:
    """Go on from a standing, and yield it anew after each batch. It always covers the first games."""
    match, so_far = prepared(match, executor), standing or Standing()
    jobs = (
        partial(match.play_keeping, batch, folder.room if folder else 0)
        for batch in batches(so_far.games, games, lambda: pace_of(match, so_far))
    )
    for played, losses in in_order(executor, jobs):
        if folder:
            folder.save(losses)
        so_far += played
        yield so_far


class Pace(NamedTuple):
    games: int
    seconds: float
    """What those games took."""
    least: int = 1
    """The fewest that a batch should have."""


def pace_of(match: Match, standing: Standing) -> Pace:
    """A batched bot may take as long over one position as over many, so it always gets many."""
    return Pace(standing.games, standing.seconds, games_at_once(match.board) if standing.batched_games else 1)


def batches(start: int, games: int, pace: Callable[[], Pace]) -> Iterator[range]:
    """Each a moment's work, going by the games played so far."""
    while start < games:
        played, seconds, least = pace()
        size = min(played, int(BATCH_SECONDS * played / max(seconds, 1e-6)))
        batch = range(start, min(games, start + max(size, least)))
        yield batch
        start = batch.stop
