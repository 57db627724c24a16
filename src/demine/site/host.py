"""The application in a Web Worker. browser/worker/application.js calls this, and carries its messages."""

import asyncio
import json
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from msgspec import Raw

from demine.app.application import CLASSIC, Application
from demine.app.player import Host
from demine.app.registry import method_named
from demine.app.session import seed_of
from demine.app.uploads import FileIsGoneError
from demine.errors import DemineError, StorageError, UnusableFileError
from demine.site.first_screen import FirstScreen
from demine.site.jobs import JobWorkers, WorkerJobs
from demine.site.loop import TurnLoop
from demine.storage.store import FILE_NAME, Store

# A game that is being played is noted as the next visit's first screen this long after its latest message.
REMEMBER_SECONDS = 0.25


class Browser(Protocol):
    """What the worker's JavaScript does for the host. Every call and line has an id from its page."""

    def answer(self, call: str, text: str) -> None: ...

    def answer_bytes(self, call: str, data: bytes) -> None: ...

    def refuse(self, call: str, message: str, code: str | None = None) -> None: ...

    def send(self, line: str, text: str) -> None: ...

    def hang_up(self, line: str) -> None: ...

    def remember(self, screen: str) -> None: ...

    def storage_fault(self) -> str:
        """Why the browser's storage last failed, in words for the player, or nothing."""


class Line:
    """One page's link to a room."""

    def __init__(self, host: "SiteHost", line: str) -> None:
        self._host = host
        self._id = line
        self.inbox: asyncio.Queue[str | None] = asyncio.Queue()

    async def receive(self) -> str | None:
        return await self.inbox.get()

    def send(self, message: bytes) -> None:
        self._host.send(self._id, message)

    async def pace(self, work: Coroutine[Any, Any, None]) -> None:
        await work


class SiteHost:
    """Nothing happens until `turn`, which is to be called after each of the other methods."""

    def __init__(self, folder: str, browser: Browser, workers: JobWorkers) -> None:
        """Raises StorageError if the saved games cannot be opened."""
        self._browser = browser
        self._loop, self._jobs = TurnLoop(), WorkerJobs(workers)
        # The worker holds a Web Lock on the whole folder.
        try:
            self._store = Store(Path(folder), is_exclusive=True)
        except UnusableFileError as error:
            raise UnusableFileError(error.without_advice.replace(f"{folder}/", "")) from None
        self._application = Application(
            Host(self._store, self._jobs, print, reword=self._reword, is_installed=False)
        )
        self._player = self._application.player()
        self._calls: dict[str, asyncio.Task[None]] = {}
        self._lines: dict[str, Line] = {}
        self._visits: set[asyncio.Task[None]] = set()
        self._first_screen = FirstScreen()
        self._remembering: asyncio.TimerHandle | None = None

    def turn(self) -> float | None:
        return self._loop.turn()

    def is_idle(self) -> bool:
        """Whether another tab could take over with nothing lost."""
        return not (self._calls or self._jobs.waiting or self._application.has_unsaved)

    def hold(self) -> None:
        """Another tab may take over now, so save the clock of a game that it is playing."""
        self._loop.call_soon(self._application.tick)
        while self.turn() == 0:
            pass

    def discard(self) -> None:
        """Another tab has played since, and this host's files are closed for good."""
        if self._remembering:
            self._remembering.cancel()
        for task in asyncio.all_tasks(self._loop):
            task.cancel()
        while self.turn() == 0:
            pass
        with suppress(StorageError):
            self._application.close()
        self._store.close()
        self._loop.close()

    def call(self, call: str, name: str, arguments: str, data: memoryview | None) -> None:
        self._calls[call] = self._loop.create_task(self._answer(call, name, arguments, bytes(data or b"")))
        self._calls[call].add_done_callback(lambda _: self._calls.pop(call))

    def abort(self, call: str) -> None:
        if call in self._calls:
            self._calls[call].cancel()

    def join(self, line: str, address: str) -> None:
        self._lines[line] = Line(self, line)
        visit = self._loop.create_task(self._serve(line, json.loads(address)))
        self._visits.add(visit)
        visit.add_done_callback(self._visits.discard)

    def receive(self, line: str, text: str | None) -> None:
        """None is the page's leaving."""
        if line in self._lines:
            self._lines[line].inbox.put_nowait(text)

    def finish_job(self, job: int, outcome: memoryview | None) -> None:
        self._jobs.finish(job, None if outcome is None else bytes(outcome))

    def send(self, line: str, message: bytes) -> None:
        self._browser.send(line, message.decode())
        if self._remembering:
            self._remembering.cancel()
        self._remembering = self._loop.call_later(REMEMBER_SECONDS, self._remember)

    async def _serve(self, line: str, address: dict[str, str]) -> None:
        try:
            await self._application.join(self._player, self._lines[line], address)
        finally:
            del self._lines[line]
            self._browser.hang_up(line)

    async def _answer(self, call: str, name: str, arguments: str, data: bytes) -> None:
        try:
            answer = await method_named(name).call(self._player, arguments, data)
        except DemineError as error:
            code = error.code if isinstance(error, FileIsGoneError) else None
            self._browser.refuse(call, self._player.explain(error), code)
        except Exception as error:
            self._browser.refuse(call, f"demine failed: {error!r}")
            raise
        else:
            if isinstance(answer, Raw):
                self._browser.answer(call, bytes(answer).decode())
            else:
                self._browser.answer_bytes(call, answer)

    def _remember(self) -> None:
        if (session := self._application.session(self._player, CLASSIC)) and (
            screen := self._first_screen.after(session)
        ):
            self._browser.remember(screen)

    def _reword(self, error: DemineError) -> str:
        """The paths and the advice in a storage error are for those who have a disk to look at."""
        fault = self._browser.storage_fault() if isinstance(error, StorageError) else ""
        return fault or self._store.without_folder(error.without_advice)


def files_for(address: str) -> str:
    """The databases that a room may create, as JSON. The browser has to open them beforehand."""
    fields = json.loads(address)
    if fields.get("room") != "vines":
        return json.dumps([FILE_NAME])
    from demine.storage.fields import field_path

    with suppress(DemineError):  # The room refuses such a seed.
        return json.dumps([field_path(Path(), seed_of(fields.get("seed"))).name])
    return "[]"
