"""The tutorial's lessons, in order."""

from dataclasses import dataclass

from demine.board.grid import Grid, has_gaps
from demine.board.shapes import SHAPES
from demine.coach.exercises import Aim
from demine.solver.steps import Technique

WALL_LENGTH = 7


@dataclass(frozen=True)
class Lesson:
    name: str
    technique: Technique
    title: str
    idea: str
    aim: Aim = Aim.BOTH
    pattern: str | None = None
    along_wall: bool = False


LESSONS = (
    Lesson(
        "mines",
        Technique.ONE_NUMBER,
        "What a number means",
        "A number counts the mines in the cells that touch it. When it touches just that many covered cells, "
        "every one of them is a mine.",
        Aim.MINES,
    ),
    Lesson(
        "safe",
        Technique.ONE_NUMBER,
        "A number that has its mines",
        "Once a number touches as many flags as it says, its other neighbours are safe. "
        "The flags in these lessons are always right.",
        Aim.SAFE,
    ),
    Lesson(
        "1-1",
        Technique.TWO_NUMBERS,
        "The 1-1 pattern",
        "A 1 has its mine in one of its covered cells. If a second 1 touches all of those cells, that mine "
        "is its mine too, so its other cells are safe.",
        pattern="1-1",
    ),
    Lesson(
        "1-2",
        Technique.TWO_NUMBERS,
        "The 1-2 pattern",
        "The cells that a 1 and a 2 share hold one mine at most. If the 2 has just one cell of its own, "
        "its second mine must be there.",
        pattern="1-2",
    ),
    Lesson(
        "1-2-1",
        Technique.TWO_NUMBERS,
        "The 1-2-1 pattern",
        "Find three numbers in a row along a straight wall that read 1, 2, 1. That is the 1-2 pattern from "
        "both sides, so the cells that face those two 1s are mines, and the one between them is safe. "
        "The wall's other numbers must be worked out in turn.",
        pattern="1-2-1",
        along_wall=True,
    ),
    Lesson(
        "1-2-2-1",
        Technique.TWO_NUMBERS,
        "The 1-2-2-1 pattern",
        "Find four numbers in a row along a straight wall that read 1, 2, 2, 1. Each end is a 1-2 pattern, "
        "so the cells that face those two 2s are mines, and the cells that face those two 1s are safe. "
        "The wall's other numbers must be worked out in turn.",
        pattern="1-2-2-1",
        along_wall=True,
    ),
    Lesson(
        "several-numbers",
        Technique.SEVERAL_NUMBERS,
        "Several numbers together",
        "Here no two numbers are enough. Find groups of cells whose mines you can count, and see what they "
        "leave for a third number. Or suppose a mine, and follow it until a number breaks.",
    ),
    Lesson(
        "mine-total",
        Technique.MINE_TOTAL,
        "Counting the mines left",
        "Near the end the total is a clue too. Take away the flags, then the mines that the numbers still "
        "need. What remains must lie in the other cells.",
    ),
)


def course(shape: str) -> list[Lesson]:
    """The lessons for a shape. The longer patterns need a straight wall."""
    has_wall = wall_of(shape) is not None
    return [lesson for lesson in LESSONS if has_wall or not lesson.along_wall]


def wall_of(shape: str) -> tuple[Grid, int] | None:
    """A grid and the first cell of a straight wall in it, if each number along that touches three cells."""
    grid = Grid(shape, WALL_LENGTH, 4)
    if len(grid) != WALL_LENGTH * 4 or has_gaps(grid):
        return None
    # Where the edges join, a deeper wall would have a second face with a puzzle of its own.
    first = grid.cell(0, 3 if SHAPES[grid.shape].wraps else 2)
    for facing in range(first + 1, first + WALL_LENGTH - 1):
        beyond = [cell for cell in grid.neighbors[facing - WALL_LENGTH] if cell >= first]
        if beyond != [facing - 1, facing, facing + 1]:
            return None
    return grid, first
