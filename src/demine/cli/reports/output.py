"""What every command prints in the same way."""

import json
import re
import sys
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated

import typer

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

# Controls, line breaks, the marks that reorder the text after them, and what UTF-8 cannot hold or drops.
# Other spaces and invisible characters, such as the non-joiner of Persian, belong to ordinary names.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, separators=(",", ":"), allow_nan=False), flush=True)


def iso_date(unix_ms: int) -> str:
    return datetime.fromtimestamp(unix_ms // 1000, UTC).isoformat()


def printable(text: str) -> str:
    """Text from outside, such as a file's name, with nothing left in it that a terminal would obey."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def report(message: str) -> None:
    """Tell the user of a refusal or a warning, on standard error."""
    print("demine:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)


def print_columns(lines: Sequence[Sequence[str]]) -> None:
    """Each column as wide as its longest entry."""
    shown = [list(map(printable, line)) for line in lines]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    for line in shown:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
