"""Many matches through one executor, which never waits between them."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from demine.board.grid import kind_of
from demine.errors import InvalidPlayerError
from demine.lab.executor import Executor, in_order
from demine.lab.match import AnyPlayer, Match
from demine.lab.result import BenchmarkResult, Standing
from demine.lab.runner import batches, prepared
from demine.lab.sweep.guess_free import GuessFreeCount, GuessFreeCounter

# The games in a batch until a match's speed is known.
FIRST_BATCH = 8

Row = dict[str, object]


class Sweep:
    """What has been played stays here, whatever stops the run. It always covers a match's first games."""

    def __init__(self, matches: Sequence[Match], games: int, *, counts_guess_free: bool) -> None:
        self.games = games
        self.standings = dict.fromkeys(matches, Standing())
        self.counts = dict.fromkeys(map(_counter_for, matches if counts_guess_free else []), GuessFreeCount())
        self.total = games * (len(self.standings) + len(self.counts))
        self.unloadable: dict[AnyPlayer, str] = {}
        """The bots that were dropped because they could not be loaded, each with the reason."""

    def run(self, executor: Executor) -> Iterator[tuple[Match | GuessFreeCounter, int]]:
        """After each batch, whose it was and how many games it had."""
        owners: deque[Match | GuessFreeCounter] = deque()

        def jobs() -> Iterator[Callable[[], Standing | GuessFreeCount | str]]:
            for owner in self._owners():
                try:
                    played_by = prepared(owner, executor) if isinstance(owner, Match) else owner
                except InvalidPlayerError as error:
                    owners.append(owner)
                    yield partial(str, error)
                    continue
                for batch in batches(0, self.games, partial(self._pace, owner)):
                    if self._is_dropped(owner):
                        break
                    owners.append(owner)
                    yield partial(_played, played_by, batch)

        for found in in_order(executor, jobs()):
            owner = owners.popleft()
            if self._is_dropped(owner):
                continue
            if isinstance(owner, Match) and isinstance(found, str):
                self.unloadable[owner.player] = found
                self.total -= sum(
                    self.games - standing.games
                    for match, standing in self.standings.items()
                    if match.player == owner.player
                )
                if all(map(self._is_dropped, self.standings)):
                    raise InvalidPlayerError(found)
            elif isinstance(owner, Match) and isinstance(found, Standing):
                self.standings[owner] += found
            elif isinstance(owner, GuessFreeCounter) and isinstance(found, GuessFreeCount):
                self.counts[owner] += found
            yield owner, 0 if isinstance(found, str) else found.games

    def _is_dropped(self, owner: Match | GuessFreeCounter) -> bool:
        return isinstance(owner, Match) and owner.player in self.unloadable

    def _owners(self) -> list[Match | GuessFreeCounter]:
        """Guess-free boards are counted before they are played, so that no row lacks the count."""
        owners = (owner for match in self.standings for owner in (_counter_for(match), match))
        return list(dict.fromkeys(each for each in owners if isinstance(each, Match) or each in self.counts))

    def _pace(self, owner: Match | GuessFreeCounter) -> tuple[int, float]:
        so_far = self.standings[owner] if isinstance(owner, Match) else self.counts[owner]
        return so_far.games or FIRST_BATCH, so_far.seconds

    def row(self, match: Match) -> Row:
        """The settings and figures of a match that has begun."""
        board, result = match.board, self.standings[match].result
        row: Row = {
            "board": str(board),
            "shape": kind_of(board.grid),
            "size": "x".join(map(str, board.grid.size)),
            "cell_count": len(board.grid),
            "mine_count": board.mines,
            "density": (board.mines or 0) / len(board.grid),
            "first_click": str(match.first_click),
            "player": str(match.player),
            "seed": match.seed,
            "games": result.games,
            "wins": result.wins,
            **_rate("win_rate", result),
            "forfeits": result.forfeits,
            "cpu_ms_per_game": result.cpu_ms_per_game,
        }
        if count := self.counts.get(_counter_for(match)):
            row |= {"boards": count.games, "guess_free": count.guess_free, "undecided": count.undecided}
            row |= _rate("guess_free_rate", BenchmarkResult(count.games, count.guess_free, 0.0))
        return row

    @property
    def begun(self) -> list[Match]:
        return [match for match, standing in self.standings.items() if standing.games]


def _played(owner: Match | GuessFreeCounter, batch: range) -> Standing | GuessFreeCount | str:
    """Or why its bot cannot be loaded: as an error, that would stop the other players too."""
    try:
        return owner.play(batch)
    except InvalidPlayerError as error:
        return str(error)


def _counter_for(match: Match) -> GuessFreeCounter:
    return GuessFreeCounter(match.board, match.seed, match.first_click)


def _rate(name: str, result: BenchmarkResult) -> Row:
    low, high = result.interval
    return {name: result.win_rate, f"{name}_low": low, f"{name}_high": high}
