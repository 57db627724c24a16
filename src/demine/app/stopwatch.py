"""A game's clock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Stopwatch:
    """In milliseconds. `ms` is the time already on it, or None if it has never started."""

    def __init__(self, now_ns: Callable[[], int], ms: int | None = None) -> None:
        self._source = now_ns
        self._held_at_ns: int | None = None
        self._skipped_ns = 0
        self._banked_ns = (ms or 0) * 1_000_000
        self._since_ns: int | None = None
        self.has_started = ms is not None

    @property
    def is_running(self) -> bool:
        return self._since_ns is not None

    @property
    def ms(self) -> int:
        running_ns = 0 if self._since_ns is None else self._now_ns() - self._since_ns
        return (self._banked_ns + running_ns) // 1_000_000

    def run(self) -> None:
        self.has_started = True
        if self._since_ns is None:
            self._since_ns = self._now_ns()

    def stop(self) -> None:
        if self._since_ns is not None:
            self._banked_ns += self._now_ns() - self._since_ns
        self._since_ns = None

    def stop_at(self, ms: int) -> None:
        """Count as started, but stand still at this reading."""
        self.has_started, self._banked_ns, self._since_ns = True, ms * 1_000_000, None

    @contextmanager
    def held(self) -> Iterator[None]:
        """No time passes meanwhile, though the clock still counts as running."""
        self._held_at_ns = held_at_ns = self._now_ns()
        try:
            yield
        finally:
            self._held_at_ns, self._skipped_ns = None, self._source() - held_at_ns

    def _now_ns(self) -> int:
        return self._source() - self._skipped_ns if self._held_at_ns is None else self._held_at_ns
