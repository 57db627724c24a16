"""Every shape against plain geometry, which knows nothing of lattices, periods or shared corners."""

import random
from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import combinations, pairwise
from math import atan2, degrees, dist, hypot, sqrt

import pytest
from hypothesis import given, settings
from support import grids

import demine
from demine.board.board import level_of
from demine.board.grid import spot_of
from demine.board.levels import LEVELS
from demine.board.placement import placement_of
from demine.board.shapes import SHAPES, kinds

HAIR = 1e-6
FLAT = [name for name, shape in SHAPES.items() if shape.dimensions == 2 and not shape.wraps]
every_shape = pytest.mark.parametrize("shape", demine.shapes())


def beginner(kind):
    return demine.Board.parse(f"{kind}:beginner").grid


def sides(polygon):
    return list(pairwise(polygon + polygon[:1]))


def inside_by(point, side):
    """How far a point lies to the right of a side, which is inside for a clockwise polygon."""
    (x, y), ((x1, y1), (x2, y2)) = point, side
    return ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / hypot(x2 - x1, y2 - y1)


def room_at(point, polygon):
    return min(inside_by(point, side) for side in sides(polygon))


@cache
def contact(one, other):
    """How long a border two convex polygons share: 0 for a point, and None if they are apart."""
    if dist(one[0], other[0]) > 6:
        return None
    pairs = (one, other), (other, one)
    # Convex polygons do not overlap if a side of one has all of the other outside it.
    assert any(all(inside_by(p, side) < HAIR for p in b) for a, b in pairs for side in sides(a)), "overlap"
    shared = [point for a, b in pairs for point in b if room_at(point, a) > -HAIR]
    return max(dist(a, b) for a in shared for b in shared) if shared else None


def check_flat_neighbours(grid):
    polygons = [grid.polygon(cell) for cell in range(len(grid))]
    for one, other in combinations(range(len(grid)), 2):
        length = contact(polygons[one], polygons[other])
        touch = length is not None and (grid.neighborhood != "edges" or length > HAIR)
        assert (other in grid.neighbors[one]) == (one in grid.neighbors[other]) == touch, (one, other)


@pytest.mark.parametrize("shape", FLAT)
def test_neighbours_are_the_polygons_that_touch_and_none_overlap(shape):
    check_flat_neighbours(beginner(shape))
    check_flat_neighbours(beginner(f"{shape}+edges"))
    contact.cache_clear()


@settings(max_examples=60)
@given(grids().filter(lambda grid: grid.shape in FLAT and grid.neighborhood != "knight"))
def test_so_they_are_at_any_size_and_under_any_mask(grid):
    check_flat_neighbours(grid)


@pytest.mark.parametrize("shape", [name for name in FLAT if SHAPES[name].takes_mask()])
def test_the_middle_of_a_large_board_is_like_its_edge(shape):
    """A whole board works out a few cells and repeats them, while a masked one works out each."""
    whole = demine.Grid(shape, 23, 22)
    masked = demine.Grid.from_mask(("#" * 23 + "\n") * 21 + "#" * 22 + ".", shape)
    last = len(masked)
    assert [tuple(n for n in near if n != last) for near in whole.neighbors][:last] == list(masked.neighbors)


@pytest.mark.parametrize("board", ["4x3x5", "1x2x3", "surface:4x3x2", "surface:1x1x1", "surface:1x5x2"])
@pytest.mark.parametrize("neighborhood", [None, "edges"])
def test_in_space_neighbours_are_the_cubes_or_squares_that_touch(board, neighborhood):
    plain = demine.Board.parse(f"{board}/0").grid
    grid = demine.Grid(plain.shape, *plain.size, neighborhood=neighborhood)
    boxes = []
    for cell in range(len(grid)):
        centre, facing = SHAPES[grid.shape].solid(grid.size, spot_of(grid, cell))
        reaches = [0 if out else 0.5 for out in facing or (0, 0, 0)]
        boxes.append([(at - reach, at + reach) for at, reach in zip(centre, reaches, strict=True)])
        for at, out, length in zip(centre, facing or (0, 0, 0), grid.size, strict=True):
            assert at == max(out, 0) * length if out else 0 < at < length
    width, height, depth = grid.size
    assert len(grid) == (
        2 * (width * height + height * depth + depth * width) if facing else width * height * depth
    )
    dimensions = 2 if facing else 3
    for one, other in combinations(range(len(grid)), 2):
        shared = [min(a[1], b[1]) - max(a[0], b[0]) for a, b in zip(boxes[one], boxes[other], strict=True)]
        extent = sum(length > 0 for length in shared) if min(shared) >= 0 else -1
        assert extent < dimensions
        touch = extent >= (dimensions - 1 if neighborhood else 0)
        assert (other in grid.neighbors[one]) == (one in grid.neighbors[other]) == touch
        # Laid out flat, cells do not overlap, and those side by side are neighbours.
        assert touch or not contact(grid.polygon(one), grid.polygon(other))


@every_shape
def test_polygons_are_convex_and_clockwise_and_hold_a_digit_where_there_is_most_room(shape):
    grid, rng = beginner(shape), random.Random(0)
    for tile in placement_of(grid).tiles:
        assert all(
            inside_by(after[1], side) > HAIR for side, after in pairwise(sides(tile) + sides(tile)[:1])
        )
        room = room_at((0, 0), tile)
        assert room > 0.39
        assert all(room_at((rng.gauss(0, 0.1), rng.gauss(0, 0.1)), tile) < room + HAIR for _ in range(30))


@pytest.mark.parametrize("kind", kinds())
def test_every_level_is_connected_and_has_no_two_cells_that_look_alike(kind):
    for level in LEVELS:
        board = demine.Board.parse(f"{kind}:{level}")
        assert level_of(demine.Board.parse(str(board))) == level
        neighbors = [frozenset(near) for near in board.grid.neighbors]
        assert all(cell in neighbors[other] for cell, near in enumerate(neighbors) for other in near)
        reached, edge = {0}, {0}
        while edge := set().union(*(neighbors[cell] for cell in edge)) - reached:
            reached |= edge
        assert len(reached) == len(neighbors)
        # One mine in two such cells is a coin toss that no play avoids.
        with_self = {near | {cell} for cell, near in enumerate(neighbors)}
        assert len(set(neighbors)) == len(with_self) == len(neighbors)


def vertex(x, y):
    return round(x + 0.0137, 3), round(y + 0.0137, 3)


def test_the_penrose_tiling_has_only_the_vertices_that_the_matching_rules_allow():
    grid = demine.Board.parse("penrose:expert").grid
    corners, thick = {}, 0
    for cell in range(len(grid)):
        polygon = grid.polygon(cell)
        assert [dist(*side) for side in sides(polygon)] == pytest.approx([dist(*polygon[:2])] * 4)
        for (before, (x, y)), (_, after) in pairwise(sides(polygon) + sides(polygon)[:1]):
            start, end = (degrees(atan2(py - y, px - x)) for px, py in (after, before))
            angle = round((end - start) % 360 / 36)
            corners.setdefault(vertex(x, y), []).append((start, angle))
        thick += angle in (2, 3)

    def usual_form(angles):
        return min(way[n:] + way[:n] for way in (angles, angles[::-1]) for n in range(len(angles)))

    stars = [tuple(angle for _, angle in sorted(around)) for around in corners.values()]
    seen = Counter(usual_form(star) for star in stars if sum(star) == 10)
    # The angles round a vertex, in steps of 36 degrees.
    allowed = "22222", "2224", "1122112", "112222", "12133", "244", "334"
    assert set(seen) == {usual_form(tuple(map(int, star))) for star in allowed}
    assert thick / (len(grid) - thick) == pytest.approx((1 + sqrt(5)) / 2, rel=0.05)


def test_the_penrose_tiling_has_de_bruijn_s_four_levels():
    """An edge climbs in five directions and falls in the opposite five. Look-alikes have five levels."""
    grid = demine.Board.parse("penrose:expert").grid
    edges = {}
    for cell in range(len(grid)):
        for side in sides(grid.polygon(cell)):
            for (x1, y1), (x2, y2) in side, side[::-1]:
                climb = 1 if round(degrees(atan2(x2 - x1, y2 - y1)) / 36) % 2 else -1
                edges.setdefault(vertex(x1, y1), []).append((vertex(x2, y2), climb))
    queue = [next(iter(edges))]
    levels = {queue[0]: 0}
    for here in queue:
        for there, climb in edges[here]:
            if there not in levels:
                queue.append(there)
            assert levels.setdefault(there, levels[here] + climb) == levels[here] + climb
    assert len(set(levels.values())) == 4


def digest(shape):
    found = []
    for kind in SHAPES[shape].kinds():
        grid = demine.Board.parse(f"{kind}:intermediate").grid
        found += [list(grid.neighbors), [str(demine.Board.parse(f"{kind}:{level}")) for level in LEVELS]]
    found.append([[round(100 * v + 0.137) for v in grid.polygon(cell)[0]] for cell in range(len(grid))])
    return sha256(repr(found).encode()).hexdigest()[:8]


DIGESTS = {
    "square": "07c4758b",
    "hex": "c609d8b7",
    "triangle": "8a881a09",
    "torus": "6a2f0ea4",
    "brick": "20d28013",
    "parquet": "f16e650f",
    "herringbone": "3a10fff5",
    "crossed": "f125a1de",
    "octagon": "fd1cba8f",
    "cairo": "d03a127b",
    "rhombi": "cdfa91b5",
    "houses": "1b26d8ec",
    "floor": "3fbfe5e0",
    "stacked": "9a2c8fb5",
    "snub": "828dd781",
    "mosaic": "715532e5",
    "penrose": "f73fc995",
    "pyramid": "ddaed997",
    "honeycomb": "1908d468",
    "heart": "87b43513",
    "ring": "5e5a9aa5",
    "plus": "28f015e2",
    "block": "1b22a3e1",
    "surface": "3d5841ea",
}


@every_shape
def test_the_order_of_cells_and_the_levels_are_pinned(shape):
    """Saved games, codes and best times depend on them."""
    assert digest(shape) == DIGESTS[shape]
