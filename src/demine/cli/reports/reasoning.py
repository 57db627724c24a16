"""A position's steps and equations, written out in the terminal."""

from collections.abc import Iterable

from rich.console import Console

from demine.board.checks import plural
from demine.board.grid import label
from demine.board.position import Position
from demine.cli.reports.text import GLUE, heading, paragraph
from demine.solver.equations import MOST_LAYOUTS, System
from demine.solver.steps import Step

# More cells than this that touch no number become one term of the total.
MOST_OUTSIDE_TERMS = 12


def print_steps(console: Console, steps: Iterable[Step]) -> None:
    number, technique = 0, None
    for number, step in enumerate(steps, 1):
        if step.technique is not technique:
            technique = step.technique
            heading(console, technique.replace("-", " ").capitalize())
        paragraph(console, f"{number:>3}. ", step.text)
    if not number:
        console.print("\nNo cell is proven, so there is nothing to explain.")


def print_system(console: Console, position: Position, system: System) -> None:
    grid = position.board.grid
    heading(console, "Equations")
    paragraph(console, "", "m(x,y) is 1 if that cell is a mine, and 0 if it is safe.")
    if position.known_mines:
        paragraph(console, "", "Known mines are already taken off each right-hand side.")
    touched = {cell for each in system.equations if each.clue is not None for cell in each.cells}
    heads = [
        "total" if each.clue is None else f"{position.codes[each.clue]} at {label(grid, each.clue)}"
        for each in system.equations
    ]
    width = max(map(len, heads), default=0)
    for head, equation in zip(heads, system.equations, strict=True):
        outside = len(equation.cells) - len(touched) if equation.clue is None else 0
        lumped = outside > MOST_OUTSIDE_TERMS
        terms = [f"m{label(grid, cell)}" for cell in equation.cells if not lumped or cell in touched]
        left = f" +{GLUE}".join([*terms, "r"] if lumped else terms)
        paragraph(console, f"  {head:>{width}}:  ", f"{left}{GLUE}={GLUE}{equation.mines}")
        if lumped:
            paragraph(console, "", f"r is the sum over the {outside:,} covered cells that touch no number.")
    _print_layouts(console, position, system)


def _print_layouts(console: Console, position: Position, system: System) -> None:
    def listed(cells: Iterable[int]) -> str:
        return " ".join(label(position.board.grid, cell) for cell in sorted(cells)) or "none"

    layouts = system.layouts
    if layouts is None:
        console.print()
        paragraph(console, "", f"Layouts are listed only when at most {MOST_LAYOUTS} are known to fit.")
        return
    heading(console, f"{plural(len(layouts), 'layout')} {'fits' if len(layouts) == 1 else 'fit'}")
    common = set(layouts[0]).intersection(*layouts) if len(layouts) > 1 else set()
    if common:
        paragraph(console, "Mines in all: ", listed(common))
    for number, mines in enumerate(layouts, 1):
        paragraph(console, f"{number:>3}. {'Also' if common else 'Mines'}: ", listed(set(mines) - common))
