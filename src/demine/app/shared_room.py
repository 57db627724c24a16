"""What a race's room and Seedbed's have in common: many players, whose moves are saved in groups."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, ClassVar

from demine.errors import StorageError

SAVE_INTERVAL_SECONDS = 0.012
RETRY_SECONDS = 0.5

Vacate = Callable[[StorageError | None], object]


class SharedRoom(ABC):
    """It calls `vacate` when it closes, with the trouble that closed it if there was any.

    If the file fails, all that is unsaved is dropped and the pages are sent away. None of it was
    acknowledged, so they send it again when they come back.
    """

    NAME: ClassVar[str]
    """As a message calls it."""

    def __init__(self, vacate: Vacate) -> None:
        self._vacate = vacate
        self._loop = asyncio.get_running_loop()
        self._ending: asyncio.Future[StorageError | None] = self._loop.create_future()
        self._saving: asyncio.TimerHandle | None = None
        self._saved_at = self._loop.time() - SAVE_INTERVAL_SECONDS
        self._timekeeper = asyncio.create_task(self._keep_time())

    def close(self) -> None:
        self.save()
        self._shut(None)

    def save(self) -> None:
        """Apply all that has come, save it, and tell the pages."""
        if self._saving:
            self._saving.cancel()
            self._saving, self._saved_at = None, self._loop.time()
        with self._or_shut():
            if not self._is_shut:
                self._save_group()

    @property
    def _is_shut(self) -> bool:
        return self._ending.done()

    @abstractmethod
    def _save_group(self) -> None: ...

    @abstractmethod
    async def _keep_time(self) -> None: ...

    @abstractmethod
    def _release(self) -> None:
        """Let go of whatever an open room holds."""

    async def _attend(self, listen: Coroutine[Any, Any, None], *endings: asyncio.Future[Any]) -> None:
        """Listen to a page until it goes or is sent away. Raises the trouble, if that closes the room."""
        listening = asyncio.create_task(listen)
        awaited: list[asyncio.Future[Any]] = [listening, self._ending, *endings]
        try:
            await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
        finally:
            listening.cancel()
        if listening.done():
            listening.result()
        if self._is_shut and (trouble := self._ending.result()):
            raise copy(trouble)

    def _save_soon(self) -> None:
        self._saving = self._saving or self._loop.call_at(self._saved_at + SAVE_INTERVAL_SECONDS, self.save)

    @contextmanager
    def _or_shut(self) -> Iterator[None]:
        """What was broken off half done must never be saved."""
        try:
            yield
        except StorageError as error:
            self._shut(error)
        except Exception:
            self._shut(StorageError(f"the {self.NAME} has met a fault, and goes back to its last save"))
            raise

    def _shut(self, trouble: StorageError | None) -> None:
        if not self._is_shut:
            self._ending.set_result(trouble)
            self._timekeeper.cancel()
            self._release()
            self._vacate(trouble)


class Troubles:
    """Why rooms have just closed. Opening one is too slow to try for each of a crowd that comes back."""

    def __init__(self) -> None:
        self._recent: dict[Hashable, StorageError] = {}
        # The last save comes after the loop has stopped.
        self._loop = asyncio.get_running_loop()

    def note(self, room: Hashable, trouble: StorageError | None) -> None:
        if trouble:
            self._recent[room] = trouble
            self._loop.call_later(RETRY_SECONDS, self._recent.pop, room)

    def check(self, room: Hashable) -> None:
        if room in self._recent:
            raise copy(self._recent[room])
