from itertools import product

from brute_force import fitting_layouts, positions
from hypothesis import given

from demine.solver.equations import MOST_LAYOUTS, system_of


@given(positions(8) | positions(8, with_total=False))
def test_the_equations_have_the_fitting_layouts_as_their_solutions(position):
    system, fitting = system_of(position), sorted(tuple(sorted(each)) for each in fitting_layouts(position))
    settled = position.known_mines | position.blank
    covered = [cell for cell, n in enumerate(position.numbers) if n is None and cell not in settled]
    solutions = []
    for values in product((0, 1), repeat=len(covered)):
        mines = {cell for cell, value in zip(covered, values, strict=True) if value}
        if all(len(mines.intersection(each.cells)) == each.mines for each in system.equations):
            solutions.append(tuple(sorted(mines | position.known_mines)))
    assert sorted(solutions) == fitting
    assert system.layouts == (tuple(fitting) if len(fitting) <= MOST_LAYOUTS else None)
