"""What every command prints in the same way."""

import json
import sys
from collections.abc import Mapping
from typing import Annotated

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result, separators=(",", ":"), allow_nan=False), flush=True)


def report(message: str) -> None:
    """Tell the user of a refusal or a warning, on standard error."""
    print(f"demine: {message}", file=sys.stderr, flush=True)
