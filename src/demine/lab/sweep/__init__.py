"""Many matches through one executor, which never waits between them."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf

from demine.board.grid import kind_of
from demine.errors import DemineError, InvalidPlayerError, NoFairBoardError
from demine.lab.executor import Executor, in_order
from demine.lab.losses import LossFolder
from demine.lab.match import AnyPlayer, Loss, Match
from demine.lab.result import BenchmarkResult, Standing
from demine.lab.runner import Pace, batches, pace_of, prepared
from demine.lab.sweep.guess_free import GuessFreeCount, GuessFreeCounter

# The games in a batch until a match's speed is known.
FIRST_BATCH = 8

Row = dict[str, object]
Owner = Match | GuessFreeCounter
Played = tuple[Standing, list[Loss]] | GuessFreeCount | DemineError


class Sweep:
    """What has been played stays here, whatever stops the run. It always covers a match's first games."""

    def __init__(self, matches: Sequence[Match], games: int, *, counts_guess_free: bool) -> None:
        self.games = games
        self.standings = dict.fromkeys(matches, Standing())
        self.counts = dict.fromkeys(map(_counter_for, matches if counts_guess_free else []), GuessFreeCount())
        self.total = games * (len(self.standings) + len(self.counts))
        self.dropped: dict[Match, str] = {}
        """The matches that could not go on, each with the reason."""
        self.unloadable: dict[AnyPlayer, str] = {}
        """The bots all of whose matches were dropped, because they could not be loaded."""
        self.folders: dict[Match, LossFolder] = {}
        """For the matches whose lost games are to be saved."""
        self._uncounted: set[GuessFreeCounter] = set()

    def run(self, executor: Executor) -> Iterator[tuple[Owner, int]]:
        """After each batch, whose it was and how many games it had."""
        owners: deque[Owner] = deque()

        def jobs() -> Iterator[Callable[[], Played]]:
            for owner in self._owners():
                try:
                    played_by = prepared(owner, executor) if isinstance(owner, Match) else owner
                except InvalidPlayerError as error:
                    owners.append(owner)
                    yield partial(InvalidPlayerError, str(error))
                    continue
                folder = self.folders.get(owner) if isinstance(owner, Match) else None
                start = self.standings[owner].games if isinstance(owner, Match) else 0
                for batch in batches(start, self.games, partial(self._pace, owner)):
                    if self._is_dropped(owner):
                        break
                    owners.append(owner)
                    yield partial(_played, played_by, batch, folder.room if folder else 0)

        for match in self.standings:
            self._check_patience(match)
        for found in in_order(executor, jobs()):
            owner = owners.popleft()
            if not self._is_dropped(owner):
                yield owner, self._take(owner, found)

    def _take(self, owner: Owner, found: Played) -> int:
        if isinstance(found, DemineError):
            self._drop(owner, found)
            return 0
        if isinstance(found, GuessFreeCount):
            assert isinstance(owner, GuessFreeCounter)
            self.counts[owner] += found
            return found.games
        assert isinstance(owner, Match)
        standing, losses = found
        if owner in self.folders:
            self.folders[owner].save(losses)
        self.standings[owner] += standing
        self._check_patience(owner)
        return standing.games

    def _check_patience(self, match: Match) -> None:
        standing = self.standings[match]
        if standing.wasted_seconds > match.patience and standing.games < self.games:
            self._leave_out(match, f"its hangs and restarts had cost more than {match.patience:g} s")

    def _leave_out(self, match: Match, reason: str) -> None:
        if match not in self.dropped:
            self.dropped[match] = reason
            self.total -= self.games - self.standings[match].games

    def _drop(self, owner: Owner, error: DemineError) -> None:
        if isinstance(owner, Match) and isinstance(error, InvalidPlayerError):
            self.unloadable[owner.player] = str(error)
            matches = [match for match in self.standings if match.player == owner.player]
        elif isinstance(owner, Match):
            matches = [owner]
        else:
            self._uncounted.add(owner)
            self.total -= self.games - self.counts[owner].games
            matches = [match for match in self.standings if _counter_for(match) == owner]
        for match in matches:
            self._leave_out(match, str(error))
        # A contest names every player's reason itself.
        if len(self.dropped) == len(self.standings) and not matches[0].notes_results:
            raise error

    def _is_dropped(self, owner: Owner) -> bool:
        return owner in self.dropped or owner in self._uncounted

    def _owners(self) -> list[Owner]:
        """Guess-free boards are counted before they are played, so that no row lacks the count."""
        owners = (owner for match in self.standings for owner in (_counter_for(match), match))
        return list(dict.fromkeys(each for each in owners if isinstance(each, Match) or each in self.counts))

    def _pace(self, owner: Owner) -> Pace:
        if not isinstance(owner, Match):
            return Pace(self.counts[owner].games or FIRST_BATCH, self.counts[owner].seconds)
        # Where a bot may be withdrawn, few of its games should be queued before it is known to be sound.
        first = FIRST_BATCH if owner.patience == inf else 1
        return pace_of(owner, self.standings[owner]) if self.standings[owner].games else Pace(first, 0.0)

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
        # Last, so that the columns before them keep their places.
        return row | {"mode": str(match.mode), "difficulty": match.difficulty and str(match.difficulty)}

    @property
    def begun(self) -> list[Match]:
        return [match for match, standing in self.standings.items() if standing.games]


def _played(owner: Owner, batch: range, keep: int) -> Played:
    """Or why its bot cannot be loaded or its board dealt: raised, that would stop the others too."""
    try:
        return owner.play_keeping(batch, keep) if isinstance(owner, Match) else owner.play(batch)
    except (InvalidPlayerError, NoFairBoardError) as error:
        return error


def _counter_for(match: Match) -> GuessFreeCounter:
    return GuessFreeCounter(match.conditions, match.seed)


def _rate(name: str, result: BenchmarkResult) -> Row:
    low, high = result.interval
    return {name: result.win_rate, f"{name}_low": low, f"{name}_high": high}
