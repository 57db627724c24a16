"""What was read in a screenshot, and what its solution takes on trust."""

from collections.abc import Iterator

from rich.text import Text

from demine.board.checks import plural
from demine.board.codes import COVERED, FLAG
from demine.cli.reports.grid_lines import grid_lines
from demine.cli.reports.solution import LARGEST_DRAWN, listed, number_face
from demine.cli.reports.text import plain_console
from demine.screenshots.reading import Problem, Reading, Side

_MARKS = {COVERED: Text(" # ", "dim"), FLAG: Text(" F ", "bold red")}
_DOUBT = "bold black on yellow"


def print_reading(name: str, reading: Reading, problem: Problem) -> None:
    console, codes = plain_console(), problem.as_read.codes

    def face(cell: int) -> Text:
        if cell in problem.outside:
            return Text(" ~ ", "dim")
        plain = _MARKS[codes[cell]] if codes[cell] in _MARKS else number_face(codes[cell])
        return Text(f"{plain.plain[:2]}?", _DOUBT) if cell in problem.doubtful else plain

    console.print(Text(f"{name}: read as {reading.width}x{reading.height}", "bold"))
    if len(codes) <= LARGEST_DRAWN:
        for line in grid_lines(problem.as_read.board.grid, face, console.width):
            console.print(line)
        doubt = ((" ? ", _DOUBT), " in doubt  ") if problem.doubtful else ()
        outside = ((" ~ ", "dim"), "out of sight") if problem.outside else ()
        console.print()
        console.print(
            Text.assemble(_MARKS[COVERED], "covered  ", _MARKS[FLAG], "flag or mine  ", *doubt, *outside)
        )
    console.print()


def caveats(reading: Reading, problem: Problem, resting: frozenset[int]) -> Iterator[str]:
    """`resting` are the cells that only an assumed total proves."""
    grid, total = problem.position.board.grid, problem.position.board.mines
    if problem.doubtful:
        yield f"In doubt, so left out of the reasoning: {listed(grid, problem.doubtful)}"
    if problem.is_partial:
        sides = ", ".join(side for side in Side if side in reading.cut)
        yield f"The board may go on out of sight ({sides}), so no total is used."
    elif total is None:
        yield "The total is unknown; give it with --mines."
    elif problem.is_total_assumed:
        source = "the counter" if reading.is_total_counted else "the board's size"
        yield f"A total of {plural(total, 'mine')} is assumed from {source}; give another with --mines."
        if resting:
            yield f"Certain only if that total is right: {listed(grid, resting)}"


def reading_json(reading: Reading, problem: Problem, resting: frozenset[int]) -> dict[str, object]:
    return {
        "position": str(problem.as_read),
        "doubtful": sorted(problem.doubtful),
        "partial": problem.is_partial,
        "outside": sorted(problem.outside),
        "assumed_total": problem.is_total_assumed,
        "needs_total": sorted(resting),
        "counter": reading.counter,
        "box": [round(each) for each in reading.box],
    }
