"""Jobs on the workers of a Dask scheduler."""

import logging
import pickle
import platform
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar, cast

from demine.errors import DemineError, WorkerError
from demine.lab.fingerprint import fingerprint
from demine.lab.pool import QUEUED_A_WORKER
from demine.shell import how_to_install

Result = TypeVar("Result")

SECONDS_TO_CONNECT = 10
SECONDS_BETWEEN_COUNTS = 2

# Dask sends a function as bytecode, which crashes another version of Python. Source text is safe in any.
_RUN_ON_THE_SAME_PYTHON = (
    "loads(job)() if version().rpartition('.')[0] == wanted.rpartition('.')[0] "
    "else (get_worker().address, 'Python ' + version(), b'')"
)
PYTHON = platform.python_version()


@contextmanager
def connected(address: str, tell: Callable[[str], None]) -> Iterator["Cluster"]:
    try:
        import distributed
    except ImportError:
        raise WorkerError(f"--scheduler needs Dask; {how_to_install('distributed')}") from None
    if not address.strip():
        raise WorkerError("a scheduler's address is needed, such as tcp://127.0.0.1:8786")
    # Dask would log a traceback for each failure that is reported here in a line.
    for name in "distributed", "distributed.client":
        logging.getLogger(name).setLevel(logging.CRITICAL)
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:
        raise WorkerError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield Cluster(client, address, tell)
    finally:
        with suppress(OSError):
            client.close()


class Cluster:
    """A job carries all that it needs, so any worker can run it: a new one, or a dead one's successor."""

    is_remote = True

    def __init__(self, client: Any, address: str, tell: Callable[[str], None]) -> None:  # noqa: ANN401
        self._client, self._address, self._tell = client, address, tell
        self._threads: int | None = None
        self._counted_at = 0.0

    @property
    def room(self) -> int:
        self._count_workers()
        return QUEUED_A_WORKER * (self._threads or 1)

    def start(self, job: Callable[[], Result]) -> Callable[[], Result]:
        with self._explaining_failure():
            key = f"demine-{uuid.uuid4().hex}"
            future = self._client.submit(_for_any_python(job), key=key)
        return cast(Callable[[], Result], partial(self._result, future))

    def _result(self, future: Any) -> object:  # noqa: ANN401
        answer = None
        with self._explaining_failure():
            while answer is None:
                with suppress(TimeoutError):
                    answer = future.result(timeout=SECONDS_BETWEEN_COUNTS)
                self._count_workers()
            future.release()
        worker, found, data = answer
        if found.startswith("Python"):
            raise WorkerError(
                f"the worker at {worker} runs {found}, but this is Python {PYTHON}; "
                f"run Python {PYTHON.rpartition('.')[0]} on every worker"
            )
        if found != fingerprint():
            raise WorkerError(
                f"the worker at {worker} has {found}, but this is {fingerprint()}, so their games "
                "could differ; install the same demine on every worker, and restart them"
            )
        result = pickle.loads(data)
        if isinstance(result, DemineError):
            raise result
        return result

    def _count_workers(self) -> None:
        if self._threads is not None and time.monotonic() < self._counted_at + SECONDS_BETWEEN_COUNTS:
            return
        with self._explaining_failure():
            threads = sum(self._client.nthreads().values())
        if threads == 0 and self._threads != 0:
            self._tell(f"waiting for a worker; start one with: dask worker {self._address}")
        self._threads, self._counted_at = threads, time.monotonic()

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise WorkerError("several workers in turn died on the same games; see their logs") from None
        except Exception as error:
            if isinstance(error, DemineError):
                raise
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise WorkerError(f"lost the Dask scheduler at {self._address}") from None
            raise WorkerError(f"the cluster at {self._address} failed: {error!r}") from None


def _for_any_python(job: Callable[[], object]) -> Callable[[], object]:
    """All that it refers to is pickled by name, until the worker's Python is known to be ours."""
    from distributed import get_worker
    from distributed.protocol.pickle import dumps

    dask_dumps: Callable[[object], bytes] = dumps
    names = {
        "job": dask_dumps(partial(_runner(), fingerprint(), pickle.dumps(job))),
        "wanted": PYTHON,
        "loads": pickle.loads,
        "version": platform.python_version,
        "get_worker": get_worker,
    }
    return partial(eval, _RUN_ON_THE_SAME_PYTHON, names)


def _runner() -> Callable[[str, bytes], tuple[str, str, bytes]]:
    """Dask sends an inner function whole, so this runs even where demine is missing or different."""

    def run(wanted: str, job: bytes) -> tuple[str, str, bytes]:
        from distributed import get_worker

        worker = get_worker().address
        try:
            from demine.errors import DemineError
            from demine.lab.fingerprint import fingerprint
        except ImportError as error:
            return worker, f"no demine that fits ({error})", b""
        if fingerprint() != wanted:
            return worker, fingerprint(), b""
        try:
            return worker, wanted, pickle.dumps(pickle.loads(job)())
        except DemineError as error:
            return worker, wanted, pickle.dumps(error)

    return run
