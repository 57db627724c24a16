"""One lawn, and what the buggy can do on it."""

from dataclasses import dataclass, field
from math import dist
from typing import Literal, Self, TypedDict

from demine.board.grid import checked_cell
from demine.board.rng import Rng
from demine.errors import RefusedMoveError
from demine.relatives.moles.dealing import deal
from demine.relatives.moles.levels import OBSTACLES, PAVED, SPARE, START, Garden, cells_marked
from demine.relatives.walk import Step, Walk

Event = Literal["drove", "hovered", "caught", "missed", "bumped"]


class LawnView(TypedDict):
    name: str
    grid: str
    marks: str
    numbers: list[int | None]
    """Where the buggy has been."""
    holes: list[int]
    scars: list[int]
    at: int
    left: int


@dataclass
class Lawn:
    name: str
    marks: str
    """Each cell as the garden draws it."""
    walk: Walk
    """Its mines are the moles still in the ground, so the numbers fall as they come out."""
    holes: list[int] = field(default_factory=list)
    """Where a mole was extracted."""
    scars: list[int] = field(default_factory=list)
    """Where a mistake was made."""

    @classmethod
    def dealt(cls, garden: Garden, rng: Rng) -> Self:
        marks = garden.marks
        start, blocked = cells_marked(marks, START), cells_marked(marks, OBSTACLES)
        return cls(garden.name, marks, Walk(str(garden.grid()), deal(garden, rng), start, blocked))

    @property
    def cleared(self) -> set[int]:
        return {*self.walk.trail, *self.holes, *self.scars, *cells_marked(self.marks, PAVED)}

    @property
    def spares_found(self) -> int:
        return sum(cell in self.walk.trail for cell in cells_marked(self.marks, SPARE))

    def drive(self, cell: int) -> Event:
        walk = self.walk
        if self._checked(cell) == walk.at:
            raise RefusedMoveError("the buggy is there already")
        if cell in self.cleared and cell not in walk.grid.neighbors[walk.at]:
            walk.jump(cell, self.cleared)
            return "hovered"
        walk.step(self._draw_up_to(cell))
        if not walk.is_on_mine:
            return "drove"
        walk.mines.remove(cell)
        self.scars.append(cell)
        return "bumped"

    def extract(self, cell: int) -> Event:
        if self._checked(cell) in self.cleared:
            raise RefusedMoveError("that square is already clear")
        self._draw_up_to(cell)
        if cell not in self.walk.mines:
            self.scars.append(cell)
            return "missed"
        self.walk.mines.remove(cell)
        self.holes.append(cell)
        return "caught"

    def view(self) -> LawnView:
        walk, read = self.walk, set(self.walk.trail)
        return {
            "name": self.name,
            "grid": walk.board,
            "marks": self.marks,
            "numbers": [walk.reading(cell) if cell in read else None for cell in range(len(self.marks))],
            "holes": self.holes[:],
            "scars": self.scars[:],
            "at": walk.at,
            "left": len(walk.mines),
        }

    def _checked(self, cell: int) -> int:
        if checked_cell(self.walk.grid, cell) in self.walk.blocked:
            raise RefusedMoveError("something is in the way")
        return cell

    def _draw_up_to(self, cell: int) -> Step:
        """Hover to the nearest cleared square beside a cell, if need be, and give the step from there."""
        walk, cleared, place = self.walk, self.cleared, self.walk.grid.coordinates
        beside = cleared.intersection(walk.grid.neighbors[cell])
        if not beside:
            raise RefusedMoveError("the buggy cannot reach that square yet")
        if walk.at not in beside:
            walk.jump(min(sorted(beside), key=lambda other: dist(place(other), place(walk.at))), cleared)
        (x, y), (to_x, to_y) = place(walk.at), place(cell)
        return Step(to_x - x, to_y - y)
