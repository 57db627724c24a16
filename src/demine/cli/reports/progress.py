"""The progress of a long command: a bar in a terminal, and otherwise a line now and then."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

from demine.cli.reports.output import report

SECONDS_BETWEEN_LINES = 30
SECONDS_BETWEEN_LINES_OF_A_SEARCH = 5


def progress_bar(*, elapsed: bool = False) -> Progress:
    """On standard error, and disabled unless that is a terminal. It leaves nothing behind."""
    console = Console(stderr=True)
    clock = TimeElapsedColumn() if elapsed else TimeRemainingColumn()
    # Short of the terminal's edge, where an echoed ^C would wrap the line and leave the bar behind.
    columns = "{task.description}", BarColumn(30), MofNCompleteColumn(), clock
    return Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_interactive
    )


class ProgressLines:
    """Stands in for a bar that is disabled, so that a log still shows signs of life."""

    def __init__(self, bar: Progress, seconds_between: float = SECONDS_BETWEEN_LINES) -> None:
        self._bar = bar
        self._seconds_between = seconds_between
        self._told_at = time.monotonic()

    def tell(self, message: str) -> None:
        """Prints it only if a line is due."""
        if self._bar.disable and time.monotonic() > self._told_at + self._seconds_between:
            report(message)
            self._told_at = time.monotonic()


@contextmanager
def showing_search(aim: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share of the search's steps that is spent."""
    with progress_bar(elapsed=True) as bar:
        task = bar.add_task(f"Searching for {aim}", total=100)
        lines = ProgressLines(bar, SECONDS_BETWEEN_LINES_OF_A_SEARCH)

        def show(share: float) -> None:
            bar.update(task, completed=int(100 * share))
            lines.tell(f"searching for {aim}: {share:.0%} of the limit is spent")

        yield show
