"""The tutorial's lessons, in order."""

from dataclasses import dataclass

from demine.board.grid import Grid
from demine.coach.exercises import Aim
from demine.solver.steps import Technique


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
        "Along a straight wall this is the 1-2 pattern from both sides. The cells that face the 1s are "
        "mines, and the one that faces the 2 is safe.",
        pattern="1-2-1",
        along_wall=True,
    ),
    Lesson(
        "1-2-2-1",
        Technique.TWO_NUMBERS,
        "The 1-2-2-1 pattern",
        "Along a straight wall each end is a 1-2 pattern. The cells that face the 2s are mines, "
        "and those that face the 1s are safe.",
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
    """The lessons for a shape. The longer patterns need a wall whose numbers touch three cells each."""
    grid = Grid(shape, 8, 8)
    below = [sum(grid.coordinates(other)[1] > 3 for other in grid.neighbors[grid.cell(x, 3)]) for x in (3, 4)]
    return [lesson for lesson in LESSONS if below == [3, 3] or not lesson.along_wall]
