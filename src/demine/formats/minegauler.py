"""Minegauler's `.mgb`: a layout as a JSON object."""

import json
import re

from demine.board.checks import short_repr
from demine.board.grid import Grid
from demine.board.layout import Layout
from demine.board.shapes import DEFAULT_SHAPE
from demine.errors import InvalidFileError
from demine.formats.format import Format, Likeness, Source
from demine.formats.json_layout import JSON_OBJECT, json_refusal

_OWN_KEY = re.compile(r'"(?:x_size|mine_coords)"\s*+:')


def _read(source: Source) -> list[Layout]:
    start = JSON_OBJECT.search(source.text)
    if not start:
        raise InvalidFileError("a Minegauler board is a JSON object, but this holds none")
    try:
        data, end = json.JSONDecoder().raw_decode(source.text, start.start())
    except json.JSONDecodeError as error:
        raise json_refusal(error) from None
    except (ValueError, RecursionError):
        raise InvalidFileError("this Minegauler board is damaged: its JSON cannot be read") from None
    if _OWN_KEY.search(source.text, end):
        raise InvalidFileError("a second Minegauler board follows the first: give each a file of its own")
    return [_layout(data)]


def _layout(data: dict[str, object]) -> Layout:
    if (kind := data.get("type", "regular")) != "regular":
        raise InvalidFileError(
            f"this is a Minegauler board of the type {short_repr(kind)}; only regular ones are read"
        )
    if (most := data.get("per_cell", 1)) != 1:
        raise InvalidFileError(
            f"this Minegauler board allows several mines a cell (per_cell is {short_repr(most)}), "
            "and demine only one"
        )
    width, height, spots = data.get("x_size"), data.get("y_size"), data.get("mine_coords")
    if not (isinstance(width, int) and isinstance(height, int) and isinstance(spots, list)):
        raise InvalidFileError(
            "a Minegauler board needs the numbers x_size and y_size, and the list mine_coords"
        )
    grid = Grid(DEFAULT_SHAPE, width, height)
    if len(spots) > len(grid) or not all(isinstance(spot, list) and len(spot) == 2 for spot in spots):
        raise InvalidFileError("a Minegauler board's mine_coords are a pair of x and y for each mine")
    return Layout(grid, [grid.cell(x, y) for x, y in spots])


FORMAT = Format(
    "Minegauler",
    (".mgb",),
    (),
    read=_read,
    likeness=lambda source: Likeness.SURE if _OWN_KEY.search(source.text) else Likeness.NONE,
)
