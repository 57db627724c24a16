"""One job on many files and folders, as `inspect`, `review` and importing do it."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

import typer

from demine.board.checks import plural
from demine.cli.inputs import game_label, prompt_for
from demine.cli.reports.output import INTERRUPTED, report
from demine.cli.reports.progress import ProgressLines, progress_bar
from demine.errors import DemineError
from demine.formats import Content, read_all
from demine.formats.archives import is_archive, members, read_member
from demine.formats.folders import files_under, found_bytes, is_named_as_ours
from demine.formats.reading import STANDARD_INPUT, bytes_at, is_spelled_out
from demine.game.replay import Replay
from demine.lab.pool import Pool, core_count

Result = TypeVar("Result")

SECONDS_BETWEEN_LINES = 5
# Starting a worker costs about as much as this many files do.
TASKS_A_WORKER = 8
# Enough that one slow file leaves no core idle.
QUEUED_A_WORKER = 16


@dataclass(frozen=True)
class Item(Generic[Result]):
    name: str
    game: int | None
    """Its number from 1, in a file of several games."""
    result: Result

    @property
    def label(self) -> str:
        """What to call it in a terminal."""
        return game_label(self.name, self.game)


@dataclass(frozen=True)
class Task:
    """A file, or one game of it, on its way from a name to a result or a refusal."""

    name: str
    found: bool = False
    """Whether it was found in a folder or an archive, and not named."""
    data: bytes | None = None
    game: int | None = None
    """Its number from 1, in a file of several games."""
    content: Content | None = None
    result: Any = None
    refusal: str | None = None
    skipped: bool = False

    @property
    def is_unread(self) -> bool:
        return self.content is None and self.refusal is None and not self.skipped


@dataclass(frozen=True)
class Work:
    """The part of a batch that needs no terminal: what there is to do, and doing it here or on every core."""

    job: Callable[[Any], object]
    mines: int | None
    replays_only: bool

    def tasks(self, names: Sequence[str]) -> list[Task]:
        tasks: list[Task] = []

        def refuse(error: OSError) -> None:
            tasks.append(Task(error.filename, refusal=f"cannot be read: {error.strerror}"))

        for name in names:
            if name != STANDARD_INPUT and os.path.isdir(name):  # noqa: PTH112 - Path raises for a long link
                for path in files_under(name, refuse):
                    tasks.append(Task(path, found=True))
            else:
                tasks += [Task(name)] if _any_process_can_read(name) else _fetched(Task(name))
        if len(tasks) < 2 * TASKS_A_WORKER:
            # One of a few files may be an archive or a large set, whose games can then be shared out.
            tasks = [file for task in tasks for file in _fetched(task)]
        if len(tasks) < 2 * TASKS_A_WORKER:
            return [game for task in tasks for game in self._read(task)]
        return tasks

    def run(self, tasks: Sequence[Task]) -> Generator[list[Task], None, None]:
        """Each task's finished games, in the tasks' order."""
        workers = min(core_count(), len(tasks) // TASKS_A_WORKER)
        if workers < 2:
            yield from map(self.finish, tasks)
            return
        running: deque[Future[list[Task]]] = deque()
        try:
            with Pool(workers) as pool:
                for task in tasks:
                    running.append(pool.submit(self.finish, task))
                    if len(running) >= QUEUED_A_WORKER * workers:
                        yield running.popleft().result()
                while running:
                    yield running.popleft().result()
        except BrokenExecutor:
            raise DemineError("a worker process died: it was killed or ran out of memory") from None

    def finish(self, task: Task) -> list[Task]:
        return [self._done(game) for file in _fetched(task) for game in self._read(file)]

    def _read(self, task: Task) -> list[Task]:
        if task.data is None:
            return [task]
        data, task = task.data, replace(task, data=None)
        try:
            name = "" if is_spelled_out(task.name) and not task.found else task.name
            contents = (read_member if task.found else read_all)(data, name, mines=self.mines)
        except Exception as error:
            return [replace(task, refusal=_cause(error))]
        if self.replays_only and not any(isinstance(content, Replay) for content in contents):
            if not task.found:
                kind = type(contents[0]).__name__.lower()
                return [replace(task, refusal=f"it holds a {kind}, not a game that was played")]
            contents = []
        return [
            replace(task, game=number if len(contents) > 1 else None, content=content)
            for number, content in enumerate(contents, 1)
        ] or [replace(task, skipped=True)]

    def _done(self, task: Task) -> Task:
        if task.content is None:
            return task
        try:
            return replace(task, content=None, result=self.job(task.content))
        except Exception as error:
            return replace(task, content=None, refusal=_cause(error))


class Batch(Generic[Result]):
    """`with Batch(names, job) as batch:`, then loop over it for each result, in the order of the names.

    `job` is given each position, layout or replay, perhaps in another process, so it and its result must
    pickle. What it or a reader refuses is reported, and leaving the `with` then exits with status 1.
    """

    def __init__(
        self,
        names: Sequence[str],
        job: Callable[[Any], Result],
        *,
        mines: int | None = None,
        replays_only: bool = False,
    ) -> None:
        self._work = Work(job, mines, replays_only)
        self._wanted = "replay" if replays_only else "replay, layout or position"
        self._tasks = self._work.tasks(names)
        self.is_single = sum(not (task.skipped or task.refusal) for task in self._tasks) == 1
        """Whether there is just one thing to show."""
        self.refused = 0
        self._finished = self._results = self._skipped = 0
        self._bar = progress_bar()
        self._bar.disable |= len(self._tasks) < 2
        self._cleanup = ExitStack()

    def __enter__(self) -> "Batch[Result]":
        return self

    def __iter__(self) -> Iterator[Item[Result]]:
        bar, total = self._bar, len(self._tasks)
        task, lines = bar.add_task("Reading", total=total), ProgressLines(bar, SECONDS_BETWEEN_LINES)
        self._cleanup.enter_context(bar)
        for games in self._cleanup.enter_context(closing(self._work.run(self._tasks))):
            for game in games:
                yield from self._hand_over(game)
            self._finished += 1
            bar.advance(task)
            if self._finished < total:
                lines.tell(f"{self._finished:,} of {total:,} done")
        self._cleanup.close()

    def _hand_over(self, task: Task) -> Iterator[Item[Result]]:
        item = Item(task.name, task.game, task.result)
        if task.skipped:
            self._skipped += 1
        elif task.refusal is not None:
            self.refused += 1
            with self._bar_hidden():
                report(f"{item.label}: {task.refusal}")
        else:
            self._results += 1
            with self._bar_hidden(sys.stdout is not None and sys.stdout.isatty()):
                yield item

    @contextmanager
    def _bar_hidden(self, wanted: bool = True) -> Iterator[None]:
        """Make way for what is printed. After an exception the bar stays away."""
        if wanted and not self._bar.disable:
            self._bar.stop()
            yield
            self._bar.start()
        else:
            yield

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self._cleanup.close()
        if kind is KeyboardInterrupt:
            report(f"stopped after {self._finished:,} of {len(self._tasks):,}")
            raise typer.Exit(INTERRUPTED) from None
        if kind is not None:
            return
        if not self._results and not self.refused:
            among = f" among {plural(self._skipped, 'file')}" if self._skipped else ""
            report(f"found no {self._wanted}{among}")
        elif self._skipped:
            report(f"skipped {plural(self._skipped, 'file')} with no {self._wanted}")
        if self.refused and len(self._tasks) > 1:
            report(f"{self._results:,} read, {self.refused:,} refused")
        if self.refused or not self._results:
            raise typer.Exit(1)


def _fetched(task: Task) -> list[Task]:
    """The file with its bytes or, for an archive, each of its files."""
    if not task.is_unread or task.data is not None:
        return [task]
    try:
        if task.found and not is_named_as_ours(task.name):
            return [replace(task, data=found_bytes(task.name))]
        if not task.found:
            prompt_for(task.name)
        data = bytes_at(Path(task.name) if task.found else task.name)
        if not is_archive(data):
            return [replace(task, data=data)]
        files = [
            Task(f"{task.name}/{each.path}", found=True, data=each.data, refusal=each.damage)
            for each in members(data)
        ]
    except Exception as error:
        return [replace(task, refusal=_cause(error))]
    return files or [replace(task, skipped=True)]


def _any_process_can_read(name: str) -> bool:
    """Standard input and a shell's `<(...)` are open in this process alone."""
    return name != STANDARD_INPUT and not name.startswith(("/dev/", "/proc/"))


def _cause(error: Exception) -> str:
    """Even a fault of ours on one file must not cost the user the other thousand."""
    return str(error) if isinstance(error, DemineError) else f"demine failed on it, which is a bug: {error!r}"
