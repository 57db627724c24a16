"""`demine inspect`: the statistics of replays, layouts and positions."""

import os
from pathlib import Path
from typing import Annotated

import typer

from demine.cli.batch import Batch
from demine.cli.inputs import MinesOption
from demine.cli.reports.inspect import COLUMNS, Findings, findings_in, heading, in_full, in_one_line
from demine.cli.reports.output import JsonFlag, print_json
from demine.cli.reports.text import plain_console
from demine.cli.targets import CSV_HELP, check_replaceable, check_writable, write_csv
from demine.cli.usage import UsageError
from demine.errors import ConversionError

FILES_HELP = "Replays, boards, positions, folders or zip archives, or - for standard input."


def inspect(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help=FILES_HELP)],
    mines: MinesOption = None,
    csv: Annotated[str | None, typer.Option("--csv", metavar="OUT.csv", help=CSV_HELP)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the statistics of games and boards, such as 3BV, speed and efficiency.

    demine inspect game.evf                    # every figure, and its meaning
    demine inspect replays/ --csv games.csv    # a row for each game
    """
    if csv == "-" and as_json:
        raise UsageError("--csv - and --json both print to standard output, so choose one")
    if csv is not None and csv != "-":
        _check_csv(Path(csv), files)
    rows: list[Findings] = []
    console = plain_console()
    with Batch(files, findings_in, mines=mines) as batch:
        for place, item in enumerate(batch):
            row = {"file": item.name, "game": item.game, **item.result}
            if csv is not None:
                rows.append(row)
            if as_json:
                print_json(row | {"date": row["date"].isoformat()} if row.get("date") else row)
            elif csv is None and batch.is_single:
                print(in_full(item.label, row))
            elif csv is None:
                print(("" if place else f"{heading()}\n") + in_one_line(console, item.label, row))
        if csv is not None and rows:
            write_csv(csv, COLUMNS, rows)


def _check_csv(path: Path, files: list[str]) -> None:
    """`--csv *.avf` must not cost the first replay."""
    if path.is_dir():
        raise ConversionError(f"--csv takes the name of a file to write, but {path} is a folder")
    is_input = os.path.realpath(path) in map(os.path.realpath, files)
    if path.exists() and (is_input or path.suffix.lower() != ".csv"):
        reason = "one of the files to read" if is_input else "no .csv file"
        raise ConversionError(f"--csv would replace {path}, which is {reason}; give it another name")
    check_replaceable("--csv", path)
    check_writable(path)
