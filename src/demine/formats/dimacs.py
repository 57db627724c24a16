"""DIMACS CNF: a position as a formula for SAT solvers and model counters, with one model a layout."""

from demine.board.codes import COVERED, MINE
from demine.board.grid import label
from demine.board.position import Position
from demine.formats.clauses import Formula
from demine.formats.format import Format, Likeness
from demine.solver.equations import equations_of

_TITLE = "c Minesweeper position on "


def _write(position: Position) -> bytes:
    grid, codes = position.board.grid, position.codes
    formula = Formula(len(grid))
    for cell, code in enumerate(codes):
        if code < COVERED:
            formula.add(cell + 1 if code == MINE else -(cell + 1))
    for equation in equations_of(position):
        formula.exactly(equation.mines, [cell + 1 for cell in equation.cells])
    # Strict readers allow comments only before the header.
    head = [
        f"{_TITLE}{position.board}",
        f"c Variables 1 to {len(grid)} are the cells, true for a mine. They determine all the others.",
        *(f"c variable {cell + 1} is cell {cell} at {label(grid, cell)}" for cell in range(len(grid))),
        f"p cnf {formula.variables} {formula.clauses}\n",
    ]
    return "\n".join(head).encode() + formula.text


FORMAT = Format(
    "DIMACS CNF",
    (".cnf",),
    (Position,),
    likeness=lambda source: Likeness.SURE if source.data.startswith(_TITLE.encode()) else Likeness.NONE,
    write=_write,
    classic_only=False,
)
