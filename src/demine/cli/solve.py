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
    explain: Annotated[
        bool, typer.Option("--explain", help="Give the reason for each certain cell.")
    ] = False,
    equations: Annotated[
        bool,
        typer.Option("--equations", help="Write the position as equations, with its layouts if few fit."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find a position's safe cells, mines, odds and best move."""
    from demine.players.solution import solution_of
    from demine.solver.equations import system_json, system_of
    from demine.solver.proofs import steps_of
    from demine.solver.steps import step_json

    refused = False
    for name in files:
        shown_name = "standard input" if name == "-" else printable(name)
        try:
            solution = solution_of(Position.parse(_read_text(name)))
        except DemineError as error:
            report(f"{shown_name}: {error}")
            refused = True
            continue
        steps = steps_of(solution.position) if explain else None
        system = system_of(solution.position) if equations else None
        if as_json:
            analysis, chance = solution.analysis, solution.win_chance
            certain = {"safe": sorted(analysis.safe), "mines": sorted(analysis.mines)}
            play = {"move": solution.move, "win_chance": None if chance is None else float(chance)}
            odds = {"exact": analysis.exact, **certain, "probabilities": analysis.probabilities}
            reasons = {} if steps is None else {"steps": [step_json(step) for step in steps]}
            print_json({"file": name, **odds, **play, **reasons, **(system_json(system) if system else {})})
        else:
            from demine.cli.drawing import print_solution

            print_solution(shown_name, solution, steps, system)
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
