"""A grid as the page draws it: centres, tiles and neighbours, with nothing that names a shape."""

import json
import struct
import sys
from array import array
from collections.abc import Sequence
from statistics import fmean

from demine.board.grid import Grid
from demine.board.shapes import REACH, SHAPES, Point, Polygon


def encode_grid(grid: Grid) -> bytes:
    """The body of `/api/grid`, as docs/server.md describes it."""
    shape = SHAPES[grid.shape]
    # A tiling repeats after REACH columns and rows, so a few polygons stand for a million.
    block = [[shape.polygon(x, y) for x in range(REACH)] for y in range(REACH)]
    centres = [[_centre(polygon) for polygon in row] for row in block]
    across, down = _centre(shape.polygon(REACH, 0)), _centre(shape.polygon(0, REACH))

    def coordinate(axis: int) -> "array[float]":
        step_across, step_down = across[axis] - centres[0][0][axis], down[axis] - centres[0][0][axis]
        columns = range(grid.width)
        rows = [[row[x % REACH][axis] + x // REACH * step_across for x in columns] for row in centres]
        shifts = ((rows[y % REACH], y // REACH * step_down) for y in range(grid.height))
        return array("f", (value + shift for row, shift in shifts for value in row))

    tiles: dict[Polygon, int] = {}
    block_tiles = [[tiles.setdefault(_tile(polygon), len(tiles)) for polygon in row] for row in block]
    tile_rows = [array("H", (row[x % REACH] for x in range(grid.width))) for row in block_tiles]
    tile_of = array("H")
    for y in range(grid.height):
        tile_of += tile_rows[y % REACH]

    corners = [point for x in _ends(grid.width) for y in _ends(grid.height) for point in shape.polygon(x, y)]
    header = {
        "cells": len(grid),
        "columns": grid.width,
        "rows": grid.height,
        "bounds": [max(x for x, _ in corners), max(y for _, y in corners)],
        "tiles": list(tiles),
        "patterns": grid.neighbors.patterns,
        "wraps": shape.wraps,
    }
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    parts = coordinate(0), coordinate(1), tile_of, array("H", grid.neighbors.pattern_of)
    if sys.byteorder == "big":
        for part in parts:
            part.byteswap()
    return b"".join([struct.pack("<I", len(text)), text, *(part.tobytes() for part in parts)])


def _centre(polygon: Polygon) -> Point:
    return fmean(x for x, _ in polygon), fmean(y for _, y in polygon)


def _tile(polygon: Polygon) -> Polygon:
    centre_x, centre_y = _centre(polygon)
    return tuple((round(x - centre_x, 6), round(y - centre_y, 6)) for x, y in polygon)


def _ends(length: int) -> Sequence[int]:
    return [*range(min(REACH, length)), *range(max(length - REACH, 0), length)]
