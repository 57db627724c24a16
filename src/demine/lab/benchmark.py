"""`benchmark`: how often a player wins."""

import pickle
from collections import deque

from demine.board.board import Board, checked_board
from demine.board.checks import short_repr, whole_number
from demine.board.first_click import FirstClick, checked_first_click
from demine.dealing.plain import check_room
from demine.errors import InvalidBoardError, InvalidPlayerError
from demine.lab.result import BenchmarkResult, Standing
from demine.players import Player


def benchmark(
    player: Player,
    board: Board,
    *,
    games: int = 10_000,
    seed: int = 0,
    first_click: FirstClick | str = FirstClick.SAFE,
    workers: int = 1,
) -> BenchmarkResult:
    """Play seeded games. The wins are the same for any number of worker processes."""
    # Imported here so that `import demine` stays quick.
    from demine.lab.match import Match
    from demine.lab.runner import run

    if not callable(player):
        raise InvalidPlayerError(
            f"a player is a function, such as player('safest'), not {short_repr(player)}"
        )
    match = Match(
        player, checked_board(board), whole_number(seed, "a seed"), checked_first_click(first_click)
    )
    check_room(board, match.first_click)
    games, workers = at_least_one(games, "games"), at_least_one(workers, "workers")
    if workers > 1:
        try:
            pickle.dumps(player)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InvalidPlayerError(f"with several workers, a player must be picklable: {error}") from None
    return deque(run(match, games, workers, Standing()), maxlen=1)[0].result


def at_least_one(count: object, what: str) -> int:
    number = whole_number(count, f"the number of {what}")
    if number < 1:
        raise InvalidBoardError(f"the number of {what} must be at least 1, not {short_repr(number)}")
    return number
