"""Playing a match in batches, in this process or on every core."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.connection import Connection, wait

from demine.errors import InvalidPlayerError
from demine.lab.match import Match
from demine.lab.result import Standing

BATCH_SECONDS = 0.25


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _live_while_held, (lifeline,))
    running: deque[Future[Standing]] = deque()
    handed_out = standing.games
    try:
        while standing.games < games:
            while handed_out < games and len(running) < 4 * workers:
                batch = _batch(handed_out, games, standing)
                running.append(pool.submit(match.play, batch))
                handed_out = batch.stop
            standing += running.popleft().result()
            yield standing
    except BrokenExecutor:
        raise InvalidPlayerError("a worker process died: the player crashed or ran out of memory") from None
    finally:
        if running or standing.games < games:
            held_end.close()
        pool.shutdown(cancel_futures=True)


def _live_while_held(lifeline: Connection) -> None:
    """End this worker as soon as the parent lets go, even by being killed, and even in mid-game."""

    def watch() -> None:
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
