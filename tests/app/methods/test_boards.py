import json
import struct
from array import array

import pytest
from hypothesis import given
from support import grids

import demine
from demine.app.geometry import encode_grid
from demine.board.shapes import SHAPES


def decode(body):
    (length,) = struct.unpack_from("<I", body)
    assert length % 4 == 0
    header = json.loads(body[4 : 4 + length])
    parts, offset = [], 4 + length
    for kind in "ffHH":
        end = offset + header["cells"] * array(kind).itemsize
        parts.append(array(kind, body[offset:end]))
        offset = end
    assert offset == len(body)
    return header, *parts


def check_cells(grid, body, cells):
    header, xs, ys, tiles, patterns = decode(body)
    left, top = (min(corner[axis] for cell in cells for corner in grid.polygon(cell)) for axis in (0, 1))
    for cell in cells:
        drawn = [value for dx, dy in header["tiles"][tiles[cell]] for value in (xs[cell] + dx, ys[cell] + dy)]
        assert drawn == pytest.approx(
            [v for x, y in grid.polygon(cell) for v in (x - left, y - top)], abs=1e-3
        )
        row, x = divmod(header["spots"][cell] if header["spots"] else cell, header["columns"])
        assert grid.cell(x, row % header["rows"], row // header["rows"]) == cell
        assert tuple(cell + step for step in header["patterns"][patterns[cell]]) == grid.neighbors[cell]
    return header


@given(grids(largest=9))
def test_the_geometry_is_the_grid_s_own(grid):
    header = check_cells(grid, encode_grid(grid), range(len(grid)))
    corners = [corner for cell in range(len(grid)) for corner in grid.polygon(cell)]
    assert header["bounds"] == pytest.approx([max(axis) - min(axis) for axis in zip(*corners, strict=True)])
    assert (header["solid"] is not None) == (len(grid.size) == 3)
    assert header["wraps"] == (grid.shape == "torus")


def test_a_million_cells_take_twelve_bytes_each_and_are_laid_out_in_a_job(host):
    body = host.call("boards.geometry", grid="triangle:1000x1000")
    assert (len(body) < 12_010_000, len(host.jobs.asked)) == (True, 1)
    check_cells(demine.Grid("triangle", 1000, 1000), body, [*range(0, 10**6, 9973), 10**6 - 1])


def test_every_level_on_offer_is_a_board_of_its_shape(host):
    offer = host.call("boards.offer")
    assert [shape["name"] for shape in offer["shapes"]] == demine.shapes()
    for shape in offer["shapes"]:
        assert {demine.Board.parse(text).grid.shape for text in shape["levels"].values()} == {shape["name"]}
    first_clicks = ["any", "safe", "opening", "relocate"]
    assert offer["modes"][0] == {"name": "plain", "first_clicks": first_clicks, "takes_bbbv_range": True}


@pytest.mark.parametrize(
    ("grid", "cause"),
    [("", "WIDTHxHEIGHT"), ("0x5", "at least 1"), ("1001x1000", "1,000,000"), ("blob:3x3", "unknown shape")],
)
def test_a_bad_grid_names_its_cause(host, grid, cause):
    with pytest.raises(demine.DemineError, match=cause):
        host.call("boards.geometry", grid=grid)


def test_a_neighbourhood_is_offered_where_it_changes_the_game(host):
    shapes = host.call("boards.offer")["shapes"]
    offered = {shape["name"]: [each["name"] for each in shape["neighborhoods"]] for shape in shapes}
    assert [offered[name] for name in ("square", "triangle", "hex")] == [["edges", "knight"], ["edges"], []]

    def neighbors(kind):
        return list(demine.Board.parse(f"{kind}:beginner").grid.neighbors)

    for name, shape in SHAPES.items():
        differing = [each for each in shape.neighborhoods if neighbors(f"{name}+{each}") != neighbors(name)]
        assert offered[name] == differing, name


def test_a_drawing_becomes_a_grid(host):
    found = host.call("boards.outline", drawing="###\n#.#", shape="hex")
    assert (found["grid"], found["levels"]["expert"]) == ("hex:3x2~f4", "hex:3x2~f4/1")
    with pytest.raises(demine.DemineError, match="line 1"):
        host.call("boards.outline", drawing="#?")
