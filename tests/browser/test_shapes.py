"""Every shape in the page. Each test goes through many boards in one page, which keeps it quick."""

import json
import math
import random
from itertools import pairwise

import pytest
from PIL import ImageChops
from playwright.sync_api import expect

import demine
from browser.driver import PHONE, safe_moves, top_left, with_a_clock

FLAT = {"inSpace": False}
ISLANDS = demine.Grid.from_mask("#..............#\n...#\n\n##....#\n.#.....#")

PROBE = """(async ({grid, points}) => {
    const [{Geometry}, {placeOf, step}, {call}] = await Promise.all(
        ["board/geometry", "input/steps", "net/transport"].map(load));
    const geometry = Geometry.parse(await call("boards.geometry", {grid}));
    const places = new Map([["", placeOf(geometry, 0)]]);
    for (const place of places.values())
        for (const direction of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
            const next = step(geometry, place, direction);
            if (!places.has(JSON.stringify(next))) places.set(JSON.stringify(next), next);
        }
    const cells = [...geometry.x.keys()];
    return JSON.stringify({
        hit: points.map((point) => geometry.cellAt(point)),
        hitTurned: points.map(([x, y]) => geometry.turned.cellAt([y, x])),
        reached: [...places.values()].map(({cell}) => cell),
        labels: cells.map((cell) => geometry.coordinates(cell)),
        found: cells.map((cell) => geometry.cell(...geometry.spot(cell))),
    });
})(argument)"""


def depth_in(polygon, x, y):
    """How far inside a convex polygon a point lies; negative outside."""
    return min(
        ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / math.hypot(x2 - x1, y2 - y1)
        for (x1, y1), (x2, y2) in pairwise(polygon + polygon[:1])
    )


def probes(grid, rng):
    """Points close to corners, each with the cell that the library's polygons put there."""
    polygons = [grid.polygon(cell) for cell in range(len(grid))]
    left, top = top_left(grid)
    for _ in range(120):
        x, y = (place + rng.uniform(-0.15, 0.15) for place in rng.choice(rng.choice(polygons)))
        near = [cell for cell, polygon in enumerate(polygons) if math.dist(polygon[0], (x, y)) < 3.5]
        depth, cell = max((depth_in(polygons[cell], x, y), cell) for cell in near)
        if abs(depth) > 0.002:
            yield (x - left, y - top), cell if depth > 0 else None


@pytest.mark.server_only
def test_points_keys_and_labels_find_the_librarys_cells(play):
    player, _ = play()
    rng = random.Random(1)
    for grid in [ISLANDS, *(demine.Board.parse(f"{shape}:beginner").grid for shape in demine.shapes())]:
        points, expected = map(list, zip(*probes(grid, rng), strict=True))
        seen = json.loads(player.read(PROBE, {"grid": str(grid), "points": points}))
        cells = list(range(len(grid)))
        assert None in expected
        # Around a torus, the opposite edge is repeated.
        wanted = [
            hit if cell is None and grid.shape == "torus" else cell
            for cell, hit in zip(expected, seen["hit"], strict=True)
        ]
        assert seen["hit"] == seen["hitTurned"] == wanted, grid
        assert set(seen["reached"]) == set(cells), grid
        assert seen["labels"] == [str(grid.coordinates(cell)).replace(" ", "") for cell in cells], grid
        assert seen["found"] == cells, grid


def test_every_shape_is_won_with_clicks_near_the_corners_of_cells(play):
    player, _ = play(settings=FLAT, device={"viewport": {"width": 660, "height": 500}})
    for shape in demine.shapes():
        grids = (demine.Board.parse(f"{shape}:{side}x{side}/1").grid for side in range(2, 9))
        grid = next(grid for grid in grids if len(grid) > 20)
        # So many mines leave few clicks to make, and high numbers.
        game = player.deal(f"{grid}/{len(grid) - 4}", seed=3)
        game.open(0)
        for spot in player.spots([0, *safe_moves(game)], towards_corner=0.9, corner=len(shape)):
            player.mouse.click(*spot)
        assert player.numbers == list(game.position.numbers), shape
        assert game.status == "won"


def test_neighbours_that_do_not_touch_are_lit_for_pointer_and_keys(play):
    player, _ = play(settings=FLAT, device={"viewport": {"width": 660, "height": 500}})
    for board, cell in ("square+knight:6x6/5", 14), ("surface:2x2x2/3", 0), ("3x3x3/3", 4):
        player.mouse.move(0, 0)
        grid = player.deal(board).board.grid
        before = player.picture()
        player.point(cell)
        change = ImageChops.difference(before, player.picture())
        lit = {
            other for other, spot in enumerate(player.spots(range(len(grid)))) if any(change.getpixel(spot))
        }
        assert lit == {cell, *grid.neighbors[cell]}, board
    player.flag(4)
    player.settle()
    player.press("PageDown", "PageDown", "PageDown")
    assert player.read("view.highlights.neighbors") == list(grid.neighbors[grid.cell(1, 1, 2)])
    expect(player.page.locator("#spoken")).to_contain_text("column 1, row 1, layer 2")


def test_a_tap_leaves_such_neighbours_lit(play):
    player, game = play("square+knight:6x6/20", device=PHONE, prepare=with_a_clock)
    player.stop_time()
    player.tap(14)
    assert player.numbers[14] is not None
    assert player.read("view.highlights.neighbors") == list(game.board.grid.neighbors[14])
