from math import dist

import pytest

from demine import Board, Grid, shapes
from demine.terminal.lattice import Lattice
from demine.terminal.plan import Plan

DRAWN = "square hex triangle torus brick pyramid honeycomb heart ring plus block surface".split()  # noqa: SIM905


def lattice_of(board):
    return Lattice.of(Board.parse(board).grid)


def test_rows_of_one_tile_are_drawn_and_no_other_tiling():
    for level in "beginner", "expert":
        assert [name for name in shapes() if Lattice.find(Board.parse(f"{name}:{level}").grid)] == DRAWN


@pytest.mark.parametrize("shape", DRAWN)
@pytest.mark.parametrize("room", [(20, 5), (80, 18), (200, 60)])
def test_each_cell_is_found_where_it_is_drawn(shape, room):
    plan = Plan.fitting(lattice_of(f"{shape}:beginner"), *room)
    cells = range(len(plan.lattice.grid))
    assert [plan.cell_under(*plan.place(cell)) for cell in cells] == list(cells)
    assert all(0 <= x < plan.width and 0 <= y < plan.height for x, y in map(plan.place, cells))
    outside = (-1, 0), (0, -1), (plan.width, 1), (1, plan.height)
    assert {plan.cell_under(*place) for place in outside} == {None}


@pytest.mark.parametrize("board", ["hex:6x6/1", "honeycomb:3x3/1", "honeycomb:4x4/1", "brick:5x6/1", "6x6/1"])
def test_the_nearest_cells_on_screen_are_the_neighbours(board):
    plan = Plan(lattice_of(board), 2, 1)
    grid = plan.lattice.grid
    places = [(x / 2, y) for x, y in map(plan.place, range(len(grid)))]
    for cell, place in enumerate(places):
        near = {other for other, there in enumerate(places) if 0 < dist(place, there) < 1.5}
        assert near == set(grid.neighbors[cell])


@pytest.mark.parametrize("board", ["triangle:5x4/1", "pyramid:4x4/1", "pyramid:5x5/1"])
def test_a_triangle_points_as_its_polygon_does(board):
    lattice = lattice_of(board)
    for cell in range(len(lattice.grid)):
        top, middle, bottom = sorted(y for _, y in lattice.grid.polygon(cell))
        assert lattice.points_up(*lattice.grid.coordinates(cell)) == (middle - top > bottom - middle)


@pytest.mark.parametrize(
    "grid",
    [Grid.from_mask("#...\n..#.\n....\n.#.#"), *(Board.parse(f"{name}:beginner").grid for name in DRAWN)],
    ids=str,
)
def test_the_arrows_reach_every_cell(grid):
    lattice, reached = Lattice.of(grid), [0]
    for cell in reached:
        steps = {lattice.moved(cell, *step) for step in [(1, 0), (-1, 0), (0, 1), (0, -1)]}
        reached += steps.difference(reached)
    assert len(reached) == len(grid)
