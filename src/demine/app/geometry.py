"""A grid as the page draws it: centres, tiles and neighbours, with nothing that names a shape."""

import struct
import sys
from array import array

from msgspec.json import encode

from demine.board.grid import Grid, has_gaps, spot_of
from demine.board.placement import placement_of
from demine.board.shapes import SHAPES


def encode_grid(grid: Grid) -> bytes:
    """Little-endian: a u32 length, a JSON header, and four arrays.

    For each cell they hold the f32 x and y of the centre of its largest circle, and the u16 numbers of its
    tile (a polygon about that centre) and its pattern (the steps to its neighbours). `spots` gives its
    `x + columns * (y + rows * z)`, or is null where that is the cell itself.
    """
    placement = placement_of(grid)
    header = {
        "cells": len(grid),
        "columns": grid.width,
        "rows": grid.height,
        "layers": grid.depth,
        "spots": grid.places if has_gaps(grid) else None,
        "bounds": [round(placement.width, 6), round(placement.height, 6)],
        "tiles": [[(round(x, 6), round(y, 6)) for x, y in tile] for tile in placement.tiles],
        "patterns": grid.neighbors.patterns,
        "wraps": SHAPES[grid.shape].wraps,
        "solid": _solid(grid),
    }
    text = encode(header)
    text += b" " * (-len(text) % 4)
    centres = array("f", placement.xs), array("f", placement.ys)
    parts = *centres, array("H", placement.tile_of), array("H", grid.neighbors.pattern_of)
    if sys.byteorder == "big":
        for part in parts:
            part.byteswap()
    return b"".join([struct.pack("<I", len(text)), text, *(part.tobytes() for part in parts)])


def _solid(grid: Grid) -> dict[str, object] | None:
    shape = SHAPES[grid.shape]
    if shape.dimensions < 3:
        return None
    solids = [solid for cell in range(len(grid)) if (solid := shape.solid(grid.size, spot_of(grid, cell)))]
    return {
        "size": grid.size,
        "centres": [solid.centre for solid in solids],
        "facings": [solid.facing for solid in solids] if solids[0].facing else None,
    }
