import json
import struct
from array import array

import httpx
import pytest
from hypothesis import given
from support import Server, grids
from app_support import add_games, get

import demine
from demine.board.shapes import SHAPES
from demine.web.geometry import encode_grid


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


def test_a_million_cells_take_twelve_bytes_each(server):
    body = get(server, "api/grid?grid=triangle:1000x1000").content
    assert len(body) < 12_010_000
    check_cells(demine.Grid("triangle", 1000, 1000), body, [*range(0, 10**6, 9973), 10**6 - 1])


def test_every_level_on_offer_is_a_board_of_its_shape(server):
    options = get(server, "api/options").json()
    assert [shape["name"] for shape in options["shapes"]] == demine.shapes()
    for shape in options["shapes"]:
        assert {demine.Board.parse(text).grid.shape for text in shape["levels"].values()} == {shape["name"]}
    assert options["first_clicks"] == ["any", "safe", "opening", "relocate"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("api/grid", "WIDTHxHEIGHT"),
        ("api/grid?grid=0x5", "at least 1"),
        ("api/grid?grid=1001x1000", "1,000,000"),
        ("api/grid?grid=blob:3x3", "unknown shape"),
        ("api/scores", "'board' is missing"),
        ("api/scores?board=9x9/10'--", "not a board"),
        ("api/scores?board=expert&rules=x", "unknown rules"),
        ("api/scores?board=expert&first_click=x", "unknown first-click"),
        (f"api/scores?board=expert&before={2**63}", "before"),
    ],
)
def test_a_bad_query_names_its_cause(server, path, cause):
    response = get(server, path)
    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_scores():
    name = "<b>'); DROP TABLE history;--"
    add_games([("won", 900), ("lost", 5), ("won", 800), ("won", 1, "undo")], player=name)
    add_games([("abandoned", 1)], board="hex:9x9/10")
    with Server() as server:
        scores = get(server, "api/scores?board=beginner").json()
        older = get(server, f"api/scores?board=beginner&before={scores['history'][1]['id']}").json()
        unplayed = get(server, "api/scores?board=beginner&first_click=any").json()
    assert [(entry["player"], entry["ms"]) for entry in scores["best"]] == [(name, 800), (name, 900)]
    assert [scores[key] for key in ("games", "played", "won", "win_rate", "streak")] == [4, 3, 2, 2 / 3, 1]
    assert [entry["unranked"] for entry in scores["history"]] == [["undo"], [], [], []]
    assert [(other["board"], other["games"]) for other in scores["categories"]] == [
        ("9x9/10", 4),
        ("hex:9x9/10", 1),
    ]
    assert [entry["ms"] for entry in older["history"]] == [5, 900]
    assert (unplayed["best"], unplayed["win_rate"]) == ([], None)


def test_a_neighbourhood_is_offered_where_it_changes_the_game(server):
    shapes = get(server, "api/options").json()["shapes"]
    offered = {shape["name"]: [each["name"] for each in shape["neighborhoods"]] for shape in shapes}
    assert [offered[name] for name in ("square", "triangle", "hex")] == [["edges", "knight"], ["edges"], []]

    def neighbors(kind):
        return list(demine.Board.parse(f"{kind}:beginner").grid.neighbors)

    for name, shape in SHAPES.items():
        differing = [each for each in shape.neighborhoods if neighbors(f"{name}+{each}") != neighbors(name)]
        assert offered[name] == differing, name


def test_a_file_is_sent_again_only_if_it_has_changed(server):
    def ask(name, tag):
        return httpx.get(f"{server.url}page/{name}", headers={"if-none-match": tag}, trust_env=False)

    first = get(server, "page/main.js")
    assert first.headers["content-type"].startswith("text/javascript")
    assert ask("main.js", first.headers["etag"]).status_code == 304
    assert ask("stage.js", first.headers["etag"]).status_code == 200
    assert [get(server, f"page/{name}").status_code for name in ("", "ui", "none.js", "%00")] == [404] * 4


def test_a_drawing_becomes_a_grid(server):
    found = httpx.post(
        f"{server.url}api/mask", json={"drawing": "###\n#.#", "shape": "hex"}, trust_env=False
    ).json()
    assert (found["grid"], found["cells"], found["levels"]["expert"]) == ("hex:3x2~f4", 5, "hex:3x2~f4/1")
    refused = httpx.post(f"{server.url}api/mask", json={"drawing": "#?"}, trust_env=False)
    assert (refused.status_code, "line 1" in refused.json()["message"]) == (400, True)
