"""Headings, paragraphs and tables. They fit a terminal's width, and keep whole lines for a file or a pipe."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from demine.shell import printable

WIDEST_TEXT = 100
# Stands for a space at which a line must not break.
GLUE = "\0"
BETWEEN_COLUMNS = "  "


def plain_console() -> Console:
    """On standard output. It reads no markup, and breaks no line unless asked to."""
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def fits(console: Console, line: str) -> bool:
    return not console.is_terminal or cell_len(line) <= console.width


def heading(console: Console, text: str) -> None:
    console.print(Text(f"\n{text}", "bold"))


def paragraph(console: Console, head: str, text: str, style: str = "") -> None:
    """In a terminal, its further lines start under the end of `head`."""
    lines = [head + text]
    if console.is_terminal:
        width, indent = min(console.width, WIDEST_TEXT), " " * len(head)
        lines = wrap(text, width, initial_indent=head, subsequent_indent=indent, break_on_hyphens=False)
    text = "\n".join(lines).replace(GLUE, " ")
    if style:
        console.print(Text(text, style))
    else:
        # Rich would take ten times as long over a large board's steps.
        print(text, file=console.file)


def print_columns(console: Console, lines: Sequence[Sequence[str]]) -> None:
    """The first line holds the headings, which take several lines if that helps the table to fit."""
    headings, *rows = (list(map(printable, line)) for line in lines)
    shown = _aligned([headings, *rows])
    if not all(fits(console, line) for line in shown):
        stacks = [
            wrap(title, max(map(cell_len, [*title.split(), *cells])))[::-1]
            for title, *cells in zip(headings, *rows, strict=True)
        ]
        shown = _aligned([*reversed([*zip_longest(*stacks, fillvalue="")]), *rows])
    print(*shown, sep="\n", file=console.file)


def _aligned(lines: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    return [BETWEEN_COLUMNS.join(map(set_cell_size, line, widths)).rstrip() for line in lines]
