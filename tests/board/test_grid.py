import copy
import pickle

import pytest
from hypothesis import given
from support import grids

import demine


def around(board, x, y):
    grid = demine.Board.parse(board).grid
    return {grid.coordinates(cell) for cell in grid.neighbors[grid.cell(x, y)]}


@given(grids(largest=9))
def test_neighbours_are_mutual_distinct_and_on_the_board(grid):
    assert len(grid.neighbors) == len(grid)
    for cell, neighbors in enumerate(grid.neighbors):
        assert list(neighbors) == sorted(set(neighbors) - {cell})
        assert all(cell in grid.neighbors[other] for other in neighbors)


def test_hexagons_and_triangles_have_xbomb_s_neighbours():
    assert around("hex:8x8/1", 3, 2) == {(2, 2), (4, 2), (2, 1), (3, 1), (2, 3), (3, 3)}
    assert around("hex:8x8/1", 3, 3) == {(2, 3), (4, 3), (3, 2), (4, 2), (3, 4), (4, 4)}
    narrow, wide = range(2, 5), range(1, 6)
    for y, above, below in (3, narrow, wide), (4, wide, narrow):
        rows = {(x, y - 1) for x in above} | {(x, y) for x in wide} | {(x, y + 1) for x in below}
        assert around("triangle:8x8/1", 3, y) == rows - {(3, y)}


def test_a_torus_wraps():
    assert around("torus:5x4/1", 0, 0) == {(x, y) for x in (4, 0, 1) for y in (3, 0, 1)} - {(0, 0)}
    assert around("torus:2x1/1", 0, 0) == {(1, 0)}


@given(grids())
def test_grids_survive_pickling_and_copying(grid):
    neighbors = list(grid.neighbors)
    for twin in pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid):
        assert (twin, list(twin.neighbors)) == (grid, neighbors)


@pytest.mark.parametrize("spot", [(-1, 0), (9, 0), (0, 9), (1.5, 0), ("1", 0)])
def test_a_spot_off_the_board_is_refused(spot):
    with pytest.raises(demine.DemineError, match=r"off the board|whole number"):
        demine.Board.parse("beginner").grid.cell(*spot)


def test_knights_and_edges():
    assert around("square+knight:5x5/1", 0, 1) == {(2, 0), (2, 2), (1, 3)}
    assert around("torus+knight:5x5/1", 0, 0) == {
        (1, 2),
        (2, 1),
        (4, 2),
        (3, 1),
        (1, 3),
        (2, 4),
        (4, 3),
        (3, 4),
    }
    assert around("square+edges:5x5/1", 2, 2) == {(2, 1), (1, 2), (3, 2), (2, 3)}
    assert around("torus+edges:5x4/1", 0, 0) == {(1, 0), (4, 0), (0, 1), (0, 3)}


@given(grids())
def test_coordinates_lead_back_to_their_cell_in_order(grid):
    spots = [grid.coordinates(cell) for cell in range(len(grid))]
    assert [grid.cell(*spot) for spot in spots] == list(range(len(grid)))
    assert spots == sorted(spots, key=lambda spot: spot[::-1])
    assert eval(repr(grid), {"Grid": demine.Grid}) == grid


def test_a_block_is_numbered_by_layer_row_and_column():
    grid = demine.Board.parse("5x4x3/8").grid
    assert (grid.cell(3, 2, 1), len(grid.neighbors[grid.cell(3, 2, 1)])) == (3 + 5 * (2 + 4 * 1), 26)
    with pytest.raises(demine.DemineError, match=r"\(0,0,3\) is off the board.* z from 0 to 2"):
        grid.cell(0, 0, 3)


def test_a_gap_is_no_cell():
    with pytest.raises(demine.DemineError, match="there is a gap there"):
        demine.Board.parse("ring:beginner").grid.cell(5, 5)
