"""The rated puzzles that `demine generate puzzle` prints."""

from rich.text import Text

from demine.board.codes import FLAG, MAX_NUMBER
from demine.cli.reports.grid_lines import grid_lines
from demine.cli.reports.output import print_json
from demine.cli.reports.solution import number_face
from demine.cli.reports.text import plain_console
from demine.coach.exercises import Attempt
from demine.coach.puzzles.puzzle import Puzzle


def print_rated_json(puzzle: Puzzle, seed: int) -> None:
    found = {"position": str(puzzle.position), "safe": sorted(puzzle.safe), "rating": puzzle.rating}
    print_json(found | {"pattern": puzzle.pattern, "code": puzzle.code, "seed": seed})


def draw_rated(puzzle: Puzzle, seed: int) -> None:
    """Without its solution."""
    position, console = puzzle.position, plain_console()

    def face(cell: int) -> Text:
        code = position.codes[cell]
        if code <= MAX_NUMBER:
            return number_face(code)
        return Text(" F ", "bold red") if code == FLAG else Text(" # ", "dim")

    console.print(Text(f"Puzzle with a computed rating of {puzzle.rating}, seed {seed}", "bold"))
    console.print(f"{Attempt(puzzle.exercise).task} The flags (F) are right.")
    console.print(Text("\n").join(grid_lines(position.board.grid, face, console.width)))
    console.print(f"\nTo play it, add this to demine's address:\n/puzzles#puzzle={puzzle.code}\n")
