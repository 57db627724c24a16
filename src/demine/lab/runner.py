"""Playing a match in batches, in this process or on every core."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Future

from demine.errors import InvalidPlayerError
from demine.lab.match import Match
from demine.lab.pool import Pool
from demine.lab.result import Standing

BATCH_SECONDS = 0.25


def run(match: Match, games: int, workers: int, standing: Standing) -> Generator[Standing, None, None]:
    """Go on from a standing, and yield it anew after each batch. It always covers the first games."""
    if workers > 1:
        yield from _run_in_pool(match, games, workers, standing)
        return
    while standing.games < games:
        standing += match.play(_batch(standing.games, games, standing))
        yield standing


def _batch(start: int, games: int, so_far: Standing) -> range:
    seconds = so_far.cpu_seconds + so_far.rival_cpu_seconds
    size = min(so_far.games, int(BATCH_SECONDS * so_far.games / max(seconds, 1e-6)))
    return range(start, min(games, start + max(size, 1)))


def _run_in_pool(match: Match, games: int, workers: int, standing: Standing) -> Iterator[Standing]:
    running: deque[Future[Standing]] = deque()
    handed_out = standing.games
    try:
        with Pool(workers) as pool:
            while standing.games < games:
                while handed_out < games and len(running) < 4 * workers:
                    batch = _batch(handed_out, games, standing)
                    running.append(pool.submit(match.play, batch))
                    handed_out = batch.stop
                standing += running.popleft().result()
                yield standing
    except BrokenExecutor:
        raise InvalidPlayerError("a worker process died: the player crashed or ran out of memory") from None
