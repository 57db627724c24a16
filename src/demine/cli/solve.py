"""`demine solve`: what is certain in a position, the odds of the rest, and the best move."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from demine.board.position import Position
from demine.cli.output import JsonFlag, print_json, printable, report
from demine.errors import DemineError, InvalidPositionError

# Room for the largest board with its cells spaced, in UTF-16.
LARGEST_FILE = 16_000_000


def solve(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=".mine files; - is standard input.")],
    as_json: JsonFlag = False,
) -> None:
    """Find a position's safe cells, mines, odds and best move."""
    from demine.players.solution import solution_of

    refused = False
    for name in files:
        shown_name = "standard input" if name == "-" else printable(name)
        try:
            solution = solution_of(Position.parse(_read_text(name)))
        except DemineError as error:
            report(f"{shown_name}: {error}")
            refused = True
            continue
        if as_json:
            analysis, chance = solution.analysis, solution.win_chance
            certain = {"safe": sorted(analysis.safe), "mines": sorted(analysis.mines)}
            play = {"move": solution.move, "win_chance": None if chance is None else float(chance)}
            odds = {"exact": analysis.exact, **certain, "probabilities": analysis.probabilities}
            print_json({"file": name, **odds, **play})
        else:
            from demine.cli.drawing import print_solution

            print_solution(shown_name, solution)
    if refused:
        raise typer.Exit(1)


def _read_text(name: str) -> str:
    if name == "-" and (sys.stdin is None or sys.stdin.closed):
        raise InvalidPositionError("it is closed, or has been read already")
    if name == "-" and sys.stdin.isatty():
        report(f"type or paste a position, then press Ctrl-{'Z and Enter' if os.name == 'nt' else 'D'}.")
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise InvalidPositionError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > LARGEST_FILE:
        raise InvalidPositionError(f"a position cannot be larger than {LARGEST_FILE:,} bytes")
    # Notes after the rows are ignored, so a stray byte there does no harm; in a row it is refused.
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", errors="replace")
