"""`benchmark`: how often a player wins."""

import pickle
import warnings
from collections import deque
from typing import cast

from demine.board.board import Board
from demine.board.checks import plural, short_repr, whole_number
from demine.board.first_click import FirstClick
from demine.dealing.difficulty import Difficulty
from demine.errors import InvalidBoardError, InvalidPlayerError
from demine.game.conditions import Conditions
from demine.game.modes import Mode
from demine.lab.result import BenchmarkResult
from demine.players import Player
from demine.players.batching import BatchedPlayer


def benchmark(
    player: Player | BatchedPlayer,
    board: Board,
    *,
    games: int = 10_000,
    seed: int = 0,
    first_click: FirstClick | str | None = None,
    workers: int = 1,
    time_limit: float | None = None,
    mode: Mode | str = Mode.PLAIN,
    difficulty: Difficulty | str | None = None,
) -> BenchmarkResult:
    """Play seeded games. The wins are the same for any number of worker processes.

    A player that raises or makes an illegal move forfeits that game, with a warning. It plays in this
    process, where nothing can stop a hang or a crash, unless there are several workers or a time limit.
    """
    # Imported here so that `import demine` stays quick.
    from demine.lab.executor import executor_for
    from demine.lab.match import AnyPlayer, Match, OwnPlayer
    from demine.lab.packed_bot import PackedBot
    from demine.lab.runner import run
    from demine.players.referee import TIME_LIMIT, checked_time_limit

    if not callable(player):
        raise InvalidPlayerError(
            f"a player is a function, such as player('safest'), not {short_repr(player)}"
        )
    conditions, seed = Conditions.checked(board, first_click, mode, difficulty), whole_number(seed, "a seed")
    games, workers = at_least_one(games, "games"), at_least_one(workers, "workers")
    limit = TIME_LIMIT if time_limit is None else checked_time_limit(time_limit)
    sent: AnyPlayer = cast(Player, player)
    if (workers > 1 or time_limit is not None) and not isinstance(player, OwnPlayer):
        sent = PackedBot(getattr(player, "__name__", "the player"), pickled=_pickled(player))
    with executor_for(workers) as executor:
        result = deque(run(Match.under(conditions, sent, seed, limit), games, executor), maxlen=1)[0].result
    for fault in result.faults:
        message = f"{plural(fault.count, 'game')} forfeited: the player {fault}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return result


def _pickled(player: object) -> bytes:
    try:
        return pickle.dumps(player)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InvalidPlayerError(
            f"with several workers or a time limit, a player must be picklable: {error}"
        ) from None


def at_least_one(count: object, what: str) -> int:
    number = whole_number(count, f"the number of {what}")
    if number < 1:
        raise InvalidBoardError(f"the number of {what} must be at least 1, not {short_repr(number)}")
    return number
