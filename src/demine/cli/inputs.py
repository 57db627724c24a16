"""How every command takes the files that it is given."""

import os
import sys
from typing import Annotated

from demine.cli.reports.output import report
from demine.cli.usage import number_option
from demine.formats import Content, read_path
from demine.formats.reading import STANDARD_INPUT, is_spelled_out
from demine.shell import printable

MinesOption = Annotated[
    int | None, number_option("How many mines there are, if a screenshot or a position does not say.")
]
_LONGEST_LINK_SHOWN = 60


def shown_name(name: str) -> str:
    if name == STANDARD_INPUT:
        return "standard input"
    is_long = len(name) > _LONGEST_LINK_SHOWN and is_spelled_out(name)
    return printable(f"{name[:_LONGEST_LINK_SHOWN]}..." if is_long else name)


def game_label(name: str, game: int | None) -> str:
    """`game` is its number from 1, in a file of several games."""
    return shown_name(name) + ("" if game is None else f", game {game}")


def read_input(name: str, mines: int | None = None) -> list[Content]:
    """All that a file, a link or standard input holds."""
    prompt_for(name)
    return read_path(name, mines=mines)


def prompt_for(name: str) -> None:
    """A person at a terminal is told how to end standard input."""
    if name == STANDARD_INPUT and sys.stdin is not None and not sys.stdin.closed and sys.stdin.isatty():
        report(f"type or paste a board, then press Ctrl-{'Z and Enter' if os.name == 'nt' else 'D'}.")


def effort_option(explanation: str) -> object:
    """`--effort`, which has one range in every command."""
    return number_option(explanation, 1, 1000)
