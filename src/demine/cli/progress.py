"""The progress bar of a long command."""

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn


def progress_bar() -> Progress:
    """On standard error, and disabled unless that is a terminal. It leaves nothing behind."""
    console = Console(stderr=True)
    # Short of the terminal's edge, where an echoed ^C would wrap the line and leave the bar behind.
    columns = "{task.description}", BarColumn(30), MofNCompleteColumn(), TimeRemainingColumn()
    return Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_interactive
    )
