"""What the page is told of a puzzle."""

from typing import TypedDict

from demine.dealing.difficulty import Difficulty
from demine.reason import Reason
from demine.solver.steps import Group


class StarPuzzle(TypedDict):
    grid: str
    numbers: list[int | None]
    total: int | None
    difficulty: Difficulty


class PrintablePuzzle(StarPuzzle):
    stars: list[int]
    """The solution."""
    seed: str


class StarHint(TypedDict):
    """The `Stage` that is shown."""

    text: str
    region: tuple[int, ...]
    clues: tuple[int, ...]
    groups: tuple[Group, ...]
    stars: tuple[int, ...]
    empty: tuple[int, ...]
    wrong: tuple[int, ...]
    parts: Reason
    is_last: bool


class StarChartView(StarPuzzle):
    board: str | None
    """None for a typed puzzle."""
    stars: list[int]
    """Those that are marked."""
    empty: list[int]
    can_undo: bool
    hint: StarHint | None
    solution: list[int] | None
