"""What every command prints in the same way."""

import json
import sys
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated

import typer

from demine.shell import printable

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

JsonFlag = Annotated[bool, typer.Option("--json", help="Print the results as JSON, one object on each line.")]


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, separators=(",", ":"), allow_nan=False), flush=True)


def iso_date(unix_ms: int) -> str:
    return datetime.fromtimestamp(unix_ms // 1000, UTC).isoformat()


def report(message: str) -> None:
    """Tell the user of a refusal or a warning, on standard error."""
    print("demine:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)
